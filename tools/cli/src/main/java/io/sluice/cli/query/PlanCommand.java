package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Api;
import io.sluice.cli.output.Format;
import io.sluice.cli.output.Output;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import io.sluice.site.Sheets;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "plan",
        description =
                "Plan changes to Slurm's accounts, or show plans. With no subcommand, list the latest. Nothing changes until 'sluice apply'.",
        subcommands = {PlanCommand.Accounts.class, PlanCommand.Shares.class, PlanCommand.Show.class})
public final class PlanCommand extends QueryCommand {
    @Mixin
    QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

    PlanCommand() {
        super("plans");
    }

    static String path(String id) {
        if (!id.matches("\\w+")) {
            throw new Failure("there is no plan " + Output.printable(id));
        }
        return "plans/" + id;
    }

    /** Ends by showing one plan. */
    abstract static class OfPlan extends QueryCommand {
        private static final Duration PATIENCE = Duration.ofSeconds(30);

        OfPlan() {
            super("plans");
        }

        /** Waits until the collector has it. */
        int showNew(Api api, JsonNode plan) throws IOException {
            Instant deadline = Instant.now().plus(PATIENCE);
            Http.Reply reply = api.send("GET", path(plan.path("id").asText()), Map.of(), null);
            while (reply.status() == HttpURLConnection.HTTP_NOT_FOUND
                    && Instant.now().isBefore(deadline)) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
                reply = api.send("GET", path(plan.path("id").asText()), Map.of(), null);
            }
            show(Api.accepted(reply));
            return 0;
        }

        @Override
        void show(JsonNode report) throws IOException {
            if (format != Format.TABLE) {
                super.show(report);
                return;
            }
            for (String part : List.of("diff", "commands")) {
                report.path(part).forEach(line -> out().println(Output.printable(line.asText())));
                if (!report.path(part).isEmpty()) {
                    out().println();
                }
            }
            out().println(standing(report.path("total")));
            tellNotes(report);
        }

        static String standing(JsonNode plan) {
            String id = plan.path("id").asText();
            String state = plan.path("state").asText();
            long removals = plan.path("removals").asLong();
            if (plan.path("changes").asLong() == 0) {
                return "Nothing to change on " + plan.path("cluster").asText() + ".";
            }
            String next = switch (state) {
                case "pending", "failed" ->
                    " To make them: sluice apply " + id
                            + (removals > 0 ? ", with --removals for the removals too" : "");
                case "removals-pending" -> " To make the removals: sluice apply " + id + " --removals";
                default -> "";
            };
            return Output.printable("Plan " + id + " for "
                    + plan.path("cluster").asText() + " is " + state
                    + (plan.hasNonNull("cause") ? " (" + plan.path("cause").asText() + ")" : "") + ". Changes: "
                    + plan.path("changes") + ", of which removals: " + removals + "." + next);
        }
    }

    @Command(
            name = "accounts",
            description =
                    "Plan the changes that make one subtree what a sheet of groups, members, shares and QOS says.")
    static final class Accounts extends OfPlan {
        @Parameters(
                paramLabel = "SHEET",
                arity = "0..1",
                description = "A CSV or XLSX file, or its address. Default: that of the cluster's account-sync.")
        @Nullable
        String sheet;

        @Mixin
        QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

        @Option(
                names = "--under",
                paramLabel = "ACCOUNT",
                description = "The top of the subtree. Nothing outside it is touched.")
        String under = "";

        @Option(names = "--shrink", description = "Plan removals also if the sheet lacks over a third of the members.")
        boolean shrink;

        @Override
        public Integer call() throws IOException {
            Map<String, String> parameters = parameters();
            parameters.put("configured", Boolean.toString(sheet == null));
            Http.Body body = new Http.Body(
                    "application/octet-stream", new ByteArrayInputStream(sheet == null ? new byte[0] : read(sheet)));
            Api api = api();
            return showNew(api, api.call("POST", "account-sync/plans", parameters, body));
        }

        private static byte[] read(String sheet) {
            try {
                return Sheets.read(Sheets.address(sheet, Path.of("")));
            } catch (IOException | IllegalArgumentException e) {
                throw new Failure(String.valueOf(e.getMessage()), e);
            }
        }
    }

    @Command(
            name = "shares",
            description = "Plan the shares that follow from users' grades and last year's investments.")
    static final class Shares extends OfPlan {
        @Mixin
        QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

        @Mixin
        QueryCommands.GradedYear year = new QueryCommands.GradedYear();

        @Override
        public Integer call() throws IOException {
            Api api = api();
            return showNew(api, api.call("POST", "share-policy/plans", parameters(), Http.Body.json(Map.of())));
        }
    }

    @Command(name = "show", description = "Show a plan as a diff and as sacctmgr commands.")
    static final class Show extends OfPlan {
        @Parameters(paramLabel = "ID")
        String id = "";

        @Override
        public Integer call() throws IOException {
            show(api().get(path(id), Map.of()));
            return 0;
        }
    }
}
