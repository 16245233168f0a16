package io.sluice.cli.lifecycle;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Api;
import io.sluice.cli.Subcommand;
import io.sluice.cli.output.Output;
import io.sluice.contracts.Cells;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Processes;
import io.sluice.launcher.Running;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "status",
        description = "Show what runs and how fresh each cluster's data is. Exits with 1 if anything is amiss.")
public final class StatusCommand extends Subcommand {
    @Override
    public Integer call() throws IOException {
        DataFolder data = data();
        Processes processes = new Processes(data);
        Map<String, ProcessHandle> alive = processes.alive();
        if (!alive.isEmpty() && !processes.isUp()) {
            throw new Failure("the launcher is gone, but " + String.join(", ", alive.keySet())
                    + " still run; stop them with 'sluice down'");
        }
        Running running = running(data);
        out().println("Sluice is up at " + running.api() + ", with its data in " + data.root());
        List<String> faults = new ArrayList<>();
        for (String name : processes.recorded()) {
            ProcessHandle process = alive.get(name);
            out().printf("  %-14s %s%n", name, process == null ? "stopped" : "pid " + process.pid());
            if (process == null) {
                faults.add(name + " has stopped; see " + data.log(name));
            }
        }
        if (faults.isEmpty()) {
            inspect(Api.asOperator(running, data), faults);
        }
        if (!faults.isEmpty()) {
            throw new Failure(String.join("\nsluice: ", faults));
        }
        return 0;
    }

    private void inspect(Api api, List<String> faults) throws IOException {
        for (JsonNode cluster : api.get("clusters", Map.of()).path("rows")) {
            String name = "cluster " + cluster.path("cluster").asText();
            out().println("  " + name + ", through " + Cells.text(cluster.path("sources"))
                    + (cluster.hasNonNull("historySince")
                            ? ", last polled: " + cluster.path("lastPoll").asText("never")
                            : ""));
            if (cluster.path("backfilling").asBoolean()) {
                out().println("    its history is being read, so far back to "
                        + cluster.path("historySince").asText());
            }
            if (cluster.path("unrepaired").asLong() > 0) {
                out().println("    " + cluster.path("unrepaired")
                        + " runs differ from slurmdbd's; see 'sluice reconcile'");
            }
            if (cluster.path("stale").asBoolean() || cluster.hasNonNull("failure")) {
                faults.add(name + ": " + cluster.path("failure").asText("its data is stale"));
            }
        }
        for (JsonNode sync : api.get("account-sync", Map.of()).path("rows")) {
            if (sync.hasNonNull("failure")) {
                faults.add("the account sync of " + sync.path("cluster").asText() + " fails: "
                        + Output.printable(sync.path("failure").asText()));
            }
        }
        JsonNode open = api.get("plans", Map.of()).path("total");
        if (open.path("failed").asLong() > 0) {
            faults.add("plans that have failed: " + open.path("failed") + "; see 'sluice plan'");
        }
        long plans = open.path("open").asLong() - open.path("failed").asLong();
        if (plans > 0) {
            out().println("  plans that wait for approval: " + plans + "; see 'sluice plan'");
        }
        JsonNode alerts = api.get("alerts", Map.of("limit", "1")).path("total");
        if (alerts.hasNonNull("deliveryFailure")) {
            faults.add("alerts cannot be sent to "
                    + Output.printable(alerts.path("deliveryFailure").asText()) + "; see 'sluice notify'");
        }
        int deadLetters = api.get("dead-letters", Map.of()).path("rows").size();
        if (deadLetters > 0) {
            faults.add(deadLetters + " records could not be handled; see /api/v1/dead-letters");
        }
    }
}
