package io.sluice.tests;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import io.sluice.contracts.Certificates;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.net.ssl.HttpsURLConnection;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A new installation as other hosts reach it, by HTTPS with its own certificate: the admin's first visit, and then a user's login. */
class OutsideIT {
    private static final String SCRIPT = "<script>document.title='run'</script><img src=x>";

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    static Path folder;

    static Chromium chromium;
    static Product sluice;
    private static String outside;

    @BeforeAll
    static void start() throws IOException {
        chromium = Chromium.start();
        sluice = Product.in(folder.resolve("data"));
        outside = "https://localhost:" + Product.freePorts();
        sluice.up(Files.writeString(
                folder.resolve("site.yaml"),
                "clusters: [{name: lab}]\noutside: {url: '" + outside + "', listen: 127.0.0.1}\n"));
    }

    @AfterAll
    static void stop() {
        if (chromium != null) {
            chromium.close();
            sluice.run("down");
        }
    }

    /** It needs the jobs of the first visit. */
    @Nested
    class Logins extends LoginChecks {}

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/q/metrics",
                "//q/metrics",
                "/./q/metrics",
                "/%71/metrics",
                "/%2e/q/health",
                "/q/%6detrics",
                "/x/../q/metrics",
                "//internal/runs",
                "//realms/master"
            })
    void whatIsForLoopbackIsNotPassedOnHoweverItIsSpelt(String path) throws IOException {
        HttpsURLConnection request =
                (HttpsURLConnection) URI.create(outside + path).toURL().openConnection();
        request.setSSLSocketFactory(Certificates.trusting(sluice.data().resolve("secrets/localhost.crt")));
        request.setInstanceFollowRedirects(false);

        assertThat(request.getResponseCode()).isEqualTo(404);
    }

    @Test
    void theAdminIsToldWhatToDoAndWhatUsersWroteStaysText() throws IOException {
        Dashboard dashboard = sluice.dashboard(chromium, "head --role=admin", "/");
        assertThat(dashboard.answer()).containsText("knows no cluster yet");
        assertThat(dashboard.page()).hasURL(outside + "/");
        dashboard.assertSound();
        for (String entry : dashboard.menu()) {
            dashboard.open(entry);
            dashboard.assertLoaded();
        }
        assertThat(chromium.takeErrors())
                .as("the API's word for no nodes yet")
                .allMatch(error -> error.contains("404"));

        dashboard.open("Overview");
        dashboard.follow(Dashboard.link(dashboard.page().locator("main"), "Import the files"));
        String run = "|lab|batch|physics|ana|" + UniversityIT.THIRTY_DAYS + "|cpu=1,mem=1G,node=1|";
        dashboard
                .field("File to import")
                .setInputFiles(Files.writeString(
                        folder.resolve("jobs.txt"),
                        UniversityIT.HEADER + 1 + run + SCRIPT + "\n" + 2 + run + "=1+1\n" + 3
                                + run.replace("2025-04-16", "soon") + "c\n"));
        dashboard.button("Import").click();
        assertThat(dashboard.answer()).hasText("jobs.txt is imported, but for 1 line.");
        assertThat(dashboard.rows("Rejected lines")).containsText("soon");

        dashboard.open("Jobs");
        assertThat(Files.readString(dashboard.download(dashboard.button("Export Runs as CSV"))))
                .contains("\"2\",\"'=1+1\"", "\"1\",\"" + SCRIPT + "\"");
        dashboard.filter("Job id or name", "<script>");
        assertThat(dashboard.rows("Runs")).containsText(SCRIPT);
        dashboard.follow(dashboard.rows("Runs").getByRole(AriaRole.LINK));
        assertThat(dashboard.card("Run")).containsText(SCRIPT);
        assertThat(dashboard.page().locator("main :is(script, img)")).hasCount(0);
        assertThat(dashboard.page()).hasTitle("Job 1 · Sluice");
        assertThat(chromium.takeErrors()).isEmpty();
    }
}
