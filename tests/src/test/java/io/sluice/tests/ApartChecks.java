package io.sluice.tests;

import static io.sluice.tests.Product.fields;
import static io.sluice.tests.UniversityIT.HEADER;
import static io.sluice.tests.UniversityIT.THIRTY_DAYS;
import static io.sluice.tests.UniversityIT.importText;
import static io.sluice.tests.UniversityIT.site;
import static io.sluice.tests.UniversityIT.sluice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Each service in its own JVM. It restarts Sluice, so it runs last. A part of {@link UniversityIT}. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class ApartChecks {
    @Test
    @Order(1)
    void theServicesRunAloneAndFollowANewRateCard() throws IOException {
        List<String> queries = List.of(
                "usage --by=account,month",
                "fairshare",
                "gpus",
                "scatter",
                "stranded --by=node,user",
                "violations --cluster=rules",
                "violations --cluster=jobs",
                "policy exemptions --all",
                "policy test long-time-limit --set=used-below-percent=50",
                "jobs --cluster=lab",
                "report usage --cluster=iris --from=2025 --to=2026",
                "alerts",
                "storage --owner=others",
                "agents",
                "telemetry job 900 --cluster=iris",
                "audit",
                "service-accounts",
                "users");
        List<JsonNode> together = queries.stream().map(sluice::json).toList();
        String export = sluice.run("export", "runs", "--cluster=lab").ok();
        JsonNode paths =
                sluice.call("GET", "/q/openapi?format=json", null).body().path("paths");
        sluice.run("down").ok();

        sluice.up(site(yaml -> yaml.replace("cpu: 0.57, mem-gib: 1/1.75", "cpu: 1/3")), "--split");

        assertThat(sluice.run("export", "runs", "--cluster=lab").ok()).isEqualTo(export);
        assertThat(sluice.processes()).hasSize(11);
        // Old days of storage are thinned at each start.
        String admin = sluice.adminToken();
        await().until(() ->
                sluice.get("storage/history?owner=Optics", admin).path("rows").size() == 1);
        assertThat(Product.rows(
                        sluice.get("storage/period?account=optics", admin),
                        "days",
                        "meanBytes",
                        "peakBytes",
                        "lastBytes"))
                .containsExactly("2 3072 4096 2048");
        assertThat(queries.stream().map(sluice::json).toList()).isEqualTo(together);
        assertThat(MetricsChecks.scrape(admin)).containsEntry("sluice_source_up{resource=\"gpus\",}", 1.0);
        assertThat(sluice.json("advise --cluster=mix --out=" + UniversityIT.folder)
                        .path("rows"))
                .isNotEmpty();
        assertThat(fields(sluice.json("charges --cluster=aion --from=2025").path("total"), "serviceUnits", "cost"))
                .isEqualTo("61440 1843.20");
        importText(HEADER + "1|apart|p|a|u|" + THIRTY_DAYS + "|cpu=1|x\n").ok();
        assertThat(sluice.json("usage --cluster=apart").at("/total/runs").asInt())
                .isOne();
        assertThat(sluice.post(
                                "ingest/samples",
                                sluice.json("agents add n --cluster=iris")
                                        .at("/rows/0/credential")
                                        .asText(),
                                "{\"node\": \"n\", \"samples\": []}")
                        .status())
                .isEqualTo(200);
        assertThat(sluice.call("GET", "/q/openapi?format=json", null).body().path("paths"))
                .isEqualTo(paths);
        assertThat(new Product(sluice.data(), sluice.port() + 6, Map.of())
                        .call("GET", "/api/v1/usage", null)
                        .status())
                .as("called directly")
                .isEqualTo(401);
    }

    @Test
    @Order(2)
    void theDashboardsCookieReachesThemAll() throws IOException {
        assertThat(sluice.processes()).containsKey("gateway");
        String password = sluice.json("users add warden --role=admin")
                .at("/rows/0/password")
                .asText();
        Caller admin;
        try (Chromium browser = Chromium.start()) {
            admin = Caller.of(sluice, browser.login(sluice, "warden", password, "/"));
        }

        SessionChecks.assertDownloads(admin);
        SessionChecks.assertAnnouncesAnImport(admin, "streamed-apart");
        SessionChecks.assertHealthy(admin);
    }
}
