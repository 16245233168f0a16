package io.sluice.tests;

import static io.sluice.tests.Product.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fairshare, priorities and plans on a real Slurm, with sshare, sprio and sacctmgr as the oracle. Each test goes on from the one before. */
@EnabledIfEnvironmentVariable(
        named = "SLUICE_LAB",
        matches = "1",
        disabledReason = "it installs Slurm and adds Unix users; .ci/run runs it")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FairshareLabIT {
    /** Slurm works out priorities once a minute, a job ages for a minute, and the collector can take another to tell. */
    private static final Duration PATIENCE = Duration.ofMinutes(4);

    private static final String WEIGHT_OF_AGE = "PriorityWeightAge=.*";
    private static final String FLAGS = "PriorityFlags=.*";

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    static Path folder;

    private static Lab lab;
    private static Product sluice;
    private static Path scheduled;

    @BeforeAll
    static void start() throws IOException {
        lab = new Lab();
        sluice = Product.in(folder.resolve("data"));
        lab.up(
                Map.of(
                        WEIGHT_OF_AGE,
                        "PriorityWeightAge=1000\nPriorityMaxAge=1\nPriorityWeightAssoc=300\nPriorityWeightTRES=CPU=700,Mem=200,GRES/gpu=900\nPriorityFlags=NO_NORMAL_PART"));
        lab.run("sacctmgr", "-i", "add", "account", "random", "Fairshare=50", "Priority=4");
        lab.run("sacctmgr", "-i", "modify", "user", "dara", "set", "Priority=10");
        lab.run("sacctmgr", "-i", "add", "account", "brief", "parent=external");
        scheduled = folder.resolve("partners.csv");
        sluice.up(Files.writeString(
                folder.resolve("site.yaml"), Lab.YAML.replace("    half-life: 0\n", "") + lab.commands() + """
                    allow-changes: [accounts, shares, qos, default-accounts, removals]
                    account-sync: {sheet: partners.csv, under: partners, every: 2s, approve: true}
                """));
    }

    @AfterAll
    static void stop() throws IOException {
        try (Lab slurm = lab) {
            sluice.run("down");
        }
    }

    @Test
    @Order(1)
    void aStandingRuleAppliesASheetButRemovesNobody() throws IOException {
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(sluice.run("status").err())
                        .contains("account sync of lab fails", "cannot read the sheet"));
        Files.writeString(scheduled, "group,members\nacme,goran\nbeta,hana\n");

        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(rows(sluice.json("plan"), "state", "changes", "removals"))
                        .first()
                        .isEqualTo("pending 1 1"));
        assertThat(associations("user=hana")).containsExactly("acme|hana|1|normal", "beta|hana|1|normal");
        assertThat(rows(sluice.json("audit"), "actor", "action"))
                .contains("(schedule) planned", "(standing rule) approved", "(standing rule) command");

        sluice.run("apply", sluice.json("plan").at("/rows/0/id").asText(), "--removals")
                .ok();
        assertThat(associations("user=hana")).containsExactly("beta|hana|1|normal");
        sluice.run("status").ok();
    }

    @Test
    @Order(2)
    void randomTreesGetTheirUsage() throws IOException {
        RandomTrees trees = new RandomTrees(Long.getLong("sluice.seed", 1), 3);
        sluice.run("apply", plan(trees.sheet(), "random")).ok();
        lab.run("sacctmgr", "-i", "add", "user", "asha", "account=astro", "partition=plain", "Fairshare=2");
        trees.submit(lab);
        lab.submit("asha", 2, "--account=astro", "--partition=plain");
        lab.submit("asha", 2, "--account=astro", "--qos=high", "--cpus-per-task=3");
        lab.submit("chen", 2, "--account=vision", "--cpus-per-task=7");
        await().atMost(PATIENCE).until(() -> lab.run("squeue", "-h").isBlank());

        await().atMost(PATIENCE).untilAsserted(() -> SlurmOracle.rawUsageEqualsSshares(sluice, lab));
    }

    @Test
    @Order(3)
    void aSheetIsAppliedOnceAndItsWhatIfComesTrue() throws IOException {
        String sheet =
                "group,user,shares,qos\nvision,,9,\nvision,chen,,\nvision,dara,5,\ncourse101,emeka,,\nrobotics,,6,low\nrobotics,bruno,2,\nrobotics,newcomer,,\n";
        String stale = plan(sheet, "engineering");
        lab.run("sacctmgr", "-i", "modify", "account", "vision", "set", "Fairshare=3");
        assertThat(sluice.run("apply", stale).err()).contains("out-of-date", "'3' where '4' was expected");
        assertThat(associations("account=robotics")).isEmpty();

        String plan = plan(sheet, "engineering");
        JsonNode supposed = sluice.json("what-if --plan=" + plan);
        sluice.run("apply", plan).ok();
        sluice.run("apply", plan).ok();

        assertThat(associations("account=vision,robotics"))
                .containsExactlyInAnyOrder(
                        "vision||9|normal",
                        "vision|chen|1|normal",
                        "vision|dara|5|normal",
                        "robotics||6|low",
                        "robotics|bruno|2|low",
                        "robotics|newcomer|1|low");
        assertThat(lab.run("sacctmgr", "-nP", "show", "user", "bruno", "format=DefaultAccount"))
                .isEqualTo("robotics\n");
        assertThat(rows(sluice.json("audit --plan=" + plan), "action"))
                .startsWith("applied")
                .endsWith("approved", "planned")
                .containsOnlyOnce("approved");
        assertThat(sluice.json("plan show " + plan(sheet, "engineering")).path("rows"))
                .isEmpty();
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(
                                SlurmOracle.shares(supposed, "account", "user", "partition", "fairShareAfter"))
                        .containsExactlyInAnyOrderElementsOf(
                                SlurmOracle.sshare(lab, "Account,User,Partition,FairShare").stream()
                                        .filter(row -> !row.split("\\|", -1)[1].isEmpty())
                                        .toList()));
    }

    @Test
    @Order(4)
    void plansLockNobodyOutAndAReturningUserStartsFromZero() throws IOException {
        lab.run("sacctmgr", "-i", "modify", "user", "freya", "account=genomics", "set", "DefaultQOS=high");
        lab.run("sacctmgr", "-i", "modify", "user", "chen", "account=genomics", "set", "DefaultQOS=normal");
        sluice.run("apply", plan("group,qos\ngenomics,low besteffort\n", "science"))
                .ok();
        assertThat(associations("account=genomics")).allMatch(row -> row.endsWith("|low"));
        sluice.run("apply", plan("group,qos\ngenomics,normal low high\n", "science"))
                .ok();

        String sheet = "group,members\nvisit,chen dara\n";
        sluice.run("apply", plan(sheet, "brief")).ok();
        lab.submit("chen", 1, "--account=visit", "--cpus-per-task=9");
        String held = lab.submit("dara", 1, "--account=visit", "--hold");
        await().atMost(PATIENCE)
                .until(() -> lab.run("squeue", "-h", "-o", "%i").strip().equals(held));
        await().atMost(PATIENCE).untilAsserted(() -> SlurmOracle.rawUsageEqualsSshares(sluice, lab));
        String removal = plan("group,members\nother,\n", "brief --shrink");
        assertThat(sluice.run("apply", removal, "--removals").err()).contains("user dara in visit");
        assertThat(associations("account=visit")).containsExactly("visit|dara|1|normal", "visit||1|normal");
        assertThat(sluice.run("status").err()).contains("plans that have failed: 1");
        lab.run("scancel", held);
        await().atMost(PATIENCE)
                .untilAsserted(() -> sluice.run("apply", removal, "--removals").ok());
        sluice.run("apply", plan(sheet, "brief")).ok();

        await().atMost(PATIENCE).untilAsserted(() -> SlurmOracle.rawUsageEqualsSshares(sluice, lab));
        assertThat(rows(sluice.json("fairshare --account=visit"), "rawUsage")).containsOnly("0");
    }

    @Test
    @Order(5)
    void fairTreeAndPrioritiesAreSlurms() {
        submitJobsThatWait();
        await().atMost(PATIENCE).untilAsserted(() -> {
            SlurmOracle.fairshareEqualsSshare(sluice, lab, true);
            SlurmOracle.prioritiesEqualSprios(sluice, lab);
            assertThat(rows(sluice.json("fairshare"), "usageDifference", "carriedUsage"))
                    .containsOnly("0 0");
        });
        String first = lab.run("squeue", "-h", "-p", "gpu", "--sort=-p,i", "-o", "%i")
                .lines()
                .findFirst()
                .orElseThrow();
        assertThat(sluice.run("why", first).ok()).contains("is number 1 of 3 that wait in gpu", "has the factor");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NO_FAIR_TREE", "DEPTH_OBLIVIOUS,SMALL_RELATIVE_TO_TIME"})
    @Order(6)
    void soAreTheOtherAlgorithms(String flags) throws IOException {
        lab.configure(Map.of(FLAGS, "PriorityFlags=" + flags, WEIGHT_OF_AGE, "PriorityWeightAge=0"));
        submitJobsThatWait();

        await().atMost(PATIENCE).untilAsserted(() -> {
            SlurmOracle.fairshareEqualsSshare(sluice, lab, false);
            SlurmOracle.prioritiesEqualSprios(sluice, lab);
            assertThat(sluice.json("priorities").path("rows"))
                    .allMatch(row -> row.path("priority").equals(row.path("slurmPriority")));
        });
    }

    @Test
    @Order(7)
    void decayedUsageIsSlurmsAtItsPasses() throws IOException {
        lab.run("sacctmgr", "-i", "add", "account", "decay");
        lab.run("sacctmgr", "-i", "add", "user", "asha,bruno,chen", "account=decay");
        lab.configure(Map.of(FLAGS, "PriorityFlags=MAX_TRES", "PriorityDecayHalfLife=.*", "PriorityDecayHalfLife=10"));
        lab.submit("asha", 600, "--account=decay", "--cpus-per-task=100");
        lab.submit(
                "bruno",
                70,
                "--account=decay",
                "--partition=gpu",
                "--gres=gpu:rtx8000:1",
                "--cpus-per-task=6",
                "--qos=high");
        lab.submit("chen", 5, "--account=decay", "--partition=bigmem", "--mem=2000G");

        for (int pass = 0; pass < 2; pass++) {
            long before = lastPass();
            long at = await().atMost(PATIENCE).until(FairshareLabIT::lastPass, time -> time > before);
            List<String> slurms = SlurmOracle.sshare(lab, "Account,User,RawUsage").stream()
                    .filter(row -> row.startsWith("decay|"))
                    .toList();
            await().atMost(PATIENCE).untilAsserted(() -> {
                List<String> ours = SlurmOracle.shares(
                        sluice.json("fairshare --runs-only --account=decay --at=" + Instant.ofEpochSecond(at)),
                        "account",
                        "user",
                        "rawUsage");
                assertThat(ours)
                        .hasSize(4)
                        .zipSatisfy(
                                slurms,
                                (own, theirs) -> assertThat(usage(own))
                                        .as("%s and %s", ours, slurms)
                                        .isPositive()
                                        .isCloseTo(usage(theirs), within(Math.max(1, usage(theirs) / 200))));
            });
        }
    }

    private static void submitJobsThatWait() {
        lab.run("scontrol", "update", "PartitionName=gpu", "State=DOWN");
        lab.run("scontrol", "update", "PartitionName=interactive", "State=DOWN");
        lab.submit(
                "dara",
                1,
                "--partition=gpu",
                "--gres=gpu:2",
                "--cpus-per-task=8",
                "--mem=40G",
                "--qos=high",
                "--time=30");
        lab.submit("freya", 1, "--partition=gpu", "--nodes=2", "--cpus-per-task=2", "--nice=70");
        lab.submit("chen", 1, "--partition=gpu", "--account=vision", "--cpus-per-task=4", "--qos=low");
        lab.submit("emeka", 1, "--partition=interactive");
    }

    private static String plan(String sheet, String under) throws IOException {
        return sluice.json(
                        "plan accounts --under=" + under + " " + Files.writeString(folder.resolve("sheet.csv"), sheet))
                .at("/total/id")
                .asText();
    }

    private static List<String> associations(String condition) {
        return lab.run("sacctmgr", "-nP", "show", "assoc", condition, "format=Account,User,Share,DefaultQOS")
                .lines()
                .sorted()
                .toList();
    }

    /** slurmctld writes its time to a file. */
    private static long lastPass() throws IOException {
        Path file = lab.file("state/priority_last_decay_ran");
        return ByteBuffer.wrap(
                        await().ignoreExceptions().until(() -> Files.readAllBytes(file), bytes -> bytes.length > 0))
                .getLong();
    }

    private static long usage(String row) {
        return Long.parseLong(row.substring(row.lastIndexOf('|') + 1));
    }
}
