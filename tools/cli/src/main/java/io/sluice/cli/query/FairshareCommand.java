package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.cli.output.Format;
import io.sluice.cli.output.Output;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "fairshare",
        description = "Show shares, usage and factors, as sshare does.",
        subcommands = {FairshareCommand.History.class, FairshareCommand.Forecast.class})
public final class FairshareCommand extends QueryCommand {
    private static final List<String> COLUMNS = List.of(
            "cluster",
            "account",
            "user",
            "partition",
            "rawShares",
            "normShares",
            "rawUsage",
            "effectiveUsage",
            "levelFs",
            "fairShare");

    @Mixin
    Who who = new Who();

    @Option(names = "--at", paramLabel = "TIME", description = "A past moment, such as 2025-03-10 or 2025-03-10T14:30.")
    String at = "";

    @Option(names = "--runs-only", description = "Take no usage over from sshare.")
    boolean runsOnly;

    FairshareCommand() {
        super("fairshare");
    }

    @Override
    List<String> columns(JsonNode report) {
        boolean hasSlurms = report.path("rows").valueStream().anyMatch(row -> row.hasNonNull("slurmRawUsage"));
        return hasSlurms
                ? Stream.concat(COLUMNS.stream(), Stream.of("slurmFairShare", "usageDifference"))
                        .toList()
                : COLUMNS;
    }

    /** A table has sshare's six decimals and its word for shares that follow the account's. */
    @Override
    void reword(ObjectNode row) {
        row.properties().stream()
                .filter(field -> field.getValue().isFloatingPointNumber())
                .forEach(field -> field.setValue(
                        DecimalNode.valueOf(field.getValue().decimalValue().setScale(6, RoundingMode.HALF_EVEN))));
        if (!row.hasNonNull("rawShares") && row.hasNonNull("normUsage")) {
            row.put("rawShares", "parent");
        }
    }

    static final class Who extends QueryCommands.OfCluster {
        @Option(names = "--account", paramLabel = "NAME", description = "Only this account and all below it.")
        String account = "";

        @Option(names = "--user", paramLabel = "NAME", description = "Only this user.")
        String user = "";
    }

    /** A table has a bar for each factor. */
    abstract static class Series extends QueryCommand {
        private static final int BAR_WIDTH = 40;

        @Mixin
        Who who = new Who();

        Series(String resource) {
            super(
                    "fairshare/" + resource,
                    "cluster",
                    "account",
                    "partition",
                    "at",
                    "rawUsage",
                    "levelFs",
                    "fairShare",
                    "chart");
        }

        @Override
        void show(JsonNode report) throws IOException {
            if (format == Format.TABLE) {
                report.path("rows")
                        .forEach(row -> ((ObjectNode) row).put("chart", "#".repeat((int) Math.round(
                                BAR_WIDTH * row.path("fairShare").asDouble()))));
            }
            super.show(format == Format.TABLE ? report.<ObjectNode>deepCopy().without("total") : report);
        }
    }

    @Command(
            name = "history",
            description =
                    "Show how the factor of a user, or the level of an account, has gone. The period is the last 30 days, unless given.")
    static final class History extends Series {
        @Mixin
        QueryCommands.Period period = new QueryCommands.Period();

        History() {
            super("history");
        }
    }

    @Command(
            name = "forecast",
            description =
                    "Show when a user's factor recovers if they start no more jobs, and others go on as in the last week.")
    static final class Forecast extends Series {
        @Option(names = "--target", paramLabel = "FACTOR", description = "The factor to reach. Default: 0.5.")
        String target = "";

        Forecast() {
            super("forecast");
        }

        @Override
        void show(JsonNode report) throws IOException {
            super.show(report);
            if (format == Format.TABLE) {
                for (JsonNode one : report.at("/total/recoveries")) {
                    out().println(Output.printable("In " + one.path("account").asText() + " on "
                            + one.path("cluster").asText() + " the factor "
                            + (one.hasNonNull("at")
                                    ? "is " + report.at("/total/target") + " or more by "
                                            + one.path("at").asText()
                                    : "does not reach " + report.at("/total/target") + " within the forecast")
                            + "."));
                }
            }
        }
    }
}
