package io.sluice.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.deque.html.axecore.results.AxeResults;
import com.deque.html.axecore.results.CheckedNode;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The system's Chromium, headless. Like Playwright, it is for one thread. */
final class Chromium implements AutoCloseable {
    private static final List<String> QUIET = List.of(
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-quic",
            "--no-first-run");

    private final Playwright playwright;
    private final Browser browser;
    private final List<String> errors = new ArrayList<>();

    private Chromium(Path program) {
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(program)
                        .setArgs(QUIET));
    }

    /** Skips the test where there is none, unless SLUICE_LAB=1 asks for all tests. */
    static Chromium start() {
        Optional<Path> program = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, "chromium"))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(program.isPresent() || "1".equals(System.getenv("SLUICE_LAB")), "no chromium is on the PATH");
        return new Chromium(program.orElseThrow(() -> new AssertionError("SLUICE_LAB=1 needs chromium on the PATH")));
    }

    /** The page at the path, after Keycloak's form, in a context of its own. */
    Page login(Product sluice, String login, String password, String path) {
        Page page = open(sluice.address() + path);
        submitLogin(page, login, password);
        page.waitForURL(url -> !url.contains("/realms/"));
        return page;
    }

    /** In a context with no cookies. */
    Page open(String address) {
        Page page = browser.newContext(new Browser.NewContextOptions()
                        .setViewportSize(1440, 900)
                        .setIgnoreHTTPSErrors(true))
                .newPage();
        page.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                note(page, message.text() + " at " + message.location());
            }
        });
        page.onPageError(error -> note(page, error));
        page.navigate(address);
        return page;
    }

    static void submitLogin(Page page, String login, String password) {
        page.fill("#username", login);
        page.fill("#password", password);
        page.click("#kc-login");
    }

    /** What the console has shown as errors, and what scripts have thrown, on any page since the last call. */
    List<String> takeErrors() {
        List<String> taken = List.copyOf(errors);
        errors.clear();
        return taken;
    }

    /** Fails on what axe rates serious or critical. The page's content security policy stays on. */
    static void assertAccessible(Page page) {
        // The usual mode opens a second page, to join the results of frames.
        AxeResults results = new AxeBuilder(page).setLegacyMode(true).analyze();

        assertThat(results.isErrored()).as(results.getErrorMessage()).isFalse();
        assertThat(results.getViolations().stream()
                        .filter(rule -> Set.of("serious", "critical").contains(rule.getImpact()))
                        .map(rule -> rule.getId() + ": " + rule.getHelp() + " "
                                + rule.getNodes().stream()
                                        .limit(3)
                                        .map(CheckedNode::getHtml)
                                        .toList()))
                .as(page.url())
                .isEmpty();
    }

    @Override
    public void close() {
        playwright.close();
    }

    /** Keycloak's pages are not ours to mend. */
    private void note(Page page, String error) {
        if (!page.url().contains("/realms/")) {
            errors.add(page.url() + ": " + error);
        }
    }
}
