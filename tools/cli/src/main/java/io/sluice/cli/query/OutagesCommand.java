package io.sluice.cli.query;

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
            return post(OUTAGES, Map.of("text", text));
        }
    }

    @Command(name = "end", description = "Announce that an outage is over or, if it has not begun, called off.")
    static final class End extends Removal {
        End() {
            super(OUTAGES);
        }
    }
}
