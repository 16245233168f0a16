package io.sluice.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.nio.file.Path;
import java.util.List;

/** The dashboard in a browser, used by the words and roles that a person or a screen reader finds. */
record Dashboard(Page page) {
    private static final int PATIENCE_MS = 90_000;

    /** Some queries begin only when another has been answered, and a chart is drawn a frame after its figures. */
    private static final String SETTLED = """
            async () => {
              const began = performance.now();
              const isBusy = () => !document.querySelector('h1') || document.querySelector('[aria-busy=true]');
              let since = performance.now();
              for (let calm = 0; calm < 4; calm++) {
                await new Promise(requestAnimationFrame);
                if (isBusy()) [calm, since] = [-1, Infinity];
                else since = Math.min(since, performance.now());
                if (performance.now() > began + %d) throw new Error('the page still loads');
              }
              return since;
            }""".formatted(PATIENCE_MS);

    Dashboard {
        page.setDefaultTimeout(PATIENCE_MS);
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MS);
    }

    /** Waits until nothing on the page is loading. Returns since when that is so, in milliseconds from the document's request. */
    double settle() {
        page.locator("h1").waitFor();
        return ((Number) page.evaluate(SETTLED)).doubleValue();
    }

    /** It tells of no failure, and is no wider than the window. */
    void assertLoaded() {
        settle();
        assertThat(page.getByRole(AriaRole.ALERT).allTextContents())
                .as(page.url())
                .isEmpty();
        assertThat(answer().textContent())
                .as(page.url())
                .isNotBlank()
                .doesNotContain("undefined", "null", "NaN", "could not be loaded");
        assertThat(page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .as("%s fits", page.url())
                .isEqualTo(true);
    }

    /** And axe finds nothing serious. */
    void assertSound() {
        assertLoaded();
        Chromium.assertAccessible(page);
    }

    List<String> menu() {
        settle();
        return page.getByRole(AriaRole.NAVIGATION).getByRole(AriaRole.LINK).allTextContents();
    }

    void open(String entryOfMenu) {
        follow(link(page.getByRole(AriaRole.NAVIGATION), entryOfMenu));
    }

    void follow(Locator link) {
        link.first().click();
        settle();
    }

    /** The sentence at the top of the page. */
    Locator answer() {
        return page.locator(".answer");
    }

    Locator card(String title) {
        return page.getByRole(
                AriaRole.REGION, new Page.GetByRoleOptions().setName(title).setExact(true));
    }

    Locator rows(String card) {
        return card(card).locator("tbody tr");
    }

    Locator row(String card, String text) {
        return rows(card).filter(new Locator.FilterOptions().setHasText(text)).first();
    }

    Locator field(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true))
                .and(page.locator("input, select, textarea"))
                .last();
    }

    void filter(String label, String text) {
        field(label).fill(text);
        field(label).press("Enter");
        settle();
    }

    void choose(String label, String option) {
        field(label).selectOption(option);
        settle();
    }

    Locator button(String name) {
        return button(page.locator("body"), name);
    }

    /** Opens a button's dialog, fills in each label's text, and confirms. */
    void answerDialog(Locator within, String name, String... labelsAndTexts) {
        button(within, name).click();
        Locator dialog = page.getByRole(AriaRole.DIALOG);
        dialog.waitFor();
        Chromium.assertAccessible(page);
        for (int i = 0; i < labelsAndTexts.length; i += 2) {
            field(labelsAndTexts[i]).fill(labelsAndTexts[i + 1]);
        }
        button(dialog, name).click();
        PlaywrightAssertions.assertThat(dialog).hasCount(0);
    }

    Path download(Locator button) {
        Download download = page.waitForDownload(button::click);
        return download.path();
    }

    static Locator button(Locator within, String name) {
        return within.getByRole(
                        AriaRole.BUTTON,
                        new Locator.GetByRoleOptions().setName(name).setExact(true))
                .first();
    }

    static Locator link(Locator within, String name) {
        return within.getByRole(
                AriaRole.LINK, new Locator.GetByRoleOptions().setName(name).setExact(true));
    }
}
