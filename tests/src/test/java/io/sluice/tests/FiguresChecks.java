package io.sluice.tests;

import static io.sluice.tests.Product.fields;
import static io.sluice.tests.Product.rows;
import static io.sluice.tests.UniversityIT.HEADER;
import static io.sluice.tests.UniversityIT.THIRTY_DAYS;
import static io.sluice.tests.UniversityIT.importText;
import static io.sluice.tests.UniversityIT.sample;
import static io.sluice.tests.UniversityIT.sluice;
import static io.sluice.tests.UniversityIT.webhook;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What imported runs add up to. A part of {@link UniversityIT}. */
abstract class FiguresChecks {
    @Test
    void thePublishedExamplesComeOutExactly() throws IOException {
        importText(HEADER
                        + UniversityIT.EXAMPLES
                                .replace(
                                        THIRTY_DAYS,
                                        THIRTY_DAYS
                                                .replace("2025-04-16", "2022-06-01")
                                                .replace("2025-05-16", "2022-07-01"))
                                .replaceAll("(?m)^", "1"))
                .ok();

        assertThat(rows(
                        sluice.json("charges --by=cluster,partition --from=2022-06 --to=2022-07"),
                        "cluster",
                        "partition",
                        "serviceUnits",
                        "cost"))
                .contains(
                        "iris batch 80640 2419.20",
                        "aion batch 289382.4 8681.47",
                        "iris gpu 184320 5529.60",
                        "iris bigmem 161280 4838.40");
    }

    @Test
    void aRunIsSplitAtTheMonthsEndAndCountedOnce() {
        assertThat(rows(
                        sluice.json("charges --cluster=aion --by=month --from=2025"),
                        "month",
                        "runs",
                        "serviceUnits",
                        "cost"))
                .containsExactly("2025-04 1 144691.2 4340.74", "2025-05 0 144691.2 4340.74");
        // Each month is an invoice line, and is rounded on its own.
        assertThat(fields(sluice.json("charges --cluster=aion --from=2025").path("total"), "cost"))
                .isEqualTo("8681.48");
        assertThat(rows(sluice.json("jobs --cluster=aion --job=2"), "cost")).containsExactly("8681.47");
        assertThat(rows(sluice.json("usage --cluster=aion --by=day --from=2025-05-15"), "day", "cpuSeconds"))
                .containsExactly("2025-05-15 " + 256 * 86_400);
    }

    @Test
    void theTreeIsRolledUpAndGpusAreSplitByType() {
        JsonNode usage = sluice.json("usage --cluster=lab --by=account");

        assertThat(rows(usage, "account", "parent", "runs"))
                .contains("root null 43", "university root 37", "science university 25", "astro science 13");
        assertThat(usage.at("/total/runs").asInt()).isEqualTo(43);
        assertThat(rows(sluice.json("usage --cluster=lab --by=account --account=science --flat"), "account"))
                .containsExactly("astro", "genomics");
        assertThat(rows(sluice.json("usage --cluster=lab --by=gpu-type"), "gpuType", "gpuSeconds"))
                .containsExactly("null 0", "gtx1080ti 13", "rtx2080ti 104", "rtx8000 84");
    }

    @Test
    void fairshareFollowsSettingsThatCameLate() throws IOException {
        List<String> sshare = Files.readAllLines(Path.of(sample("sshare.psv"))).stream()
                .skip(1)
                .map(line -> line.split("\\|")[4])
                .toList();

        assertThat(rows(sluice.json("fairshare --cluster=lab"), "rawUsage"))
                .containsExactlyInAnyOrderElementsOf(sshare);
    }

    @Test
    void jobsAreFoundAndPaged() {
        String token = sluice.adminToken();
        List<String> paged = new ArrayList<>();
        JsonNode page = sluice.get("runs?cluster=lab&limit=10", token);
        for (;
                page.has("next");
                page = sluice.get(
                        "runs?cluster=lab&limit=10&after=" + page.path("next").asText(), token)) {
            paged.addAll(rows(page, "job", "submit"));
        }
        paged.addAll(rows(page, "job", "submit"));

        assertThat(paged).hasSize(43).doesNotHaveDuplicates();
        assertThat(rows(sluice.json("jobs --cluster=lab --job=6"), "job"))
                .hasSize(6)
                .contains("6_0", "6_5");
        assertThat(rows(sluice.json("jobs --cluster=lab --job=11+1"), "jobId")).containsExactly("12");
        assertThat(rows(sluice.json("jobs --cluster=lab --state=requeued,timeout"), "job"))
                .containsExactly("23", "1");
        assertThat(rows(sluice.get("runs?cluster=lab&name=" + Http.encode("GRÖ"), token), "name"))
                .containsExactly("größe 模型 é");
    }

