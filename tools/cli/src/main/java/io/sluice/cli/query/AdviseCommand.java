package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.cli.output.Format;
import io.sluice.contracts.Cells;
import java.io.IOException;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "advise",
        description =
                "Replay the cluster's jobs under each remedy for stranded GPUs, and write the settings that win. The period is the last 90 days with GPU jobs, unless given.")
public final class AdviseCommand extends SlurmFilesCommand {
    @Mixin
    QueryCommands.Period period = new QueryCommands.Period();

    AdviseCommand() {
        super("advice");
    }

    @Override
    void show(JsonNode report) throws IOException {
        if (format != Format.TABLE) {
            super.show(report);
            save(report, err());
            return;
        }
        JsonNode total = report.path("total");
        super.show(report.<ObjectNode>deepCopy().without("total"));
        out().println();
        say(
                total,
                "Tuned on %s runs from %s, and checked on %s runs from %s to %s, which the figures are of.",
                "/tuningRuns",
                "/tunedFrom",
                "/checkingRuns",
                "/checkedFrom",
                "/checkedTo");
        if (total.path("runsLeftOut").asLong() > 0) {
            say(
                    total,
                    "Left out: %s runs of MIG slices or shards, or on nodes that are gone or have shrunk.",
                    "/runsLeftOut");
        }
        say(
                total,
                "As Slurm really ran them: %s GPU-hours stranded, %s %% GPU use, a mean wait of %s s.",
                "/recorded/strandedGpuHours",
                "/recorded/gpuUsePercent",
                "/recorded/meanWaitSeconds");
        if (total.path("sameNodePercent").isNumber()) {
            say(
                    total,
                    "The model (%s) puts %s %% of jobs where Slurm did, or on a node alike.",
                    "/placement",
                    "/sameNodePercent");
        }
        out().println();
        boolean changes = total.path("strandingRemovedPercent").asDouble() > 0;
        say(
                total,
                changes
                        ? "Advice: %s. It removes %s %% of the stranding."
                        : "Advice: %s. No remedy wins in both periods.",
                "/recommendation",
                "/strandingRemovedPercent");
        total.path("cautions").forEach(caution -> out().println(caution.asText()));
        save(report, out());
    }

    private void say(JsonNode total, String sentence, String... fields) {
        out().println(sentence.formatted(
                Stream.of(fields).map(field -> Cells.text(total.at(field))).toArray()));
    }
}
