package io.sluice.tests;

import static io.sluice.tests.Product.fields;
import static io.sluice.tests.Product.rows;
import static io.sluice.tests.UniversityIT.importText;
import static io.sluice.tests.UniversityIT.sample;
import static io.sluice.tests.UniversityIT.sluice;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stranded GPUs, their history and the advice, from imported files. A part of {@link UniversityIT}. */
abstract class StrandingChecks {
    private static final String COLUMNS =
            "JobID|Cluster|Partition|Account|User|Submit|Start|End|State|AllocTRES|NodeList\n";

    @Test
    void theLabsPeakHasThreeStrandedGpusAndAHistoryOfEachCause() {
        sluice.run(
                        "import",
                        "--cluster=peak",
                        "--timezone=UTC",
                        sample("sacct-X.psv.gz"),
                        sample("scontrol-nodes-d.txt"),
                        sample("scontrol-partitions.txt"))
                .ok();

        assertThat(rows(sluice.json("gpus --cluster=peak"), "node", "stranded", "cause", "jobs"))
                .filteredOn(row -> !row.contains(" 0 "))
                .containsExactly("small01 3 cpus 30");
        assertThat(rows(
                        sluice.json("gpus --cluster=peak --by=gpu-type"),
                        "gpuType",
                        "total",
                        "allocated",
                        "free",
                        "stranded"))
                .containsExactly("gtx1080ti 4 1 0 3", "rtx2080ti 10 6 4 0", "rtx8000 6 1 5 0");
        assertThat(rows(
                        sluice.json("stranded --cluster=peak --by=cause,node,user"),
                        "cause",
                        "node",
                        "user",
                        "gpuSeconds",
                        "serviceUnits"))
                .containsExactly(
                        "cpus small01 bruno 27 0.075",
                        "exclusive rtx02 goran 12 0.083333",
                        "memory quad01 chen 12 0.166667");
    }

    @Test
    void historyFollowsRunsAndNodesThatArriveLateAndIsPrivate() throws IOException {
        String day = "2025-03-10T12:00:00|2025-03-10T12:00:00|2025-03-11T12:00:00|COMPLETED|";
        importText(COLUMNS + "1|late|gpu|a|hog|" + day + "cpu=8,gres/gpu=1|n1\n")
                .ok();
        importText(
                        "ClusterName=late\nNodeName=n1 CPUs=10 Gres=gpu:4\nPartitionName=gpu Nodes=n1 TRESBillingWeights=gres/gpu=50\n")
                .ok();
        assertThat(fields(sluice.json("stranded --cluster=late").path("total"), "gpuHours", "serviceUnits", "cost"))
                .isEqualTo("24.000 1200 36.00");

        importText(
                        COLUMNS
                                + "2|late|gpu|b|other|2025-03-11T06:00:00|2025-03-11T06:00:00|2025-03-11T07:00:00|COMPLETED|cpu=2,gres/gpu=1|n1\n")
                .ok();

        assertThat(rows(sluice.json("stranded --cluster=late --by=day,user"), "day", "user", "gpuHours"))
                .containsExactly("2025-03-10 hog 12.000", "2025-03-11 hog 13.000");
        assertThat(rows(sluice.get("stranded?by=user", sluice.login("hog")), "user"))
                .containsExactly("hog");
        String other = sluice.login("other");
        assertThat(sluice.get("stranded?by=node", other).path("rows")).isEmpty();
        assertThat(Stream.of("advice", "submit-rules"))
                .allMatch(resource ->
                        sluice.call("GET", "/api/v1/" + resource, other).status() == 403);
    }

    @Test
    void theAdviceIsWrittenAsFiles(@TempDir Path out) {
        sluice.run(
                        "import",
                        "--cluster=mix",
                        "--timezone=UTC",
                        sample("../gpu-mix-22.05/sacct.psv.gz"),
                        sample("slurm.conf"))
                .ok();

        assertThat(sluice.json("stranded --cluster=mix").at("/total/gpuSeconds").asInt())
                .isEqualTo(1581);
        assertThat(sluice.run("advise", "--cluster=mix", "--out=" + out).ok())
                .contains("as today", "Advice: CPU rule", "To undo");
        assertThat(out.resolve("slurm.conf.changes")).content().containsPattern("NodeName=small01 Weight=\\d+ # was 1");
        assertThat(sluice.run("submit-rules", "--cluster=mix", "--require=mem", "--out=" + out)
                        .ok())
                .contains("slurm.conf.changes is an earlier file");
        assertThat(out.resolve("sluice_gpus.lua")).content().contains("requires_mem = true", "cpu_percent = 0");

        assertThat(sluice.run("advise", "--cluster=mix", "--to=2020").err()).contains("advice needs 100 GPU jobs");
    }
}
