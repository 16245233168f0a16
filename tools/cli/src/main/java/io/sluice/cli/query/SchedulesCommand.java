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
        name = "schedules",
        description = "List the reports that are mailed on a schedule, add one, remove one, or send one now.",
        subcommands = {SchedulesCommand.Add.class, SchedulesCommand.Remove.class, SchedulesCommand.Send.class})
final class SchedulesCommand extends QueryCommand {
    private static final String SCHEDULES = "reports/schedules";
    private static final String ID = "As 'sluice report schedules' lists it.";

    SchedulesCommand() {
        super(SCHEDULES);
    }

    @Command(name = "add", description = "Have a report or statement mailed for each period, once that has ended.")
    static final class Add extends QueryCommand {
        @Parameters(paramLabel = "REPORT", description = "usage, facility or statement.")
        String report = "";

        @Option(names = "--every", required = true, paramLabel = "PERIOD", description = "month, quarter or year.")
        String every = "";

        @Option(
                names = "--mail",
                required = true,
                paramLabel = "LIST",
                description = "The addresses, with commas between.")
        String mail = "";

        @Option(names = "--attach", paramLabel = "FORMAT", description = "pdf (the default), xlsx, csv or json.")
        String attach = "";

        @Mixin
        ReportCommand.OfAccounts accounts = new ReportCommand.OfAccounts();

        @Option(names = "--user", paramLabel = "NAME", description = "For a usage report: only this user.")
        String user = "";

        @Option(
                names = "--from",
                paramLabel = "DATE",
                description = "A day of the first period. Default: today. Periods that have ended are sent at once.")
        String from = "";

        Add() {
            super(SCHEDULES);
        }

        @Override
        public Integer call() throws IOException {
            Map<String, String> parameters = parameters();
            parameters.put("report", report);
            if (parameters.remove("attach") != null) {
                parameters.put("format", attach);
            }
            show(api().call("POST", SCHEDULES, parameters, Http.Body.json(Map.of())));
            return 0;
        }
    }

    @Command(name = "remove", description = "End a schedule.")
    static final class Remove extends Removal {
        Remove() {
            super(SCHEDULES);
        }
    }

    @Command(name = "send", description = "Mail the last period that has ended now. The schedule goes on as before.")
    static final class Send extends Subcommand {
        @Parameters(paramLabel = "ID", description = ID)
        String id = "";

        @Override
        public Integer call() throws IOException {
            out().println(api().call(
                            "POST", SCHEDULES + "/" + Http.encode(id) + "/send", Map.of(), Http.Body.json(Map.of()))
                    .at("/notes/0")
                    .asText());
            return 0;
        }
    }
}
