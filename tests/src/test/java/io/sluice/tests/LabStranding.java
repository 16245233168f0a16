package io.sluice.tests;

import static io.sluice.tests.Product.fields;
import static io.sluice.tests.Product.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Checks of stranded GPUs and their cure on the real Slurm, for {@link WorkloadLabIT}. */
record LabStranding(Lab lab, Duration patience) {
    void thePeaksAreSeenAndTold(Product sluice, Webhook webhook) {
        String job =
                lab.run("squeue", "-h", "--name=strands-3-gpus", "-o", "%i").strip();
        await().atMost(patience)
                .untilAsserted(() -> assertThat(webhook.messages())
                        .anySatisfy(message -> assertThat(message)
                                .contains(
                                        "Urgent: 3 GPUs stranded on small01",
                                        "8 of its 8 CPUs",
                                        "Jobs: " + job,
                                        "1 waiting job could have used")));
        JsonNode gpus = sluice.json("gpus");
        assertThat(rows(gpus, "node", "stranded", "cause", "jobs", "stale"))
                .contains("small01 3 cpus " + job + " false");
        assertThat(fields(gpus.path("total"), "total", "stranded")).isEqualTo("20 3");
        assertThat(rows(sluice.get("gpus", sluice.login("asha")), "jobs"))
                .as("another user's job")
                .containsOnly("");
    }

    void exclusiveJobsAndScatterAreSeen(Product... installations) {
        String whole = lab.submit("asha", 600, "-pgpu", "-wrtx01", "--gres=gpu:1", "--exclusive");
        String owner = lab.submit("dara", 600, "-pgpu", "-wquad01", "--gres=gpu:2", "--exclusive=user");
        String half = lab.submit("dara", 600, "-pgpu", "-wrtx02", "--gres=gpu:2");
        await().atMost(patience)
                .until(() -> lab.run("squeue", "-h", "-tPENDING").isBlank());
        String wide = lab.submit("dara", 1, "-pgpu", "--gres=gpu:rtx2080ti:3");
        for (Product sluice : installations) {
            await().atMost(patience).untilAsserted(() -> {
                assertThat(rows(sluice.json("gpus"), "node", "allocated", "stranded", "cause", "jobs"))
                        .contains("rtx01 1 3 exclusive " + whole, "quad01 2 2 exclusive " + owner);
                assertThat(rows(sluice.json("scatter"), "job", "freeGpus", "mostFreeOnANode"))
                        .containsExactly(wide + " 4 2");
            });
        }
        lab.run("scancel", wide, whole, owner, half);
    }

    void theLuaModuleSteersJobs(Product sluice, Path folder) throws IOException {
        assertThat(nodeOf("-c8", "--gres=gpu:1", "-xmix01,quad01")).isEqualTo("small01");
        String steps = sluice.run("submit-rules", "--cpu-tolerance=1.2", "--require=gpu", "--out=" + folder)
                .ok();
        String call = steps.lines()
                .filter(line -> line.contains("dofile"))
                .findFirst()
                .orElseThrow();
        Path script = lab.file("etc/job_submit.lua");
        String own = Files.readString(script);
        Files.writeString(script, own + call.replace("/etc/slurm", folder.toString()));

        for (List<String> request : List.of(
                List.of("-c8", "--gres=gpu:1"),
                List.of("-c8", "--gpus=1"),
                List.of("-c8", "--gpus-per-node=1"),
                List.of("-c8", "--gpus-per-task=1"),
                List.of("--cpus-per-gpu=8", "--gpus=1"))) {
            assertThat(nodeOf(request.get(0), request.get(1), "-n1", "-xmix01,quad01"))
                    .as("%s", request)
                    .startsWith("rtx");
        }
        assertThat(nodeOf("-c8", "--gres=gpu:1", "-wsmall01")).isEqualTo("small01");
        assertThat(nodeOf("-c8", "--gres=gpu:gtx1080ti:1")).isEqualTo("small01");
        assertThatThrownBy(this::nodeOf).hasMessageContaining("The partition gpu is for GPU jobs");
        Files.writeString(script, own);
    }

    /** Runs a job on the idle cluster. */
    private String nodeOf(String... options) {
        await().atMost(patience).until(() -> lab.run("squeue", "-h").isBlank());
        String job = lab.submit(
                "bruno",
                600,
                Stream.concat(Stream.of("-pgpu"), Stream.of(options)).toArray(String[]::new));
        String node = await().atMost(patience)
                .until(() -> lab.run("squeue", "-hj", job, "-o", "%N").strip(), name -> !name.isEmpty());
        lab.run("scancel", job);
        return node;
    }
}
