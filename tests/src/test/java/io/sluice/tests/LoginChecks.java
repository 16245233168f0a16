package io.sluice.tests;

import static io.sluice.tests.OutsideIT.folder;
import static io.sluice.tests.OutsideIT.sluice;
import static io.sluice.tests.Product.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The command as it is installed on a login node. A part of {@link OutsideIT}. */
abstract class LoginChecks {
    private static final Pattern INVITATION = Pattern.compile("(?s).*(http\\S+).*the code (\\S+) within.*");

    /** Somebody with a home folder and the installed command. */
    private record Person(Path home) {
        static Person named(String name) throws IOException {
            return new Person(Files.createDirectory(folder.resolve(name)));
        }

        Map<String, String> environment() {
            return Map.of("HOME", home.toString(), "XDG_CONFIG_HOME", "", "SLUICE_DATA", "");
        }

        List<String> command(String words) {
            return List.of((folder.resolve("client/sluice") + " " + words).split(" "));
        }

        Shell.Result run(String words) {
            return Shell.run(environment(), "", command(words));
        }

        Process beginLogin() throws IOException {
            ProcessBuilder login = new ProcessBuilder(command("login"))
                    .redirectErrorStream(true)
                    .redirectOutput(home.resolve("screen").toFile());
            login.environment().putAll(environment());
            return login.start();
        }

        String screen() throws IOException {
            return Files.readString(home.resolve("screen"));
        }

        void decide(String password, String button) {
            Matcher invitation = await().until(() -> INVITATION.matcher(screen()), Matcher::matches);
            Page page = OutsideIT.chromium.open(invitation.group(1));
            page.fill("[name=device_user_code]", invitation.group(2));
            page.press("[name=device_user_code]", "Enter");
            Chromium.submitLogin(page, "traveller", password);
            page.click("[name=" + button + "]");
            page.waitForURL("**/device/status*");
            page.close();
        }

        Path storedLogin() throws IOException {
            try (Stream<Path> files = Files.list(home.resolve(".config/sluice/logins"))) {
                return files.findFirst().orElseThrow();
            }
        }
    }

    /** One story, whose logins wait for Keycloak's five seconds side by side. */
    @Test
    void aLoginByCodeLastsUntilItIsEndedOrRemoved() throws Exception {
        sluice.run("client-setup", folder.resolve("client").toString()).ok();
        String admin = sluice.adminToken();
        String password = sluice.post("users/traveller", admin, "{\"roles\": [\"user\"], \"slurmUser\": \"ana\"}")
                .body()
                .path("password")
                .asText();
        Person first = Person.named("first");
        Person second = Person.named("second");
        Person wary = Person.named("wary");
        List<Process> logins = List.of(first.beginLogin(), second.beginLogin(), wary.beginLogin());
        try {
            first.decide(password, "accept");
            second.decide(password, "accept");
            wary.decide(password, "cancel");
            for (Process login : logins) {
                assertThat(login.waitFor(1, TimeUnit.MINUTES)).isTrue();
            }
        } finally {
            logins.forEach(Process::destroy);
        }

        assertThat(first.screen()).endsWith(" as traveller.\n");
        assertThat(wary.screen()).endsWith("sluice: the login was denied in the browser\n");
        assertThat(logins).extracting(Process::exitValue).containsExactly(0, 0, 1);
        assertThat(wary.run("jobs").err()).contains("you are not logged in").endsWith("run 'sluice login'\n");
        assertThat(rows(Http.JSON.readTree(first.run("jobs --format=json").ok()), "user"))
                .containsOnly("ana");
        assertThat(Shell.run(
                                Map.of(
                                        "SLUICE_URL",
                                        sluice.address(),
                                        "HOME",
                                        wary.home().toString()),
                                "",
                                wary.command("login"))
                        .err())
                .as("at a port that anybody could hold")
                .contains("needs HTTPS");

        Path stored = first.storedLogin();
        byte[] stolen = Files.readAllBytes(stored);
        first.run("logout").ok();
        assertThat(stored).doesNotExist();
        Files.write(stored, stolen);
        assertThat(first.run("token").err()).endsWith("has ended; run 'sluice login'\n");

        sluice.post("users/traveller/revoke", admin, "{\"slurmUser\": \"ana\"}");
        String narrowed = second.run("token").ok().strip();
        assertThat(sluice.call("GET", "/api/v1/runs", narrowed).status()).isEqualTo(403);
        sluice.call("DELETE", "/api/v1/users/traveller", admin);
        assertThat(second.run("jobs").err()).endsWith("has ended; run 'sluice login'\n");
    }
}
