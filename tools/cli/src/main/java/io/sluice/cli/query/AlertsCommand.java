package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "alerts",
        description = "Show the latest alerts, acknowledge them, or silence them for a while.",
        subcommands = {
            AlertsCommand.Ack.class,
            AlertsCommand.Silence.class,
            AlertsCommand.Silences.class,
            AlertsCommand.Unsilence.class
        })
public final class AlertsCommand extends QueryCommand.Paged {
    private static final String SILENCES = "alerts/silences";

    static final class Matching extends QueryCommands.OfCluster {
        @Option(names = "--kind", paramLabel = "KIND", description = "Only this kind, such as stranded-gpus.")
        String kind = "";
    }

    @Mixin
    Matching matching = new Matching();

    @Option(names = "--open", description = "Only those that are open.")
    boolean open;

    AlertsCommand() {
        super("alerts", "number", "opened", "state", "severity", "cluster", "kind", "user", "title", "acknowledgedBy");
    }

    @Command(
            name = "ack",
            description = "Acknowledge an open alert, or all of a kind or cluster. That ends their reminders.")
    static final class Ack extends QueryCommand {
        @Parameters(arity = "0..1", paramLabel = "NUMBER", description = "As 'sluice alerts' lists it.")
        @Nullable
        String number;

        @Mixin
        Matching matching = new Matching();

        Ack() {
            super("alerts");
        }

        @Override
        public Integer call() throws IOException {
            Map<String, String> parameters = parameters();
            if (number != null) {
                parameters.put("number", number);
            }
            JsonNode done = api().call("POST", "alerts/acknowledgements", parameters, Http.Body.json(Map.of()));
            show(Http.JSON
                    .createObjectNode()
                    .set("rows", Http.JSON.createArrayNode().add(done)));
            return 0;
        }
    }

    @Command(name = "silence", description = "Hold back the alerts that match all the options given, for a while.")
    static final class Silence extends QueryCommand {
        @Mixin
        Matching matching = new Matching();

        @Option(
                names = "--place",
                paramLabel = "LIST",
                description = "Only these nodes, such as gpu[01-04], or this file system.")
        String place = "";

        @Option(names = "--user", paramLabel = "NAME", description = "Only this user's.")
        String user = "";

        @Option(names = "--from", paramLabel = "TIME", description = "Such as 2027-03-10T08:00. Default: now.")
        String from = "";

        @Option(names = "--for", required = true, paramLabel = "DURATION", description = "Such as 30m, 4h or 7d.")
        String length = "";

        @Option(names = "--reason", paramLabel = "TEXT", description = "For the other admins.")
        String reason = "";

        Silence() {
            super(SILENCES);
        }

        @Override
        public Integer call() throws IOException {
            show(api().call("POST", SILENCES, parameters(), Http.Body.json(Map.of())));
            return 0;
        }
    }

    @Command(name = "silences", description = "List the silences that have not ended.")
    static final class Silences extends QueryCommand {
        Silences() {
            super(SILENCES);
        }
    }

    @Command(name = "unsilence", description = "End a silence. What it held back is sent, if it is still open.")
    static final class Unsilence extends Removal {
        Unsilence() {
            super(SILENCES);
        }
    }
}
