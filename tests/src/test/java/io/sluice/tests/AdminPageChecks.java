package io.sluice.tests;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.sluice.tests.UniversityIT.mail;
import static io.sluice.tests.UniversityIT.sluice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** An admin's tasks that the demo has no dead letter and no mail server for. A part of {@link UniversityIT}. */
abstract class AdminPageChecks {
    private static Chromium chromium;
    private static Dashboard dashboard;

    @BeforeAll
    static void logIn() {
        chromium = Chromium.start();
        dashboard = sluice.dashboard(chromium, "steward --role=admin", "/health");
    }

    @AfterAll
    static void close() {
        if (chromium != null) {
            chromium.close();
        }
    }

    @AfterEach
    void theConsoleHasNoError() {
        assertThat(chromium.takeErrors()).isEmpty();
    }

    /** It is the one of {@link FaultsChecks}, which fails again. */
    @Test
    void aDeadLetterIsReplayed() {
        List<String> before = deadLetters();
        dashboard.open("Dead letters");
        dashboard.assertSound();

        Dashboard.button(dashboard.row("Records set aside", "not a record of type"), "Replay")
                .click();

        assertThat(dashboard.page().locator(".toast")).hasText("The record is replayed");
        await().untilAsserted(
                        () -> assertThat(deadLetters()).hasSameSizeAs(before).isNotEqualTo(before));
    }

    @Test
    void aReportIsScheduledSentAndUnscheduled() {
        dashboard.open("Reports");
        dashboard.answerDialog(
                dashboard.card("Mailed on a schedule"),
                "Add schedule",
                "Account",
                "optics",
                "To these addresses, with commas between",
                "provost@example.edu");
        Locator schedule = dashboard.row("Mailed on a schedule", "provost@example.edu");

        dashboard.answerDialog(schedule, "Send now");

        assertThat(mail.getReceivedMessagesForDomain("provost@example.edu")).hasSize(1);
        dashboard.assertSound();
        dashboard.answerDialog(schedule, "Remove");
        assertThat(dashboard.card("Mailed on a schedule")).containsText("No report is mailed.");
    }

    private static List<String> deadLetters() {
        return Product.rows(sluice.get("dead-letters", sluice.adminToken()), "id");
    }
}
