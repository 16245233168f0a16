package io.sluice.cli.query;

import io.sluice.cli.Subcommand;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "outages",
        description = "List the outages that are planned or under way, announce one, or end one.",
        subcommands = {OutagesCommand.Add.class, OutagesCommand.End.class})
final class OutagesCommand extends QueryCommand {
    private static final String OUTAGES = "notify/outages";

    OutagesCommand() {
        super(OUTAGES);
    }

    @Command(name = "add", description = "Announce an outage now, a day before it, and when it begins.")
    static final class Add extends QueryCommand {
        @Parameters(paramLabel = "TEXT", description = "What is down, and what people should do.")
        String text = "";

        @Mixin
        QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

        @Option(names = "--from", paramLabel = "TIME", description = "Such as 2027-03-10T08:00. Default: now.")
        String from = "";

        @Option(names = "--until", paramLabel = "TIME", description = "When it is expected to end.")
        String until = "";

        Add() {
            super(OUTAGES);
        }

        @Override
        public Integer call() throws IOException {
            Map<String, String> parameters = parameters();
            parameters.put("text", text);
            show(api().call("POST", OUTAGES, parameters, Http.Body.json(Map.of())));
            return 0;
        }
    }

    @Command(name = "end", description = "Announce that an outage is over or, if it has not begun, called off.")
    static final class End extends Subcommand {
        @Parameters(paramLabel = "ID", description = "As 'sluice notify outages' lists it.")
        String id = "";

        @Override
        public Integer call() throws IOException {
            api().call("DELETE", OUTAGES + "/" + Http.encode(id), Map.of(), null);
            return 0;
        }
    }
}
