package io.sluice.tests;

import static io.sluice.tests.Product.fields;
import static io.sluice.tests.Product.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Follows a real Slurm through its workload, with Slurm's own output as the oracle. */
@EnabledIfEnvironmentVariable(
        named = "SLUICE_LAB",
        matches = "1",
        disabledReason = "it installs Slurm and adds Unix users; .ci/run runs it")
class LabIT {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @Test
    void sluiceAgreesWithSlurm(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws Exception {
        Product sluice = Product.in(folder.resolve("data"));
        try (Lab lab = new Lab();
                Webhook webhook = new Webhook();
                TestServers servers = new TestServers()) {
            lab.up();
            lab.run("sacctmgr", "-i", "add", "coordinator", "account=engineering", "names=hana");
            String cancelledWhileHeld = lab.submit("asha", "--hold");
            lab.run("scancel", cancelledWhileHeld);
            servers.start(folder.resolve("servers"));
            sluice.up(Files.writeString(
                    folder.resolve("site.yaml"),
                    lab.yaml() + webhook.yaml() + servers.yaml() + "fragmentation: {grace: 3s}\n"));
            try {
                await().atMost(PATIENCE)
                        .untilAsserted(() -> sluice.run("status").ok());
                String tooLong = lab.submit("dara", "--time=1-0");
                lab.workload(() -> theStrandedGpusAreSeenAndTold(sluice, lab, webhook));

                await().atMost(PATIENCE).untilAsserted(() -> everyRunIsThereOnce(sluice, lab));
                await().atMost(PATIENCE)
                        .untilAsserted(() -> assertThat(rows(sluice.json("fairshare"), "account", "user", "rawUsage"))
                                .containsExactlyInAnyOrderElementsOf(
                                        lab.run("sshare", "-anP", "-o", "Account,User,RawUsage")
                                                .lines()
                                                .map(line -> line.strip()
                                                        .replace("||", "|null|")
                                                        .replace('|', ' '))
                                                .toList()));
                assertThat(rows(sluice.json("jobs --job=" + cancelledWhileHeld), "state", "start"))
                        .containsExactly("CANCELLED null");
                assertThat(rows(sluice.json("violations"), "rule", "user", "job"))
                        .containsExactly("long-time-limit dara " + tooLong);
                assertThat(webhook.messages())
                        .anyMatch(message -> message.contains("Far too long a time limit"))
                        .noneMatch(message -> message.contains("dara") || message.contains("bruno"))
                        .satisfiesOnlyOnce(message -> assertThat(message).contains("3 GPUs stranded on small01"))
                        .filteredOn(message -> message.contains("small01"))
                        .last()
                        .asString()
                        .contains("Resolved");
                assertThat(rows(sluice.get("usage?by=account", sluice.login("hana")), "account"))
                        .as("a coordinator's")
                        .containsExactly("course101", "engineering", "vision");
                sluice.run("status").ok();
            } finally {
                sluice.run("down");
            }
        }
    }

    private static void theStrandedGpusAreSeenAndTold(Product sluice, Lab lab, Webhook webhook) {
        String job =
                lab.run("squeue", "-h", "--name=strands-3-gpus", "-o", "%i").strip();

        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(webhook.messages())
                        .anySatisfy(message -> assertThat(message)
                                .contains("3 GPUs stranded on small01", "8 of its 8 CPUs", "Jobs: " + job)));
        JsonNode gpus = sluice.json("gpus");
        assertThat(rows(gpus, "node", "stranded", "cause", "jobs", "stale"))
                .contains("small01 3 cpus " + job + " false");
        assertThat(fields(gpus.path("total"), "total", "stranded")).isEqualTo("20 3");
        assertThat(rows(sluice.get("gpus", sluice.login("asha")), "jobs"))
                .as("another user's job")
                .containsOnly("");
    }

    private static void everyRunIsThereOnce(Product sluice, Lab lab) {
        List<String> slurm = lab.run(
                        "env",
                        "SLURM_TIME_FORMAT=%s",
                        "sacct",
                        "-a",
                        "-D",
                        "-X",
                        "-nP",
                        "--noconvert",
                        "-S",
                        "now-1day",
                        "-E",
                        "now+2hours",
                        "-o",
                        "JobID,JobIDRaw,User,Account,Partition,QOS,State,Submit,Eligible,Start,End,ElapsedRaw,ReqTRES,AllocTRES")
                .lines()
                .map(LabIT::asInTheApi)
                .toList();
        List<String> api = new ArrayList<>();
        for (JsonNode run : sluice.get("runs?limit=1000", sluice.adminToken()).path("rows")) {
            // sacct's window leaves out a job that never became eligible.
            if (run.hasNonNull("eligible")) {
                api.add(fields(
                                run,
                                "job",
                                "jobId",
                                "user",
                                "account",
                                "partition",
                                "qos",
                                "state",
                                "submit",
                                "eligible",
                                "start",
                                "end",
                                "activeSeconds",
                                "requested",
                                "allocated")
                        + " " + run.path("hourlyRate").longValue());
                assertThat(run.path("rateBasis").asText("none"))
                        .isEqualTo(run.hasNonNull("start") ? "PARTITION_WEIGHTS" : "none");
            }
        }

        assertThat(api).hasSizeGreaterThan(40).containsExactlyInAnyOrderElementsOf(slurm);
    }

    private static String asInTheApi(String line) {
        String[] cells = line.split("\\|", -1);
        Matcher billing = Pattern.compile("billing=(\\d+)").matcher(cells[13]);
        cells[6] = cells[6].split(" ")[0];
        if (cells[13].isEmpty() && cells[9].equals(cells[10])) {
            cells[9] = "None"; // sacct prints either for a job that was cancelled while it waited
        }
        for (int time = 7; time <= 10; time++) {
            cells[time] = cells[time].matches("\\d+")
                    ? Instant.ofEpochSecond(Long.parseLong(cells[time])).toString()
                    : "null";
        }
        for (int tres = 12; tres <= 13; tres++) {
            cells[tres] = Stream.of(cells[tres].replace("M,", ",").split(","))
                    .sorted(Comparator.comparing(item -> item.split("=")[0]))
                    .collect(Collectors.joining(","));
        }
        return String.join(" ", cells) + " " + (billing.find() ? billing.group(1) : "0");
    }
}
