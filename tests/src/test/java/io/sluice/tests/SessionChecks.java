package io.sluice.tests;

import static io.sluice.tests.Caller.CSRF;
import static io.sluice.tests.Product.fields;
import static io.sluice.tests.Product.rows;
import static io.sluice.tests.UniversityIT.HEADER;
import static io.sluice.tests.UniversityIT.SERVERS;
import static io.sluice.tests.UniversityIT.THIRTY_DAYS;
import static io.sluice.tests.UniversityIT.firstWords;
import static io.sluice.tests.UniversityIT.sluice;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.Cookie;
import com.microsoft.playwright.options.SameSiteAttribute;
import io.sluice.launcher.Http;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The dashboard's login, its cookie, and what the gateway serves for it. A part of {@link UniversityIT}. */
abstract class SessionChecks {
    private static final String DEEP_LINK = "/jobs/12?cluster=x&name=a%20b%26c";

    private static Chromium browser;
    private static Page firstPage;
    private static Caller admin;
    private static String password;

    @BeforeAll
    static void logInAsTheFirstAdmin() {
        browser = Chromium.start();
        firstPage = browser.open(sluice.address() + DEEP_LINK);
        Chromium.submitLogin(
                firstPage,
                "admin",
                Pattern.compile("admin / (\\w+)")
                        .matcher(firstWords)
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1));
        firstPage.fill("#password-new", "a lasting one");
        firstPage.fill("#password-confirm", "a lasting one");
        firstPage.press("#password-confirm", "Enter");
        firstPage.waitForURL(url -> url.startsWith(sluice.address() + "/"));
        admin = Caller.of(sluice, firstPage);
        password = sluice.json("users add visitor --slurm-user=bruno --account=genomics")
                .at("/rows/0/password")
                .asText();
    }

    @AfterAll
    static void close() {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void theLoginReturnsToTheDeepLinkWithACookieThatScriptsCannotRead() {
        Cookie cookie = Caller.sessionCookie(firstPage);

        assertThat(firstWords).contains("Open the dashboard at " + sluice.address());
        assertThat(firstPage.url()).isEqualTo(sluice.address() + DEEP_LINK);
        assertThat(cookie.name).isEqualTo("sluice-session-" + sluice.port());
        assertThat(cookie.httpOnly).isTrue();
        assertThat(cookie.sameSite).isEqualTo(SameSiteAttribute.LAX);
        assertThat(firstPage.evaluate("document.cookie").toString()).doesNotContain("sluice-");
    }

    @Test
    void anotherNameOfTheHostLeadsToTheOneAddressAndAPathNeverNamesAnotherHost() {
        String localhost = "http://localhost:" + sluice.port();
        Page page = browser.open(localhost + "//elsewhere.invalid/x");

        Chromium.submitLogin(page, "visitor", password);

        page.waitForURL(sluice.address() + "/elsewhere.invalid/x");
        page.close();
    }

    @Test
    void aLoginCannotBeFinishedInAnotherBrowser() {
        String login = header(new Caller(sluice, "a=b").get("/gpus"), "Location");
        Page page = browser.open(login);

        Chromium.submitLogin(page, "visitor", password);

        page.waitForURL(url -> url.startsWith(sluice.address() + "/auth/callback"));
        assertThat(login).contains("code_challenge_method=S256");
        assertThat(page.textContent("main")).contains("began in another browser");
        assertThat(page.context().cookies()).noneMatch(cookie -> cookie.name.contains("sluice-session"));
        Chromium.assertAccessible(page);
        page.evaluate("document.body.append(document.createElement('button'))");
        assertThatThrownBy(() -> Chromium.assertAccessible(page)).hasMessageContaining("button-name");
    }

    @Test
    void withoutASessionTheApiAnswers401AndPagesLeadToKeycloak() {
        int middle = admin.cookie().length() / 2;
        String tampered = admin.cookie().substring(0, middle)
                + (admin.cookie().charAt(middle) == 'A' ? 'B' : 'A')
                + admin.cookie().substring(middle + 1);

        for (String cookie : List.of("a=b", tampered, "sluice-session-" + sluice.port() + "=...")) {
            Caller stranger = new Caller(sluice, cookie);
            for (String resource : List.of("me", "runs", "events")) {
                HttpResponse<byte[]> reply = stranger.get("/api/v1/" + resource);
                assertThat(reply.statusCode()).as(resource).isEqualTo(401);
                assertThat(header(reply, "Content-Type")).startsWith("application/problem+json");
            }
            assertThat(header(stranger.get("/"), "Location")).contains("/protocol/openid-connect/auth?");
        }
        assertThat(admin.get("/api/v1/me", "Authorization", "Bearer forged").statusCode())
                .isEqualTo(401);
    }

    @Test
    void aChangeByCookieMustComeFromTheDashboard() {
        String otherPort = "http://127.0.0.1:" + (sluice.port() + 1);

        for (String path : List.of("/api/v1/dead-letters/none/replay", "/logout")) {
            assertThat(List.of(
                            admin.post(path),
                            admin.post(path, CSRF[0], CSRF[1], "Sec-Fetch-Site", "same-site"),
                            admin.post(path, CSRF[0], CSRF[1], "Origin", otherPort)))
                    .extracting(HttpResponse::statusCode)
                    .containsOnly(403);
        }
        assertThat(firstPage.evaluate("fetch('/api/v1/dead-letters/none/replay',"
                        + " {method: 'POST', headers: {'X-Sluice-Csrf': '1'}}).then(reply => reply.status)"))
                .isEqualTo(404);
    }

    @Test
    void answersSayWhatMayBeLoadedAndKept() throws IOException {
        HttpResponse<byte[]> page = admin.get("/violations");
        HttpResponse<byte[]> script = admin.get("/assets/app.js", "Accept-Encoding", "gzip");

        assertThat(header(page, "Content-Security-Policy")).startsWith("default-src 'none'; script-src 'self';");
        assertThat(header(page, "X-Content-Type-Options")).isEqualTo("nosniff");
        assertThat(header(script, "Cache-Control")).isEqualTo("no-cache");
        assertThat(header(script, "Content-Encoding")).isEqualTo("gzip");
        assertThat(admin.get("/q/swagger-ui/").statusCode()).isEqualTo(200);
        assertDownloads(admin);
    }

    @Test
    void aCookieSeesWhatItsTokenSees() throws IOException {
        Caller visitor = visitor();
        String token = Shell.run(Map.of(), password, sluice.command("token", "--user=visitor"))
                .ok()
                .strip();

        assertThat(visitor.json("usage?by=account,user")).isEqualTo(sluice.get("usage?by=account,user", token));
        assertThat(rows(visitor.json("usage?by=account"), "account")).containsExactly("astro", "genomics");
        assertThat(visitor.get("/api/v1/health").statusCode()).isEqualTo(403);
        JsonNode me = visitor.json("me");
        assertThat(me).isEqualTo(sluice.get("me", token));
        assertThat(fields(me, "login", "slurmUser", "accounts", "unmatched", "currency", "simulated"))
                .isEqualTo("visitor bruno genomics null EUR false");
        assertThat(me.path("clusters").toString()).contains("\"lab\"");
        assertThat(me.path("accountPage").asText()).endsWith("/account");
    }

    @Test
    void aLoginThatSeesNoRunsIsToldWhy() {
        JsonNode me = sluice.get("me", sluice.login("auditor --role=finance"));

        assertThat(fields(me, "roles", "slurmUser")).isEqualTo("finance null");
        assertThat(me.path("unmatched").asText()).contains("not matched to a Slurm user");
    }

    @Test
    void aStreamEndsWithItsTokenAndTheSessionGoesOn() throws Exception {
        setTokenLife("3");
        Caller visitor;
        try {
            visitor = visitor();
            visitor.events().end().get(20, SECONDS);
        } finally {
            setTokenLife("");
        }

        List<HttpResponse<byte[]>> replies = IntStream.range(0, 8)
                .parallel()
                .mapToObj(n -> visitor.get("/api/v1/me"))
                .toList();

        assertThat(replies).extracting(HttpResponse::statusCode).containsOnly(200);
        assertThat(replies.stream().map(reply -> header(reply, "Set-Cookie"))).allMatch(set -> set.contains("session"));
    }

    @Test
    void logoutEndsTheSessionInKeycloakToo() {
        Page page = browser.login(sluice, "visitor", password, "/");
        Caller copy = Caller.of(sluice, page);

        assertThat(
                        page.evaluate(
                                "fetch('/logout', {method: 'POST', headers: {'X-Sluice-Csrf': '1'}}).then(reply => reply.status)"))
                .isEqualTo(204);

        assertThat(copy.get("/api/v1/me").statusCode()).isEqualTo(401);
        assertThat(page.context().cookies()).noneMatch(cookie -> cookie.name.contains("sluice-session"));
        Page next = page.context().newPage();
        next.navigate(sluice.address());
        assertThat(next.isVisible("#password")).isTrue();
    }

    @Test
    void anImportByCookieIsAnnouncedWithoutItsData() throws IOException {
        assertAnnouncesAnImport(admin, "streamed");
    }

    @Test
    void healthShowsEveryGroupRunning() throws IOException {
        assertHealthy(admin);
    }

    static void assertDownloads(Caller admin) throws IOException {
        HttpResponse<byte[]> packed = admin.get("/api/v1/runs?cluster=lab", "Accept-Encoding", "gzip");

        assertThat(Http.JSON.readTree(new GZIPInputStream(new ByteArrayInputStream(packed.body()))))
                .isEqualTo(admin.json("runs?cluster=lab"));
        assertThat(packed.headers().allValues("Cache-Control")).containsExactly("no-store");
        assertThat(new String(
                        admin.get("/api/v1/reports/usage?cluster=iris&from=2025&to=2026")
                                .body(),
                        ISO_8859_1))
                .startsWith("%PDF");
    }

    /** The file is larger than any buffer on its way, and has one run. */
    static void assertAnnouncesAnImport(Caller admin, String cluster) throws IOException {
        Caller.Events events = admin.events();
        await().atMost(60, SECONDS).until(() -> events.lines().contains("data:alive"));
        byte[] file =
                (HEADER + ("1|" + cluster + "|p|a|u|" + THIRTY_DAYS + "|cpu=1|x\n").repeat(20_000)).getBytes(UTF_8);

        assertThat(admin.post(
                                "/api/v1/imports",
                                BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(file)),
                                CSRF)
                        .statusCode())
                .isEqualTo(202);

        await().atMost(60, SECONDS)
                .untilAsserted(() -> assertThat(events.lines())
                        .contains("data:runs", "data:usage", "data:charges", "data:gpus", "data:imports")
                        .allMatch(line -> line.matches("data:[a-z-]+")));
        assertThat(admin.json("runs?cluster=" + cluster).path("rows")).hasSize(1);
    }

    /** It expects a row for each group that a service's settings name. */
    static void assertHealthy(Caller admin) throws IOException {
        Pattern group = Pattern.compile("group\\.id=sluice-(\\w+)-(.+)");
        List<String> expected = new ArrayList<>();
        try (Stream<Path> services = Files.list(Product.ROOT.resolve("services"))) {
            for (Path settings : services.map(
                            service -> service.resolve("src/main/resources/META-INF/microprofile-config.properties"))
                    .filter(Files::exists)
                    .toList()) {
                group.matcher(Files.readString(settings))
                        .results()
                        .forEach(name -> expected.add(name.group(1) + " sluice." + name.group(2) + " running 1 0"));
            }
        }

        await().atMost(60, SECONDS)
                .untilAsserted(() -> assertThat(
                                rows(admin.json("health"), "service", "topic", "state", "members", "lagRecords"))
                        .containsExactlyInAnyOrderElementsOf(expected));
    }

    private static Caller visitor() {
        try (Page page = browser.login(sluice, "visitor", password, "/")) {
            return Caller.of(sluice, page);
        }
    }

    private static void setTokenLife(String seconds) throws IOException {
        String id = SERVERS.administer("GET", "clients?clientId=sluice-dashboard", null)
                .at("/0/id")
                .asText();
        SERVERS.administer("PUT", "clients/" + id, Map.of("attributes", Map.of("access.token.lifespan", seconds)));
    }

    private static String header(HttpResponse<?> reply, String name) {
        return reply.headers().firstValue(name).orElse("");
    }
}
