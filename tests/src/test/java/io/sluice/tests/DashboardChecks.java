package io.sluice.tests;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.sluice.tests.Dashboard.button;
import static io.sluice.tests.Dashboard.link;
import static io.sluice.tests.DemoIT.sluice;
import static io.sluice.tests.DemoIT.welcome;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each role's main tasks on the demo, in Chromium and through Keycloak's form. No test may leave an error in the console. A part of {@link DemoIT}. */
abstract class DashboardChecks {
    private static final List<String> OF_A_USER = List.of(
            "Overview",
            "My page",
            "Nodes",
            "Fragmentation",
            "Queue",
            "Jobs",
            "Fairshare",
            "Storage",
            "Spend",
            "Rate cards",
            "Reports",
            "Violations");

    private static Chromium chromium;

    private Dashboard dashboard;

    @BeforeAll
    static void start() {
        chromium = Chromium.start();
    }

    @AfterAll
    static void stop() {
        if (chromium != null) {
            chromium.close();
        }
    }

    @AfterEach
    void theConsoleHasNoError() {
        dashboard.page().context().close();
        assertThat(chromium.takeErrors()).isEmpty();
    }

    @Test
    void everyPageOfAnAdminIsSoundInTheLightAndOnADarkPhone() {
        logIn("admin", "/");
        assertThat(dashboard.page().getByText("Simulated", new Page.GetByTextOptions().setExact(true)))
                .isVisible();
        assertThat(dashboard.card("GPUs now"))
                .containsText(Pattern.compile("busy.*held but idle.*free.*stranded.*down"));
        assertThat(dashboard.rows("How fresh the data is")).containsText(new String[] {"researchLive", "teachingLive"});
        for (String entry : dashboard.menu()) {
            dashboard.open(entry);
            dashboard.assertSound();
            dashboard.page().emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
            dashboard.page().setViewportSize(390, 844);
            dashboard.assertSound();
            dashboard.page().emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.LIGHT));
            dashboard.page().setViewportSize(1440, 900);
        }
    }

    @Test
    void anAdminGoesFromTheMapToTheJobThatStrandsGpusAndToTheRemedy() throws IOException {
        logIn("admin", "/nodes?cluster=research&only=stranded&name=ampere03");
        dashboard.page().getByRole(AriaRole.APPLICATION).press("ArrowRight");
        assertThat(dashboard.card("research")).containsText("ampere03 1 busy, 3 stranded");
        dashboard.page().keyboard().press("Enter");
        assertThat(dashboard.answer()).containsText("3 stranded. No memory is left");
        assertThat(dashboard.card("GPU utilisation").locator("canvas")).isVisible();
        assertThat(dashboard.rows("Each GPU")).hasCount(4);
        assertThat(dashboard.rows("Jobs on it")).hasCount(1);
        dashboard.assertSound();

        dashboard.follow(dashboard.rows("Jobs on it").getByRole(AriaRole.LINK));
        assertThat(dashboard.answer()).containsText(Pattern.compile("It has run for .* on 1 GPU, \\d+% busy"));
        assertThat(dashboard.card("Advice and charge")).containsText(Pattern.compile("an hour × \\d+ s = .* EUR"));
        assertThat(dashboard.card("GPU memory").locator("canvas")).isVisible();
        dashboard.assertSound();

        dashboard.open("Fragmentation");
        dashboard.button("Compare remedies").click();
        assertThat(dashboard.rows("Remedies compared").first()).containsText("as today");
        assertThat(dashboard.download(dashboard
                        .card("Advisor")
                        .getByText(Pattern.compile("^Download"))
                        .first()))
                .isNotEmptyFile();
        dashboard.assertSound();
    }

    @Test
    void anAdminHandlesAlertsViolationsAndPlans() {
        logIn("admin", "/alerts?kind=stranded-gpus");
        Locator alert = dashboard.row("Alerts", "ampere03");
        button(alert, "Acknowledge").click();
        assertThat(alert).containsText("Acknowledged by admin");
        dashboard.answerDialog(alert, "Silence", "Reason", "<b>new memory</b>");
        assertThat(alert).containsText("Silenced");
        button(dashboard.row("Silences", "<b>new memory</b>"), "End").click();
        assertThat(alert).containsText("Acknowledged by admin");
        assertThat(dashboard.rows("Chat messages").first()).containsText("hpc-chat");

        dashboard.open("Violations");
        dashboard.filter("Rule", "gpu-hot");
        dashboard.answerDialog(dashboard.row("Open now", "hopper01"), "Exempt", "Reason", "a fan is ordered");
        assertThat(dashboard.answer()).containsText("No violation is open");
        dashboard.open("Rules");
        assertThat(dashboard.row("Exemptions", "a fan is ordered")).containsText("place hopper01");
        dashboard.choose("Rule to replay", "low-cpu-use");
        dashboard.page().locator("textarea").fill("below-percent: 90");
        dashboard.button("Replay").click();
        assertThat(dashboard.rows("Whom it would flag").first()).containsText("sim-");

        dashboard.open("Plans");
        dashboard.follow(dashboard.row("The latest plans", "Account sync").getByRole(AriaRole.LINK));
        assertThat(dashboard.rows("The commands that it runs").first()).containsText("sacctmgr");
        dashboard.answerDialog(dashboard.page().locator("main"), "Approve");
        assertThat(dashboard.card("Details")).containsText("Applied");
        dashboard.open("Audit log");
        dashboard.filter("Who", "admin");
        assertThat(dashboard.card("Who changed what")).containsText("a fan is ordered");

        dashboard.open("Fairshare");
        dashboard.filter("User", "sim-student");
        assertThat(dashboard.card("Why")).containsText("sim-student in vision has the factor");
        dashboard.field("Account, or account/user").fill("computing");
        dashboard.field("Had these shares").fill("5000");
        dashboard.button("Work it out").click();
        assertThat(dashboard.card("Ranks before and after"))
                .containsText(Pattern.compile("[1-9]\\d* associations rise"));
    }

    @Test
    void financeIssuesAMonthAndKeepsBudgetsAndRates() throws IOException {
        logIn("finance", "/?period=last-month");
        assertThat(dashboard.menu())
                .containsExactly("Storage", "Spend", "Budgets", "Invoices", "Rate cards", "Reports", "Audit log");
        JsonNode closing = sluice.json("periods").at("/rows/0");
        String month = closing.path("period").asText();
        JsonNode charges = sluice.json(
                "charges --from=" + month + " --to=" + YearMonth.parse(month).plusMonths(1));
        assertThat(dashboard.answer()).hasText(euros(charges.at("/total/cost")) + " last month, before VAT.");
        walkTheMenu();

        dashboard.open("Invoices");
        dashboard.answerDialog(dashboard.card("Months"), "Mark as reviewed");
        dashboard.answerDialog(dashboard.card("Months"), "Issue");
        assertThat(dashboard.answer()).containsText("is closed: 3 invoices for " + euros(closing.path("gross")));
        dashboard.follow(dashboard.row("Invoices and credit notes", "Acme").getByRole(AriaRole.LINK));
        dashboard.follow(link(dashboard.card("Lines"), "Show runs"));
        assertThat(dashboard.rows("Runs of line 1").first()).containsText("an hour ×");
        assertIsPdf(dashboard.download(dashboard.button("Download PDF")));
        dashboard.assertSound();

        dashboard.open("Budgets");
        assertThat(dashboard.row("Budgets", "grant-fusion")).containsText("Runs out on");
        dashboard.answerDialog(
                dashboard.page().locator("main"),
                "Add budget",
                "Account, with all below it",
                "climate",
                "Amount",
                "1234567.89");
        dashboard.answerDialog(dashboard.row("Budgets", "€1,234,567.89"), "Change", "Amount", "0.01");
        assertThat(dashboard.row("Budgets", "climate")).containsText(Pattern.compile("EUR€0\\.01"));

        dashboard.open("Rate cards");
        dashboard.field("The card, as YAML").fill("price-per-unit: 0.123");
        dashboard.button("Preview").click();
        dashboard.answerDialog(dashboard.page().locator("main"), "Add this card", "First day", "2090-01-01");
        assertThat(dashboard.row("Cards", "1 Jan 2090")).containsText("0.123");
    }

    @Test
    void aProfessorSeesTheGroupAndTakesItsReport() throws IOException {
        logIn("professor", "/");
        assertThat(dashboard.card("My group in the last 30 days")).containsText("sim-student");
        assertThat(dashboard.card("My group's budgets")).containsText("vision");
        assertThat(dashboard.menu()).containsAll(OF_A_USER).contains("Budgets").hasSize(OF_A_USER.size() + 1);
        dashboard.assertSound();
        walkTheMenu();

        dashboard.open("Spend");
        assertThat(Files.readString(dashboard.download(dashboard.button("Export By user as CSV"))))
                .contains("\"sim-student\"")
                .doesNotContain("sim-physics");
        dashboard.open("Reports");
        dashboard.filter("Account", "vision");
        assertIsPdf(dashboard.download(dashboard.button("Download the usage as PDF")));
    }

    @Test
    void aStudentLearnsWhyAJobWaitsAndSeesOnlyTheirOwn() throws IOException {
        logIn("student", "/");
        assertThat(dashboard.answer())
                .containsText(Pattern.compile(
                        "You have [1-9]\\d* jobs? running and [1-9]\\d* waiting. \\d+ violations are open"));
        assertThat(dashboard.page().locator(".stats")).containsText(Pattern.compile("Grade[A-D]"));
        assertThat(dashboard.card("Budgets that my jobs count towards")).containsText(Pattern.compile("vision\\d+%"));
        assertThat(dashboard.card("Budgets that my jobs count towards"))
                .not()
                .containsText(Pattern.compile("€|grant-"));
        assertThat(dashboard.card("Violations")).containsText("Idle GPU");
        assertThat(dashboard.card("Storage")).containsText("home");
        dashboard.assertSound();
        dashboard.follow(
                dashboard.card("Why I wait").getByRole(AriaRole.LISTITEM).getByRole(AriaRole.LINK));
        assertThat(dashboard.answer()).containsText("It waits: ");
        assertThat(dashboard.card("Priority")).containsText("From fairshare");
        dashboard.assertSound();
        assertThat(dashboard.menu()).isEqualTo(OF_A_USER);
        walkTheMenu();

        dashboard.open("Jobs");
        dashboard.choose("State", "COMPLETED");
        dashboard.choose("Period", "last-month");
        String answer = dashboard.answer().textContent();
        dashboard.page().reload();
        assertThat(dashboard.answer()).hasText(answer);
        List<String> lines = Files.readAllLines(dashboard.download(dashboard.button("Export Runs as CSV")));
        assertThat(lines.subList(1, lines.size()))
                .as("all pages")
                .hasSizeGreaterThan(50)
                .hasSize(Integer.parseInt(answer.replaceAll("\\D", "")))
                .allMatch(line -> line.contains("\"COMPLETED\",\"sim-student\""));

        dashboard.page().navigate(sluice.address() + "/invoices");
        assertThat(dashboard.answer()).hasText("This page is for another role.");
        dashboard.button("Log out").click();
        assertThat(dashboard.page().locator("#username")).isVisible();
    }

    @Test
    void aPageSaysWhenItsFiguresCannotBeRenewed() {
        logIn("student", "/queue?user=sim-student");
        dashboard.page().route("**/api/v1/queue*", Route::abort);
        assertThat(dashboard.card("Running")).containsText("Sluice does not answer. These are the last figures.");
        assertThat(dashboard.card("Running")).containsText("sim-student");
        dashboard.page().unrouteAll();
        assertThat(dashboard.page().getByRole(AriaRole.ALERT)).hasCount(0);

        dashboard.page().context().clearCookies();
        assertThat(dashboard.page().locator("main")).containsText("Your login has ended");
        dashboard.page().close();
        assertThat(chromium.takeErrors()).allMatch(error -> error.contains("Failed to load resource"));
    }

    private void logIn(String login, String path) {
        MatchResult line = Pattern.compile("(?m)^ +" + login + " +(\\S+)$")
                .matcher(welcome)
                .results()
                .findFirst()
                .orElseThrow();
        dashboard = new Dashboard(chromium.login(sluice, login, line.group(1), path));
        dashboard.settle();
    }

    /** Axe judges these pages as an admin's. */
    private void walkTheMenu() {
        for (String entry : dashboard.menu()) {
            dashboard.open(entry);
            dashboard.assertLoaded();
        }
    }

    private static String euros(JsonNode amount) {
        return String.format(Locale.ROOT, "€%,.2f", amount.decimalValue());
    }

    private static void assertIsPdf(Path file) throws IOException {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).startsWith("%PDF-");
    }
}
