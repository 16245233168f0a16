package io.sluice.tests;

import static io.sluice.tests.Product.fields;
import static io.sluice.tests.Product.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Follows a real Slurm through its workload with three installations at once, and Slurm's own output as the oracle. Each test goes on from the one before. */
@EnabledIfEnvironmentVariable(
        named = "SLUICE_LAB",
        matches = "1",
        disabledReason = "it installs Slurm and adds Unix users; .ci/run runs it")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class WorkloadLabIT {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Path PLUGIN_SAMPLES = Product.ROOT.resolve("tests/samples/kafka-24.11");

    private static final String CHANGES =
            "    allow-changes: [cancellations, budgets]\n    approve-cancellations: true\n    approve-budgets: true\n";

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    static Path folder;

    private static Lab lab;
    private static Webhook webhook;
    private static TestServers servers;
    private static Product rest;
    /** With no configuration. */
    private static Product commands;
    /** With every source, and a second cluster that has only the Kafka plugin. */
    private static Product all;

    private static Path allSources;
    private static String tooLong;
    private static Process agent;

    @BeforeAll
    static void start() throws Exception {
        lab = new Lab();
        webhook = new Webhook();
        servers = new TestServers();
        rest = Product.in(folder.resolve("rest"));
        all = Product.in(folder.resolve("all"));
        lab.up();
        commands = Product.in(folder.resolve("commands"), lab.shell());
        lab.run("sacctmgr", "-i", "add", "coordinator", "account=engineering", "names=hana");
        lab.run("scancel", lab.submit("asha", 1, "--hold", "--job-name=held"));
        servers.start(folder.resolve("servers"));
        rest.up(Files.writeString(
                folder.resolve("rest.yaml"),
                Lab.YAML + lab.slurmrestd("root") + webhook.yaml() + servers.yaml() + "fragmentation: {grace: 3s}\n"));
        assertThat(commands.run("up", "--detach", "--port=" + commands.port()).ok())
                .contains("It follows the cluster lab");
        allSources = Files.writeString(
                folder.resolve("all.yaml"),
                Lab.YAML + "    reconcile: 10s\n" + CHANGES + lab.slurmrestd("root") + lab.commands()
                        + "  - name: plugin\n    jobcomp: " + servers.kafkaYaml() + "\n"
                        + LabTelemetry.yaml(Product.freePorts()));
        all.up(allSources);
        each(sluice -> sluice.run("status").ok());
    }

    @AfterAll
    static void stop() throws Exception {
        try (Lab slurm = lab;
                Webhook chat = webhook;
                TestServers own = servers) {
            Stream.ofNullable(agent).forEach(Process::destroy);
            Stream.of(rest, commands, all).filter(Objects::nonNull).forEach(sluice -> sluice.run("down"));
        }
    }

    @Test
    @Order(1)
    void theLiveViewIsSlurmsAtTheWorkloadsPeak() throws IOException {
        all.run("down").ok();
        tooLong = lab.submit("dara", 1, "--time=1-0");
        lab.workload(() -> {
            new LabStranding(lab, PATIENCE).thePeaksAreSeenAndTold(rest, webhook);
            for (Product sluice : List.of(rest, commands)) {
                await().atMost(PATIENCE).untilAsserted(() -> {
                    SlurmOracle.theQueueEqualsSqueues(sluice, lab);
                    assertThat(fields(sluice.json("nodes").path("total"), "nodes", "cpus", "gpusInUse", "gpusFree"))
                            .isEqualTo("9 728 gtx1080ti=1,rtx2080ti=6,rtx8000=1 gtx1080ti=3,rtx2080ti=4,rtx8000=5");
                });
            }
            assertThat(rest.run(
                                    "job",
                                    lab.run("squeue", "-h", "--name=blocked-by-dependency", "-o", "%i")
                                            .strip())
                            .ok())
                    .contains("it waits for another job");
            assertThat(rows(rest.get("queue", rest.login("chen")), "user"))
                    .as("where PrivateData is not known")
                    .containsOnly("chen");
            assertThat(rows(commands.get("queue", commands.login("chen")), "user"))
                    .as("where it is known to be none")
                    .contains("chen", "dara");
        });
    }

    @Test
    @Order(2)
    void everySourceAgreesWithSlurmAndACollectorThatWasStoppedMissesNothing() {
        await().atMost(PATIENCE)
                .until(() -> lab.run("squeue", "-h", "-t", "all", "--name=requeued,preempted-requeue,completed")
                        .isBlank());
        all.up(allSources);

        each(sluice -> {
            SlurmOracle.everyRunIsThereOnce(sluice, lab);
            SlurmOracle.rawUsageEqualsSshares(sluice, lab);
            assertThat(rows(sluice.json("jobs --cluster=lab --name=held"), "state", "start"))
                    .containsExactly("CANCELLED null");
            assertThat(sluice.json("jobs --name=timeout")
                            .at("/rows/0/peakMemoryMib")
                            .asDouble())
                    .isPositive();
            for (String totals : List.of("usage", "charges", "stranded")) {
                String query = totals + " --cluster=lab --by=account,user,partition,qos,gpu-type";
                assertThat(sluice.json(query)).isEqualTo(rest.json(query));
            }
        });
    }

    @Test
    @Order(3)
    void violationsAndAlertsFollow() {
        assertThat(rows(rest.json("violations --rule=long-time-limit"), "rule", "user", "job"))
                .containsExactly("long-time-limit dara " + tooLong);
        assertThat(rows(rest.json("alerts"), "kind")).contains("long-time-limit");
        assertThat(webhook.messages())
                .noneMatch(message ->
                        message.contains("time limit") || message.contains("dara") || message.contains("bruno"))
                .satisfiesOnlyOnce(message -> assertThat(message).contains("Urgent: 3 GPUs stranded on small01"))
                .filteredOn(message -> message.contains("small01"))
                .last()
                .asString()
                .contains("Resolved");
        for (Product sluice : List.of(rest, commands)) {
            assertThat(rows(sluice.get("usage?by=account", sluice.login("hana")), "account"))
                    .as("a coordinator's")
                    .containsExactly("course101", "engineering", "vision");
        }
    }

    @Test
    @Order(4)
    void aJobShrunkTwiceIsThreeRunsThatDoNotOverlap() {
        lab.run("scontrol", "update", "NodeName=cpu03", "State=RESUME");
        String name = "x UserId=root(0)\nJobId=999 JobName=y|z";
        String job = lab.submit("asha", 600, "--nodes=3", "--cpus-per-task=2", "--job-name=" + name);
        for (int nodes = 3; nodes >= 1; nodes--) {
            String held = "RUNNING " + 2 * nodes;
            each(sluice ->
                    assertThat(rows(sluice.json("queue"), "state", "cpus")).containsExactly(held));
            lab.run(
                    nodes > 1
                            ? new String[] {"scontrol", "update", "JobId=" + job, "NumNodes=" + (nodes - 1)}
                            : new String[] {"scancel", job});
        }

        each(sluice -> {
            JsonNode runs = sluice.json("job " + job + " --cluster=lab");
            assertThat(rows(runs, "state", "cpus", "name"))
                    .containsExactly("CANCELLED 2 " + name, "RESIZING 4 " + name, "RESIZING 6 " + name);
            assertThat(rows(runs, "end").subList(1, 3))
                    .isEqualTo(rows(runs, "start").subList(0, 2));
            assertThat(sluice.json("usage --cluster=lab")).isEqualTo(rest.json("usage --cluster=lab"));
        });
    }

    @Test
    @Order(5)
    void thePluginsMessagesGiveEveryRunAndNoScriptIsKept() throws Exception {
        List<String> messages;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(PLUGIN_SAMPLES.resolve("messages.jsonl.gz")))) {
            messages = new ArrayList<>(new String(in.readAllBytes(), UTF_8)
                    .replace("\"cluster\":\"lab\"", "\"cluster\":\"plugin\"")
                    .lines()
                    .toList());
        }
        int runs = messages.size();
        messages.add(0, "{\"jobid\": 1, \"script\": \"export PASSWORD=1\"}");
        servers.produce("plugin", messages);

        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(all.json("usage --cluster=plugin")
                                .at("/total/runs")
                                .asInt())
                        .isEqualTo(runs));
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(rows(all.get("dead-letters", all.adminToken()), "reason"))
                        .singleElement()
                        .asString()
                        .contains("lacks jobid or @submit"));
        assertThat(Shell.run(
                                Map.of(),
                                "",
                                List.of(
                                        "grep",
                                        "-rlE",
                                        "PASSWORD=1|created by sbatch",
                                        all.data().resolve("kafka").toString(),
                                        all.data().resolve("logs").toString()))
                        .out())
                .isEmpty();
        all.run(
                        "import",
                        "--cluster=plugin",
                        PLUGIN_SAMPLES.resolve("sacct.psv").toString())
                .ok();
        assertThat(fields(all.json("usage --cluster=plugin").path("total"), "runs", "cpuSeconds", "gpuSeconds"))
                .isEqualTo(fields(
                        all.json("import --dry-run --cluster=x " + PLUGIN_SAMPLES.resolve("sacct.psv"))
                                .path("total"),
                        "runs",
                        "cpuSeconds",
                        "gpuSeconds"));
    }

    @Test
    @Order(6)
    void reconcilingListsAndRepairsWhatPollsCannotSee() throws IOException {
        JsonNode agreed = commands.json("reconcile").path("total");
        assertThat(fields(agreed, "runs", "cpuSeconds", "gpuSeconds", "differing"))
                .isEqualTo(fields(agreed, "slurmRuns", "slurmCpuSeconds", "slurmGpuSeconds") + " 0");
        lab.updateJobs(
                "set time_submit = time_submit - 90000, time_eligible = time_eligible - 90000, time_start = time_start - 90000, time_end = time_end - 90000 where id_job = "
                        + tooLong);

        Shell.Result differing = rest.run("reconcile", "--format=json");

        assertThat(differing.status()).isEqualTo(3);
        assertThat(rows(Http.JSON.readTree(differing.out()), "job", "kind"))
                .containsExactly(tooLong + " missing", tooLong + " extra");
        rest.run("reconcile", "--repair");
        for (Product repaired : List.of(rest, all)) {
            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(rows(repaired.json("job " + tooLong + " --cluster=lab"), "state"))
                            .hasSize(2));
        }
    }

    @Test
    @Order(7)
    void aJobThatTheControllerLosesStopsCountingUntilItsRunawayIsFixed() throws IOException {
        String job = lab.submit("dara", 1, "--job-name=lost");
        await().atMost(PATIENCE)
                .until(() -> lab.run("sacct", "-nXj", job, "-o", "State").contains("COMPLETED"));
        await().atMost(PATIENCE)
                .until(() -> lab.run("squeue", "-h", "-t", "all", "--name=lost").isBlank());
        long start = Instant.now().minus(Duration.ofDays(20)).getEpochSecond();
        lab.updateJobs(
                "set id_job = 5000, state = 1, time_end = 0, time_submit = %d, time_eligible = %1$d, time_start = %1$d where id_job = %s"
                        .formatted(start, job));
        all.run(
                        "import",
                        Files.writeString(
                                        folder.resolve("seen"),
                                        "JobID|Cluster|State|Submit|Start|End|ElapsedRaw|AllocTRES\n5000|lab|RUNNING|%d|%1$d|Unknown|60|cpu=1"
                                                .formatted(start))
                                .toString())
                .ok();

        assertThat(rows(all.json("job 5000"), "state", "activeSeconds", "vanished"))
                .containsExactly("RUNNING 60 true");
        assertThat(all.json("queue").path("rows")).isEmpty();
        assertThat(commands.run("doctor").ok()).contains("1 runaway jobs", "(5000)");

        lab.run("sh", "-c", "echo y | sacctmgr show runawayjobs");
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(rows(all.json("job 5000"), "state", "activeSeconds"))
                        .containsExactly("COMPLETED 0"));
    }

    @Test
    @Order(8)
    void exclusiveJobsAreNamedAndTheLuaModuleWorksInSlurmctld() throws IOException {
        LabStranding stranding = new LabStranding(lab, PATIENCE);
        stranding.exclusiveJobsAndScatterAreSeen(rest, commands);
        stranding.theLuaModuleSteersJobs(commands, folder.resolve("rules"));
    }

    @Test
    @Order(9)
    void theAgentTellsWhatEachJobDidWithItsGpus() throws IOException {
        LabTelemetry telemetry = new LabTelemetry(lab, all, folder, PATIENCE);
        agent = telemetry.startAgent();
        telemetry.twoJobsOnOneNodeGetTheirOwnFiguresThroughAnOutage(() -> {
            all.run("down").ok();
            all.up(allSources);
        });
    }

    @Test
    @Order(10)
    void violationsOpenAndResolveInChatAndAnIdleJobIsCancelled() throws IOException {
        try (Webhook chat = new Webhook()) {
            all.run("down").ok();
            all.up(Files.writeString(
                    folder.resolve("policy.yaml"), Files.readString(allSources) + LabPolicy.YAML + chat.yaml()));
            LabPolicy policy = new LabPolicy(lab, all, chat, PATIENCE);
            policy.aStrandedAndAnIdleGpuEachGiveOneMessageAndOneResolved();
            policy.aJobPastItsPartitionsLimitAndADrainedNodeOpenAndResolve();
        }
    }

    @Test
    @Order(11)
    void anExhaustedBudgetHoldsNewJobsUntilItIsRaised() throws IOException {
        new LabBudgets(lab, all, PATIENCE).anExhaustedBudgetHoldsTheNextJobWithAndWithoutSafe();
    }

    @Test
    @Order(12)
    void aSubmittedJobAppearsOnAnOpenPageAndLeavesItWithoutAReload() {
        try (Chromium chromium = Chromium.start()) {
            Dashboard dashboard = all.dashboard(chromium, "bruno", "/queue");
            dashboard.settle();
            dashboard.page().evaluate("window.isTheSameDocument = true");
            Locator row = dashboard.row("Running", "<script>");

            String job = lab.submit("bruno", 300, "--job-name=<script>");
            Instant submitted = Instant.now();
            row.waitFor();
            assertThat(Duration.between(submitted, Instant.now()))
                    .as("before a page asks again by itself")
                    .isLessThan(Duration.ofSeconds(45));
            assertThat(row.textContent()).startsWith(job + "<script>bruno");
            lab.run("scancel", job);
            PlaywrightAssertions.assertThat(row).hasCount(0);
            assertThat(dashboard.page().evaluate("window.isTheSameDocument")).isEqualTo(true);
            assertThat(chromium.takeErrors()).isEmpty();
        }
    }

    @Test
    @Order(13)
    void untrackedGpusAreStillCountedAndAUserWhoSeesTooLittleIsRefused() throws IOException {
        Path asha = Files.writeString(folder.resolve("asha.yaml"), Lab.YAML + lab.slurmrestd("asha"));
        rest.run("doctor", "--config=" + asha).ok();
        lab.configure(Map.of(
                "SlurmUser=root",
                "SlurmUser=root\nPrivateData=jobs",
                "AccountingStorageTRES=.*",
                "",
                "PartitionName=gpu .*",
                "PartitionName=gpu Nodes=mix01"));
        String job = lab.submit("dara", 600, "--partition=gpu", "--gres=gpu:rtx8000:2", "--mem=1G");

        each(sluice -> assertThat(rows(sluice.json("queue"), "job", "gpuTypes")).containsExactly(job + " rtx8000=2"));
        Shell.Result limited = rest.run("doctor", "--config=" + asha);
        assertThat(limited.status()).isEqualTo(1);
        assertThat(limited.out())
                .contains(
                        "slurmdbd lists no other user's job",
                        "nodes run jobs that slurmctld does not list",
                        "AdminLevel=Operator");
        assertThat(commands.run("doctor").err()).contains("GPUs are not tracked", "gres/gpu:rtx8000");

        lab.run("scancel", job);
        each(sluice -> assertThat(rows(
                        sluice.json("job " + job + " --cluster=lab"),
                        "state",
                        "gpus",
                        "usedCpuSeconds",
                        "peakMemoryMib"))
                .singleElement()
                .asString()
                .as("only slurmdbd's record tells what a run used")
                .startsWith("CANCELLED 2 ")
                .doesNotEndWith("null null"));
    }

    /** Waits for the check to pass on each installation. */
    private static void each(Consumer<Product> check) {
        for (Product sluice : List.of(rest, commands, all)) {
            await(sluice.data().getFileName().toString()).atMost(PATIENCE).untilAsserted(() -> check.accept(sluice));
        }
    }
}
