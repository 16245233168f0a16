package io.sluice.tests;

import static io.sluice.tests.Product.rows;
import static io.sluice.tests.UniversityIT.HEADER;
import static io.sluice.tests.UniversityIT.folder;
import static io.sluice.tests.UniversityIT.importText;
import static io.sluice.tests.UniversityIT.sluice;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fairshare from imported files. A part of {@link UniversityIT}. */
abstract class FairshareChecks {
    @ParameterizedTest
    @ValueSource(strings = {"22.05", "24.11"})
    void aCaptureGivesEveryRowOfItsSshare(String version) throws IOException {
        Path samples = Product.ROOT.resolve("tests/samples/slurm-" + version);
        Path capture = Files.createDirectory(folder.resolve(version));
        String cluster = "capture" + version.replace(".", "");
        for (String name : List.of(
                "sacct-all.psv",
                "sacctmgr-assoc.psv",
                "sacctmgr-dump.cfg",
                "sacctmgr-qos.psv",
                "scontrol-config.txt",
                "scontrol-partitions.txt")) {
            Files.writeString(
                    capture.resolve(name),
                    Files.readString(samples.resolve(name)).replaceAll("(?m)(?<=^|[|' ])lab(?=$|[|'])", cluster));
        }
        Files.writeString(capture.resolve("notes.txt"), "Taken on a Friday\n");

        sluice.run("import", "--timezone=UTC", capture.toString()).ok();

        assertThat(SlurmOracle.shares(
                        sluice.json("fairshare --cluster=" + cluster),
                        "account",
                        "user",
                        "rawShares",
                        "normShares",
                        "rawUsage",
                        "normUsage",
                        "effectiveUsage",
                        "fairShare",
                        "levelFs"))
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(samples.resolve("sshare.psv")).stream()
                        .skip(1)
                        .map(line -> String.join(
                                "|", List.of(line.strip().split("\\|", -1)).subList(0, 9)))
                        .toList());
    }

    @Test
    void aMadeUpClusterIsExplainedSupposedGradedAndPlanned() throws IOException {
        long now = Instant.now().getEpochSecond();
        importText(
                        "Cluster - 'toy'\nAccount - 'UL':Fairshare=1\nAccount - 'guests':Fairshare=1\nParent - 'UL'\nUser - 'ivy'\nUser - 'jon'\nUser - 'kim':Fairshare=7\nParent - 'guests'\nUser - 'lea'\n"
                                .replace("UL", "ul"))
                .ok();
        importText("ClusterName=toy\nPriorityDecayHalfLife=0\nNodeName=n CPUs=8\nPartitionName=p Nodes=n\n")
                .ok();
        importText(HEADER
                        + run(1, "ul|ivy", now - 9000, 3000)
                        + run(2, "ul|jon", now - 5000, 1000)
                        + run(3, "guests|lea", now - 5000, 2000))
                .ok();

        everyMomentCanBeAskedFor(now);
        theWhatIfMovesRanks();
        othersStayHidden();
        theYearlyPlanIsNotAppliedToAnImportedCluster();
        sshareMakesUpForMissingHistory();
    }

    private void everyMomentCanBeAskedFor(long now) {
        assertThat(rows(
                        sluice.json("fairshare --cluster=toy --account=ul --at=" + Instant.ofEpochSecond(now - 8000)),
                        "user",
                        "rawUsage"))
                .containsExactly("null 1000", "ivy 1000", "jon 0", "kim 0");
        assertThat(rows(sluice.json("fairshare history --user=ivy"), "rawUsage", "fairShare"))
                .hasSize(61)
                .startsWith("0 1.0")
                .endsWith("3000 0.25");
        assertThat(sluice.json("why --user=ivy").at("/rows/0/summary").asText())
                .contains("rank 4 of 4", "under ul, where ivy has 11.1 % of the shares and 75.0 % of the usage");
        // jon goes on with 1000 a week, so he has passed ivy's 3000 after two.
        assertThat(Instant.parse(sluice.json("fairshare forecast --user=ivy")
                                        .at("/total/recoveries/0/at")
                                        .asText())
                                .getEpochSecond()
                        - now)
                .isBetween(14 * 86_400L, 21 * 86_400L);
    }

    private void theWhatIfMovesRanks() {
        assertThat(ranks("")).containsExactly("lea 1 1", "ivy 4 4", "jon 3 3", "kim 2 2");
        assertThat(ranks(" --shares=ul=3,ul/ivy=4")).containsExactly("lea 1 4", "ivy 4 2", "jon 3 3", "kim 2 1");
        assertThat(ranks(" --half-life=10m")).contains("ivy 4 2", "jon 3 3", "lea 1 4");
        assertThat(ranks(" --job=cpu=8 --time=1h --user=kim --partition=p")).contains("kim 2 4");
        assertThat(rows(sluice.json("what-if --cluster=toy --algorithm=classic"), "user", "fairShareAfter"))
                .contains("lea 0.629961");
        assertThat(sluice.run("what-if", "--cluster=toy", "--shares=nobody=1").err())
                .contains("there is no account nobody");
    }

    private void othersStayHidden() throws IOException {
        importText("ClusterName=toy\nPriorityDecayHalfLife=0\nPrivateData=usage\n")
                .ok();
        String token = sluice.login("ivy");

        for (String resource : List.of(
                "fairshare?cluster=toy",
                "fairshare/why",
                "fairshare/history",
                "fairshare/forecast",
                "share-policy/grades")) {
            assertThat(sluice.get(resource, token).toString())
                    .as(resource)
                    .contains("ivy")
                    .doesNotContain("jon", "lea", "4000");
        }
        assertThat(rows(
                        sluice.call("POST", "/api/v1/fairshare/what-if?cluster=toy", token)
                                .body(),
                        "user"))
                .containsExactly("ivy");
        for (Map.Entry<String, Integer> body : Map.of(
                        "{'changes': [{'kind': 'ADD_USER', 'account': 'guests', 'user': 'ivy', 'to': '', 'newDefault': ''}]}",
                        403,
                        "{'shares': {'nobody/ivy': '2'}}",
                        403,
                        "{'share': {}}",
                        400,
                        "{'shares': {'ul/ivy': '2'}}",
                        200)
                .entrySet()) {
            assertThat(sluice.post(
                                    "fairshare/what-if?cluster=toy",
                                    token,
                                    body.getKey().replace('\'', '"'))
                            .status())
                    .as(body.getKey())
                    .isEqualTo(body.getValue());
        }
        assertThat(sluice.call("GET", "/api/v1/fairshare/why?user=jon", token).status())
                .isEqualTo(404);
        for (String call : List.of(
                "GET plans",
                "GET audit",
                "POST plans/x/approval",
                "POST account-sync/plans",
                "POST share-policy/plans")) {
            assertThat(sluice.call(call.split(" ")[0], "/api/v1/" + call.split(" ")[1], token)
                            .status())
                    .as(call)
                    .isEqualTo(403);
        }
    }

    private void theYearlyPlanIsNotAppliedToAnImportedCluster() {
        assertThat(rows(sluice.json("grades"), "user", "timePercent", "grade"))
                .contains("ivy 83.3 A", "jon 27.7 C", "lea 55.5 B")
                .noneMatch(row -> row.startsWith("kim"));
        JsonNode plan = sluice.json("plan shares --cluster=toy");
        String id = plan.at("/total/id").asText();

        assertThat(rows(plan, "account", "user", "to"))
                .containsExactly("guests lea 3", "ul  4", "ul jon 2", "ul ivy 4");
        assertThat(sluice.run("plan", "show", id).ok())
                .contains(
                        "~ account ul: shares 1 -> 4",
                        "sacctmgr -i modify account where name=ul cluster=toy set fairshare=4");
        assertThat(sluice.run("apply", id).err()).contains("run the plan's commands yourself");
        sluice.json("plan shares --cluster=toy");
        assertThat(sluice.run("apply", id).err()).contains("a later one has replaced it");
    }

    private void sshareMakesUpForMissingHistory() throws IOException {
        sluice.run(
                        "import",
                        "--cluster=toy",
                        Files.writeString(
                                        folder.resolve("sshare"),
                                        "Account|User|RawUsage|FairShare\n ul||9000|\n  ul|ivy|3000|0.5\n  ul|jon|6000|0.25\n")
                                .toString())
                .ok();

        assertThat(rows(
                        sluice.json("fairshare --cluster=toy --account=ul"),
                        "user",
                        "rawUsage",
                        "carriedUsage",
                        "usageDifference",
                        "fairShare",
                        "slurmFairShare"))
                .contains("ivy 3000 0 0 0.5 0.5", "jon 6000 5000 -5000 0.25 0.25");
        assertThat(rows(sluice.json("fairshare --user=jon --runs-only"), "rawUsage"))
                .containsExactly("1000");
    }

    private static List<String> ranks(String options) {
        return rows(sluice.json("what-if --cluster=toy" + options), "user", "rankBefore", "rankAfter");
    }

    private static String run(int id, String whose, long start, long seconds) {
        return "%d|toy|p|%s|%d|%3$d|%d|COMPLETED|01:00:00|billing=1,cpu=1|job\n"
                .formatted(id, whose, start, start + seconds);
    }
}
