package io.sluice.tests;

import static io.sluice.tests.Product.fields;
import static io.sluice.tests.Product.rows;
import static io.sluice.tests.UniversityIT.importText;
import static io.sluice.tests.UniversityIT.sluice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Rules over imported history, samples and listings. A part of {@link UniversityIT}. */
abstract class PolicyChecks {
    private static final String HEADER =
            "JobID|JobIDRaw|Cluster|Partition|Account|User|Submit|Start|End|State|Timelimit|AllocTRES|TotalCPU|NodeList\n";
    private static final long THEN = 1_700_000_000;

    @Test
    void historyIsJudgedPricedExemptedAndReplayed() throws IOException {
        String serial = run("1", "ana", 0, 7200, "COMPLETED|02:00:00|billing=16,cpu=16,node=1|02:00:00");
        importText(HEADER + serial + run("2", "ben", 0, 7200, "COMPLETED|02:00:00|billing=16,cpu=16,node=1|10:00:00"))
                .ok();
        assertThat(rows(sluice.json("violations --cluster=rules"), "rule", "wastedCpuHours", "wastedCost"))
                .as("before its nodes are known")
                .containsExactly("serial-job 28.00 null");
        importText(
                        "ClusterName=rules\nNodeName=r[1-2] CPUs=32 RealMemory=64000\nPartitionName=p Nodes=ALL TRESBillingWeights=\"CPU=1\"\n")
                .ok();

        JsonNode found = sluice.json("violations --cluster=rules");
        assertThat(rows(found, "rule", "job", "user", "state", "wastedCpuHours", "wastedUnits", "wastedCost", "advice"))
                .containsExactly(
                        "serial-job 1 ana resolved 30.00 30 0.90 #SBATCH --nodes=1 --ntasks=1 --cpus-per-task=1");
        assertThat(fields(found.path("total"), "violations", "open", "wastedCost"))
                .isEqualTo("1 0 0.90");
        assertThat(rows(sluice.json("policy --cluster=rules"), "rule", "state", "judged"))
                .contains("serial-job on 2", "gpus-per-person off 0", "node-down unable 0");
        assertThat(rows(
                        sluice.json("policy test low-cpu-use --set=below-percent=50 --cluster=rules"),
                        "user",
                        "runs",
                        "runsToday",
                        "job",
                        "wastedCpuHours"))
                .containsExactly("ben 1 0 2 22.00");
        assertThat(rows(
                        sluice.json("policy test serial-job --set=cores-at-least=17 --cluster=rules"),
                        "user",
                        "runs",
                        "runsToday"))
                .containsExactly("ana 0 1");
        assertThat(sluice.run("policy", "test", "serial-job", "--set=cores=1").err())
                .contains("unknown key 'cores'");

        assertThat(sluice.run("policy", "exempt", "--job=1", "--until=1d").status())
                .as("with no reason")
                .isEqualTo(2);
        String id = sluice.json("policy exempt --cluster=rules --account=a --from=2023 --until=1d --reason=benchmark")
                .at("/rows/0/id")
                .asText();
        assertThat(sluice.json("violations --cluster=rules").path("rows")).isEmpty();
        sluice.run("policy", "withdraw", id).ok();
        await().untilAsserted(() -> assertThat(
                        rows(sluice.json("audit --subject=" + id), "service", "action", "detail"))
                .filteredOn(entry -> entry.startsWith("policy"))
                .allMatch(entry -> entry.matches("policy exemption-\\w+ cluster rules, account a, from .*: benchmark"))
                .hasSize(2));
        assertThat(sluice.json("violations --cluster=rules")).isEqualTo(found);
    }

