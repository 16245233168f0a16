package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Api;
import io.sluice.cli.output.Format;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "apply", description = "Approve a plan, and return when Slurm has its changes. It is safe to repeat.")
public final class ApplyCommand extends QueryCommand {
    @Parameters(paramLabel = "ID", description = "As 'sluice plan' gave it.")
    String id = "";

    @Option(names = "--removals", description = "Approve its removals of users and accounts too.")
    boolean removals;

    ApplyCommand() {
        super("plans");
    }

    @Override
    public Integer call() throws IOException {
        Api api = api();
        JsonNode report = api.call("POST", PlanCommand.path(id) + "/approval", parameters(), Http.Body.json(Map.of()));
        while (report.at("/total/state").asText().equals("approved")) {
            LockSupport.parkNanos(
                    TimeUnit.MILLISECONDS.toNanos(200 + report.path("rows").size() / 10));
            report = api.get(PlanCommand.path(id), Map.of());
        }
        String standing = PlanCommand.OfPlan.standing(report.path("total"));
        if (report.path("total").hasNonNull("cause")) {
            throw new Failure(standing);
        }
        if (format == Format.TABLE) {
            out().println(standing);
        } else {
            show(report);
        }
        return 0;
    }
}
