package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Subcommand;
import io.sluice.cli.output.Format;
import io.sluice.cli.output.Output;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "notify",
        description = "Show where alerts go, try a route, turn on mail to people, or announce an outage.",
        subcommands = {
            NotifyCommand.Test.class,
            NotifyCommand.Preview.class,
            NotifyCommand.People.class,
            OutagesCommand.class
        })
public final class NotifyCommand extends QueryCommand {
    NotifyCommand() {
        super("notify");
    }

    @Command(
            name = "test",
            description =
                    "Send a test message: to one target, along the routes of the alert that the options describe, or else to all.")
    static final class Test extends QueryCommand {
        @Parameters(arity = "0..1", paramLabel = "TARGET", description = "As 'sluice notify' lists it.")
        @Nullable
        String target;

        @Option(names = "--kind", paramLabel = "KIND", description = "Such as stranded-gpus.")
        String kind = "";

        @Option(names = "--severity", paramLabel = "LEVEL", description = "info, warning or urgent. Default: warning.")
        String severity = "";

        @Option(names = "--cluster", paramLabel = "NAME", description = "The alert's cluster.")
        String cluster = "";

        @Option(names = "--account", paramLabel = "NAME", description = "The alert's account.")
        String account = "";

        @Option(
                names = "--user",
                paramLabel = "NAME",
                description = "The alert's user, who is mailed if mail to people is on.")
        String user = "";

        @Option(names = "--private", description = "It is no matter for the whole cluster.")
        boolean isPrivate;

        Test() {
            super("notify");
        }

        @Override
        public Integer call() throws IOException {
            Map<String, String> parameters = parameters();
            if (target != null) {
                parameters.put("target", target);
            }
            JsonNode report = api().call("POST", "notify/test", parameters, Http.Body.json(Map.of()));
            show(report);
            List<String> failures = report.path("rows")
                    .valueStream()
                    .filter(row -> row.hasNonNull("failure"))
                    .map(row -> row.path("target").asText() + ": "
                            + Output.printable(row.path("failure").asText()))
                    .toList();
            if (!failures.isEmpty()) {
                throw new Failure(String.join("\nsluice: ", failures));
            }
            return 0;
        }
    }

    @Command(name = "preview", description = "Show who would be mailed what, at which address. It sends nothing.")
    static final class Preview extends QueryCommand {
        @Option(names = "--user", paramLabel = "NAME", description = "Only this user's mails, each in full.")
        String user = "";

        Preview() {
            super("notify", "user", "address", "source", "alerts", "subject");
        }

        @Override
        public Integer call() throws IOException {
            JsonNode report = api().call("POST", "notify/people/preview", parameters(), Http.Body.json(Map.of()));
            show(report);
            if (format == Format.TABLE) {
                report.path("rows")
                        .valueStream()
                        .limit(user.isEmpty() ? 1 : Long.MAX_VALUE)
                        .forEach(this::print);
            }
            return 0;
        }

        private void print(JsonNode mail) {
            out().println("\nTo: " + mail.path("address").asText("the admins, as no address is known"));
            ("Subject: " + mail.path("subject").asText() + "\n\n"
                            + mail.path("body").asText())
                    .lines()
                    .forEach(line -> out().println(Output.printable(line)));
        }
    }

    @Command(name = "people", description = "Turn mail to people on, once you have seen the preview, or off.")
    static final class People extends Subcommand {
        @Parameters(paramLabel = "on|off", description = "While it is off, their alerts go to the admins.")
        String state = "";

        @Override
        public Integer call() throws IOException {
            if (!state.matches("on|off")) {
                throw new Failure("say 'sluice notify people on' or 'sluice notify people off'");
            }
            api().call("POST", "notify/people/" + state, Map.of(), Http.Body.json(Map.of()));
            out().println("Mail to people is " + state);
            return 0;
        }
    }
}