    @Test
    void aJobIsJudgedOverAllItsRunsAndAnArrayOverAllItsTasksInAnyOrder() throws IOException {
        String last = run("7", "cat", 9000, 600, "COMPLETED|2-00:00:00|cpu=1|").replace("rules", "jobs");
        String tasks = IntStream.range(0, 120)
                .mapToObj(task -> run("8000_" + task, "dan", 0, 20, "COMPLETED|00:10:00|cpu=1|")
                        .replaceFirst("\\|\\d+\\|rules", "|" + (task == 119 ? 8000 : 8100 + task) + "|jobs"))
                .collect(Collectors.joining());
        String running = tasks.lines().findFirst().orElseThrow().replaceFirst("\\d+\\|COMPLETED", "Unknown|RUNNING");
        importText(HEADER + last + tasks.substring(tasks.indexOf("8000_1|"))).ok();
        assertThat(rows(sluice.json("violations --cluster=jobs"), "job")).containsExactly("7", "8000");
        importText(HEADER.replace("\n", "|Elapsed\n") + running + "|00:00:05\n").ok();
        assertThat(rows(sluice.json("violations --cluster=jobs"), "job", "advice"))
                .as("while a task runs")
                .containsExactly("7 #SBATCH --time=00:30:00");

        importText(HEADER
                        + tasks
                        + run("7", "cat", 0, 3000, "PREEMPTED|2-00:00:00|cpu=1|")
                                .replace("rules", "jobs"))
                .ok();
        assertThat(rows(sluice.json("violations --cluster=jobs"), "job", "evidence"))
                .containsExactly(
                        "7 all its runs took 01:00:00 of a limit of 2-00:00:00",
                        "8000 120 of its 120 completed tasks took 00:00:20 on average");
        String token = sluice.adminToken();
        String next = sluice.get("violations?cluster=jobs&limit=1", token)
                .path("next")
                .asText();
        assertThat(rows(sluice.get("violations?cluster=jobs&limit=1&after=" + Http.encode(next), token), "job"))
                .containsExactly("8000");

        importText(HEADER
                        + run("7", "cat", -90_000, 80_000, "REQUEUED|2-00:00:00|cpu=1|")
                                .replace("rules", "jobs"))
                .ok();
        assertThat(rows(sluice.json("violations --cluster=jobs"), "job")).containsExactly("8000");
    }

    @Test
    void samplesThatCameBeforeTheirRunAreHeldAgainstIt() throws IOException {
        long start = Instant.now().getEpochSecond() - 3 * 3600;
        importText("ClusterName=sampled\nNodeName=r1 CPUs=4 Gres=gpu:1\nPartitionName=p Nodes=ALL\n")
                .ok();
        String credential = sluice.json("agents add r1 --cluster=sampled")
                .at("/rows/0/credential")
                .asText();
        String samples = IntStream.rangeClosed(0, 240)
                .mapToObj(step -> """
                        {"at": %d, "seconds": 30, "jobs": [{"id": 5, "since": %d}], "gpus": [{"index": 0, "job": 5, "state": {"percent": 10}}]}""".formatted(start + 30L * step, start))
                .collect(Collectors.joining(","));
        assertThat(sluice.post(
                                "ingest/samples",
                                credential,
                                "{\"node\": \"r1\", \"sentAt\": %d, \"samples\": [%s]}"
                                        .formatted(Instant.now().getEpochSecond(), samples))
                        .status())
                .isEqualTo(200);
        await().until(() ->
                !sluice.json("telemetry nodes --cluster=sampled").path("rows").isEmpty());

        importText(HEADER
                        + run("5", "eve", start - THEN, 7200, "COMPLETED|02:00:00|cpu=1,gres/gpu=1|")
                                .replace("rules", "sampled"))
                .ok();

        await().untilAsserted(
                        () -> assertThat(rows(sluice.json("violations --cluster=sampled"), "rule", "wastedGpuHours"))
                                .containsExactly("low-gpu-use 1.80"));
    }

    @Test
    void aQuotaViolationIsItsOwnersAloneAndResolvesWithTheNextListing() {
        String credential = sluice.json("agents add files --cluster=rules --storage")
                .at("/rows/0/credential")
                .asText();
        String own = sluice.login("quentin");
        for (Map.Entry<Integer, String> step :
                List.of(Map.entry(950, "open"), Map.entry(1000, "urgent"), Map.entry(10, "resolved"))) {
            sluice.post(
                    "ingest/listings?filesystem=work",
                    credential,
                    "TYPE  NAME  USED  QUOTA\nPOSIX User  quentin  " + step.getKey() + "  1000\n");
            await().untilAsserted(() -> assertThat(rows(sluice.get("violations", own), "rule", "place", "state"))
                    .containsExactly("quota work " + step.getValue()));
        }
        String other = sluice.login("rita");
        assertThat(sluice.get("violations", other).path("rows")).isEmpty();
        assertThat(List.of(
                        sluice.call("GET", "/api/v1/policy", other),
                        sluice.post("policy/trials", other, "{}"),
                        sluice.post("exemptions", other, "{}")))
                .map(Http.Reply::status)
                .containsOnly(403);
        assertThat(UniversityIT.webhook.messages()).noneMatch(message -> message.contains("quentin"));
        sluice.run("storage", "forget", "work").ok();
    }

    private static String run(String job, String user, long after, long seconds, String rest) {
        return "%s|%s|rules|p|a|%s|%d|%4$d|%d|%s|r1\n"
                .formatted(job, job.replaceFirst("_.*", ""), user, THEN + after, THEN + after + seconds, rest);
    }
}
