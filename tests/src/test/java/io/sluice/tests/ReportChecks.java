package io.sluice.tests;

import static io.sluice.tests.Product.fields;
import static io.sluice.tests.Product.rows;
import static io.sluice.tests.UniversityIT.HEADER;
import static io.sluice.tests.UniversityIT.folder;
import static io.sluice.tests.UniversityIT.importText;
import static io.sluice.tests.UniversityIT.mail;
import static io.sluice.tests.UniversityIT.sluice;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.mail.BodyPart;
import jakarta.mail.Multipart;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Reports on a cluster of one node, and their mail. A part of {@link UniversityIT}. */
abstract class ReportChecks {
    private static final String SUMMER = "cluster=annual&from=2024-06&to=2024-08";

    /** The second run starts at the site's midnight. */
    @BeforeAll
    static void importSummer() throws IOException {
        importText(
                        "ClusterName=annual\nNodeName=y1 CPUs=10 RealMemory=100000 Gres=gpu:v100:2\nPartitionName=p Nodes=ALL\n")
                .ok();
        importText(HEADER.replace("JobName", "NodeList|JobName") + """
                1|annual|p|optics|yuri|2024-06-09T23:50:00|2024-06-10T00:00:00|2024-06-25T00:00:00|COMPLETED|30-00:00:00|billing=5,cpu=5,mem=1G,node=1|y1|=1+1
                2|annual|p|optics|zoe|2024-06-30T23:00:00|2024-07-01T00:00:00|2024-07-01T00:10:00|FAILED|01:00:00|billing=2,cpu=2,mem=1G,node=1,gres/gpu:v100=1|y1|x
                """).ok();
        Path listing = Files.writeString(
                folder.resolve("vault.txt"), "POSIX Group\tOptics\t2048\tnone\nPOSIX Group\tothers\t1\tnone\n");
        sluice.run("import", "--at=2024-07-05", listing.toString()).ok();
        Files.writeString(listing, "POSIX Group\tOptics\t4096\tnone\n");
        sluice.run("import", "--at=2024-07-02", listing.toString()).ok();
    }

    @Test
    void theFacilitysReportHasUseWaitsSizesAndStorage() throws IOException {
        String admin = sluice.adminToken();
        JsonNode report =
                sluice.get("reports/facility?format=json&" + SUMMER, admin).path("sections");

        assertThat(rows(report.path("months"), "month", "runs", "cpuUsePercent"))
                .containsExactly("2024-06 1 25.000", "2024-07 1 0.004");
        assertThat(fields(report.at("/waits/total"), "runs", "meanSeconds", "longestSeconds"))
                .isEqualTo("2 2100 3600");
        assertThat(rows(sluice.get("usage/waits?by=month&" + SUMMER, admin), "month", "medianSeconds"))
                .containsExactly("2024-06 600", "2024-07 3600");
        assertThat(rows(report.path("cpusSizes"), "size", "runs")).containsExactly("2–4 1", "5–16 1");
        assertThat(fields(
                        report.at("/efficiency/total"),
                        "gpuPercent",
                        "gpuMeasuredPercent",
                        "memoryPercent",
                        "timeLimitPercent"))
                .isEqualTo("null 0.0 null 50.0");
        assertThat(rows(report.path("storage"), "filesystem", "lastBytes")).containsExactly("vault 2049");

        Path file = folder.resolve("usage.pdf");
        sluice.run("report", "usage", "--account=optics", "--from=2024", "--to=2025", "--out=" + file)
                .ok();
        assertThat(Files.readAllBytes(file)).startsWith("%PDF-".getBytes(UTF_8));
        assertThat(sluice.run("report", "usage", "--account=optics", "--from=2024", "--to=2025", "--format=csv")
                        .ok())
                .contains("optics, 2024", "1800.3333", "54.01", "vault", ",'=1+1,")
                .doesNotContain("others");
    }

