package io.sluice.tests;

import static io.sluice.tests.Product.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.formats.grammar.Durations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The agent beside the lab, through the outside address, with a stand-in for nvidia-smi. A part of {@link WorkloadLabIT}. */
record LabTelemetry(Lab lab, Product sluice, Path folder, Duration patience) {
    /** Its memory only grows, so that Slurm and the agent find the same peak whenever they look. */
    private static final String BUSY =
            "--wrap=awk 'BEGIN { s = sprintf(\"%1000s\", \"\"); for (i = 0; i < 250000; i++) held[i] = s i; while ((getline _ <\"STOP\") < 0) for (i = 0; i < 3e6; i++); }'";

    /** For the site's file. */
    static String yaml(int port) {
        return "outside: {url: 'https://localhost:" + port + "', listen: 127.0.0.1}\n";
    }

    void twoJobsOnOneNodeGetTheirOwnFiguresThroughAnOutage(Runnable outage) throws IOException {

        await().atMost(patience)
                .untilAsserted(() -> assertThat(rows(sluice.json("telemetry nodes"), "node", "gpus", "faults"))
                        .containsExactly("rtx01 4 "));
        String busy = lab.script(
                "asha",
                BUSY.replace("STOP", lab.file("jobs/stop").toString()),
                "--partition=gpu",
                "--nodelist=rtx01",
                "--gres=gpu:1",
                "--cpus-per-task=4",
                "--mem=1G");
        await().atMost(patience)
                .untilAsserted(() -> assertThat(rows(sluice.json("job " + busy), "gpuPercent"))
                        .containsExactly("100.0"));
        String idle = lab.script(
                "bruno",
                "--wrap=until [ -e stop ]; do sleep 1; done",
                "--partition=gpu",
                "--nodelist=rtx01",
                "--gres=gpu:2");
        outage.run();
        long back = Instant.now().getEpochSecond();
        await().atMost(patience)
                .until(() -> Instant.parse(sluice.json("telemetry nodes")
                                        .at("/rows/0/at")
                                        .asText())
                                .getEpochSecond()
                        > back);
        JsonNode sampled = sluice.json("job " + busy).at("/rows/0");
        Files.createFile(lab.file("jobs/stop"));
        await().atMost(patience)
                .until(() -> rows(sluice.json("job " + busy), "usedCpuSeconds").stream()
                                .noneMatch("null"::equals)
                        && rows(sluice.json("job " + idle), "state").contains("COMPLETED"));

        JsonNode ended = sluice.json("job " + busy).at("/rows/0");
        double bySacct = Durations.millis(lab.run("sacct", "-nP", "-j", busy, "-o", "TotalCPU")
                        .lines()
                        .findFirst()
                        .orElseThrow())
                / 10.0
                / Long.parseLong(
                        lab.run("sacct", "-nXP", "-j", busy, "-o", "CPUTimeRaw").strip());
        assertThat(ended.path("cpuPercent").asDouble()).isCloseTo(bySacct, within(0.1));
        assertThat(sampled.path("cpuPercent").asDouble())
                .as("the samples', while it ran")
                .isCloseTo(bySacct, within(3.0));
        assertThat(sampled.path("memoryPercent").asDouble())
                .isGreaterThan(20)
                .isCloseTo(ended.path("memoryPercent").asDouble(), within(1.0));
        assertThat(List.of(ended, sluice.json("job " + idle).at("/rows/0")))
                .allMatch(run -> run.path("sampledPercent").asDouble() > 80)
                .map(run -> Product.fields(run, "gpuPercent") + " " + run.findValuesAsText("gpu"))
                .containsExactly("100.0 [0]", "0.0 [1, 2]");
        List<Long> steps = rows(sluice.json("telemetry node rtx01"), "at").stream()
                .map(at -> Instant.parse(at).getEpochSecond())
                .toList();
        assertThat(IntStream.range(1, steps.size())
                        .mapToLong(i -> steps.get(i) - steps.get(i - 1))
                        .max()
                        .orElseThrow())
                .as("the longest gap")
                .isLessThanOrEqualTo(4);
        assertThat(rows(sluice.json("storage"), "filesystem", "owner", "usedBytes"))
                .containsExactly("home asha 7");
    }

    Process startAgent() throws IOException {
        JsonNode made = sluice.json("agents add rtx01 --cluster=lab --storage").at("/rows/0");
        Path certificate = Files.writeString(
                folder.resolve("sluice.crt"), made.path("certificate").asText());
        Stream.of(
                        "/realms/sluice/account/ 200",
                        "/api/v1/runs 401",
                        "/realms/master 404",
                        "/realms/sluice/../master 404",
                        "/admin/realms 302",
                        "/q/metrics 404",
                        "/internal/runs 404")
                .map(line -> line.split(" "))
                .forEach(path -> assertThat(lab.run(
                                "curl",
                                "-s",
                                "--noproxy",
                                "*",
                                "--path-as-is",
                                "--cacert",
                                certificate.toString(),
                                "-o",
                                "/dev/null",
                                "-w",
                                "%{http_code}",
                                made.path("url").asText() + path[0]))
                        .as(path[0])
                        .isEqualTo(path[1]));
        Path settings = Files.writeString(folder.resolve("agent.properties"), """
        url=%s
        credential=%s
        certificate=%s
        state=%s
        nvidia-smi=%s
        node=rtx01
        interval-seconds=2
        storage.home=printf 'TYPE  NAME  USED\\\\nPOSIX User  asha  7'
        """.formatted(
                        made.path("url").asText(),
                        made.path("credential").asText(),
                        certificate,
                        folder.resolve("agent"),
                        Product.ROOT.resolve("tools/slurm-lab/nvidia-smi")));
        ProcessBuilder agent = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-jar",
                Product.ROOT.resolve("tools/node-agent/target/sluice-agent.jar").toString(),
                "run",
                settings.toString());
        agent.environment().putAll(lab.shell());
        return agent.redirectErrorStream(true)
                .redirectOutput(folder.resolve("agent.log").toFile())
                .start();
    }
}
