package io.sluice.tests;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An installation with no cluster, from its admin's first login to the first file. */
class FirstVisitIT {
    private static final String SCRIPT = "<script>document.title='run'</script><img src=x>";

    @Test
    void theAdminIsToldWhatToDoAndWhatUsersWroteStaysText(@TempDir Path folder) throws IOException {
        Product sluice = Product.in(folder.resolve("data"));
        try (Chromium chromium = Chromium.start()) {
            sluice.up(Files.writeString(folder.resolve("site.yaml"), "clusters: [{name: lab}]\n"));
            Dashboard dashboard = sluice.dashboard(chromium, "head --role=admin", "/");
            assertThat(dashboard.answer()).containsText("knows no cluster yet");
            for (String entry : dashboard.menu()) {
                dashboard.open(entry);
                dashboard.assertSound();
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
        } finally {
            sluice.run("down");
        }
    }
}