    @Test
    void aWrongQuestionGetsAProblemAndNoFigure() {
        String token = sluice.adminToken();

        Map.of(
                        "usage?acount=astro",
                        "unknown parameter 'acount'",
                        "usage?flat=yes",
                        "'flat' must be true or false",
                        "usage?user=a&user=b",
                        "given twice",
                        "charges?by=colour",
                        "cannot group by 'colour'",
                        "usage?from=2025-02-30",
                        "'from' must be a date",
                        "runs?limit=10001",
                        "'limit' must be",
                        "runs?user=%00",
                        "cannot be searched for")
                .forEach((query, detail) -> assertThat(fields(
                                sluice.call("GET", "/api/v1/" + query, token).body(), "status", "detail"))
                        .startsWith("400 ")
                        .contains(detail));
    }

    @Test
    void aRunThatCannotBePricedIsNotFree() throws IOException {
        importText(HEADER + "1|unpriced|p|a|u|" + THIRTY_DAYS + "|cpu=1|x\n").ok();

        assertThat(fields(
                        sluice.json("charges --cluster=unpriced").path("total"),
                        "serviceUnits",
                        "cost",
                        "unpricedRuns"))
                .isEqualTo("null null 1");
        assertThat(sluice.json("charges --from=2025-05 --to=2025-06 --cluster=unpriced")
                        .at("/total/unpricedSeconds")
                        .asInt())
                .isEqualTo(15 * 86_400);
    }

    @Test
    void productionJobsGiveTheirPublishedTotalsTwiceOver() {
        Path graham = Product.ROOT.resolve("../shared/samples/public/graham/graham-2021-reshaped-sacct.txt.gz");
        assumeTrue(Files.exists(graham), "skipped: the public samples are not beside the checkout");

        for (int time = 0; time < 2; time++) {
            sluice.run("import", graham.toString()).ok();

            JsonNode usage = sluice.json("usage --cluster=graham --by=account");
            assertThat(fields(usage.path("total"), "runs", "cpuSeconds", "gpuSeconds", "estimatedRuns"))
                    .isEqualTo("133025 26453662675 325586053 133025");
            assertThat(usage.path("rows")).hasSize(578);
            assertThat(sluice.json("usage --cluster=graham --by=partition").path("rows"))
                    .hasSize(41);
        }
        Map.of(
                        "COMPLETED",
                        110_171,
                        "TIMEOUT",
                        9613,
                        "FAILED",
                        9490,
                        "CANCELLED",
                        1719,
                        "OUT_OF_MEMORY",
                        1530,
                        "NODE_FAIL",
                        502)
                .forEach((state, runs) -> assertThat(sluice.json("jobs --cluster=graham --limit=1 --state=" + state)
                                .at("/total/runs")
                                .asInt())
                        .isEqualTo(runs));
    }

    @Test
    void aBadLineIsReportedAndTheOthersAreKept() throws IOException {
        String name = "'; drop table \\N\t\"x\"";
        Shell.Result result = importText(HEADER + "1|bad|p|a|u|" + THIRTY_DAYS + "|cpu=1|" + name + "\n2|bad|p|a|u|"
                + THIRTY_DAYS + "|cpu=many|x\n");

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("import.txt:3: AllocTRES 'cpu=many'");
        assertThat(rows(sluice.json("jobs --cluster=bad"), "name")).containsExactly(name);
        assertThat(importText("JobID|State\n" + "1|FAILED\n".repeat(500_000)).err())
                .contains("the file lacks Submit");
    }

    @Test
    void historyRaisesViolationsButNoMessageAndSparesARequeuedJob() throws IOException {
        String oneMinute = "2024-01-02T00:00:00|2024-01-02T00:00:00|2024-01-02T00:01:00|COMPLETED|2-00:00:00|cpu=1|x\n";
        importText(HEADER + "1|limits|p|a|u|" + oneMinute + "2|limits|p|a|u|" + oneMinute)
                .ok();
        importText(
                        HEADER
                                + "2|limits|p|a|u|2024-01-01T00:00:00|2024-01-01T00:00:00|2024-01-02T00:00:00|REQUEUED|2-00:00:00|cpu=1|x\n")
                .ok();

        assertThat(rows(sluice.json("violations --cluster=limits"), "rule", "job", "user"))
                .containsExactly("long-time-limit 1 u");
        assertThat(sluice.json("alerts").path("rows")).isEmpty();
        assertThat(webhook.messages()).isEmpty();
    }
}