    @Test
    void energyAndEfficiencyAreOfWhatWasMeasured() throws IOException {
        long now = Instant.now().getEpochSecond();
        long start = now - 3600;
        String admin = sluice.adminToken();
        String credential = sluice.post("agents?cluster=annual&nodes=y1", admin, "{}")
                .body()
                .path("credential")
                .asText();
        sluice.post("ingest/samples", credential, """
                {"node": "y1", "sentAt": %d, "samples": [{"at": %d, "seconds": 60, "jobs": [{"id": 3, "since": %d, "busyCpus": 1}],
                 "gpus": [{"index": 0, "job": 3, "state": {"percent": 80, "watts": 600}}]}]}""".formatted(now, start + 60, start));
        await().until(() ->
                !sluice.get("telemetry/gpus?cluster=annual", admin).path("rows").isEmpty());
        importText(HEADER.replace("JobName", "NodeList")
                        + "3|annual|p|lasers|xia|%d|%1$d|%d|COMPLETED|01:00:00|cpu=2,node=1,gres/gpu:v100=1|y1\n"
                                .formatted(start, start + 600))
                .ok();

        await().untilAsserted(() -> assertThat(fields(
                        sluice.get("usage/efficiency?account=lasers", admin).path("total"),
                        "cpuPercent",
                        "gpuPercent",
                        "gpuMeasuredPercent",
                        "gpuEnergyKwh",
                        "cpuEnergyKwh"))
                .isEqualTo("50.0 80.0 10.0 0.010000 null"));
    }

    @Test
    void nobodyTakesAPartForTheWhole() {
        String report = "reports/usage?format=json&account=optics&" + SUMMER;
        String user = sluice.login("zoe");
        JsonNode own = sluice.get(report, user);
        JsonNode charges = sluice.get(report, sluice.login("yuri --role=finance"));

        assertThat(own.path("subtitle").asText()).endsWith("(partial)");
        assertThat(rows(own.at("/sections/users"), "user")).containsExactly("zoe");
        assertThat(sluice.get(report + "&user=zoe", user).path("warnings")).isEmpty();
        assertThat(rows(charges.at("/sections/users"), "user", "cost", "cpuHours"))
                .containsExactly("yuri 54.00 ", "zoe 0.01 ");
        assertThat(Stream.of("facility", "schedules", "invoices/1", "statement?account=optics"))
                .allMatch(resource ->
                        sluice.call("GET", "/api/v1/reports/" + resource, user).status() == 403);
        String admin = sluice.adminToken();
        assertThat(Stream.of("usage?account=optix", "invoices/none", "usage?format=doc", "statement"))
                .map(resource ->
                        sluice.call("GET", "/api/v1/reports/" + resource, admin).status())
                .containsExactly(404, 404, 400, 400);
    }

    @Test
    void aScheduleSendsEachPeriodThatHasEndedOnceAndCanBeSentNow() throws Exception {
        int year =
                ZonedDateTime.now(ZoneId.of("Europe/Luxembourg")).minusHours(6).getYear();
        String id = sluice.json(
                        "report schedules add statement --account=optics --every=year --attach=csv --mail=dean@example.edu --from="
                                + (year - 1))
                .at("/rows/0/id")
                .asText();
        String admin = sluice.adminToken();
        await().untilAsserted(() -> assertThat(rows(sluice.get("reports/schedules", admin), "period", "failure"))
                .containsExactly(year + " null"));

        MimeMessage sent = mail.getReceivedMessages()[0];
        BodyPart file = ((Multipart) sent.getContent()).getBodyPart(1);
        assertThat(sent.getSubject()).isEqualTo("Statement: optics, " + (year - 1));
        assertThat(file.getFileName()).endsWith("-12-31.csv");
        assertThat(new String(file.getInputStream().readAllBytes(), UTF_8)).contains("not an invoice");

        assertThat(sluice.run("report", "schedules", "send", id).ok()).contains("sent to dean@example.edu");
        assertThat(mail.getReceivedMessages()).hasSize(2);
        sluice.run("report", "schedules", "remove", id).ok();
        await().untilAsserted(() -> assertThat(rows(sluice.get("audit", admin), "action"))
                .contains("schedule-added", "schedule-triggered", "schedule-removed"));
    }
}
