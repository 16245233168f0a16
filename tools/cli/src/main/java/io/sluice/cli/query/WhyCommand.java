package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.cli.Api;
import io.sluice.cli.output.Format;
import io.sluice.cli.output.Output;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "why",
        description = "Explain a user's fairshare factor and, for a waiting job, its priority and place in the queue.")
public final class WhyCommand extends QueryCommand {
    @Parameters(paramLabel = "JOB", arity = "0..1", description = "A waiting job's id, in place of --user.")
    @Nullable
    String job;

    @Mixin
    FairshareCommand.Who who = new FairshareCommand.Who();

    WhyCommand() {
        super("fairshare/why");
    }

    @Override
    public Integer call() throws IOException {
        Api api = api();
        Map<String, String> parameters = parameters();
        JsonNode jobs = Http.JSON.createArrayNode();
        if (job != null) {
            parameters.keySet().retainAll(Set.of("cluster"));
            Map<String, String> ofJob = new HashMap<>(parameters);
            ofJob.put("job", job);
            jobs = api.get("priorities", ofJob).path("rows");
            if (jobs.isEmpty()) {
                throw new Failure("no job " + Output.printable(job) + " waits, or this login may not see it");
            }
            for (String field : List.of("cluster", "user", "account")) {
                parameters.put(field, jobs.path(0).path(field).asText());
            }
        }
        JsonNode report = api.get("fairshare/why", parameters);
        ((ObjectNode) report.path("total")).set("jobs", jobs);
        if (format != Format.TABLE) {
            show(report);
            return 0;
        }
        for (JsonNode row : jobs) {
            explainJob(row);
        }
        for (JsonNode row : report.path("rows")) {
            out().println(Output.printable(
                    row.path("cluster").asText() + ": " + row.path("summary").asText()));
            table(row.path("levels"));
            if (!row.path("rivals").isEmpty()) {
                out().println(Output.printable(
                        "Who used what under " + row.path("decidedUnder").asText() + ":"));
                table(row.path("rivals"), "name", "rawUsage", "partOfShares", "partOfUsage");
            }
        }
        tellNotes(report);
        return 0;
    }

    private void explainJob(JsonNode row) throws IOException {
        out().println(Output.printable("Job " + row.path("job").asText() + " is "
                + (row.hasNonNull("place")
                        ? "number " + row.path("place") + " of " + row.path("of") + " that wait"
                        : "not yet in line")
                + " in " + row.path("partition").asText() + ". Slurm's reason: "
                + row.path("reason").asText("none") + "."));
        table(
                Http.JSON.createArrayNode().add(row),
                Stream.concat(QueryCommands.Priorities.TERMS.stream(), Stream.of("priority", "slurmPriority"))
                        .toArray(String[]::new));
    }

    private void table(JsonNode rows, String... columns) throws IOException {
        Output table = Format.TABLE.to(out(), List.of(columns));
        for (JsonNode row : rows) {
            table.row(row);
        }
        table.finish(Http.JSON.createObjectNode());
        out().println();
    }
}
