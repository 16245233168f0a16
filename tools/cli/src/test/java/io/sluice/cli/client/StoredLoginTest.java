package io.sluice.cli.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.launcher.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredLoginTest {
    @AutoClose
    private final ScriptedRealm realm;

    private final Environment environment;
    private final StoredLogin login;
    private final Path file;

    StoredLoginTest(@TempDir Path home) throws IOException {
        realm = new ScriptedRealm();
        environment = new Environment(Map.of("HOME", home.toString()), home.resolve("none"));
        login = new StoredLogin(environment, realm.issuer().server());
        login.keep(realm.issuer(), Http.JSON.createObjectNode().put("refresh_token", "first"));
        try (Stream<Path> files = Files.list(home.resolve(".config/sluice/logins"))) {
            file = files.findFirst().orElseThrow();
        }
    }

    @Test
    void eachRenewalKeepsTheNewTokenForTheUserAlone() throws IOException {
        realm.answers(200, "{'access_token': 'a', 'refresh_token': 'second'}");

        assertThat(login.token()).isEqualTo("a");
        assertThat(realm.requests).singleElement().asString().contains("refresh_token=first");
        assertThat(file).content().contains("second");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void anotherServerNeverGetsIt() throws IOException {
        try (ScriptedRealm other = new ScriptedRealm()) {
            assertThatThrownBy(new StoredLogin(environment, other.issuer().server())::token)
                    .hasMessageContaining("you are not logged in");
            assertThat(other.requests).isEmpty();
        }
    }

    @Test
    void onlyAnEndedOrDamagedLoginAsksForANewOne() throws IOException {
        realm.answers(503, "{}").refuses("invalid_grant");

        assertThatThrownBy(login::token).hasMessage("Keycloak did not renew your login: HTTP 503");
        assertThatThrownBy(login::token).hasMessageEndingWith("has ended; run 'sluice login'");
        Files.writeString(file, "{\"realm");
        assertThatThrownBy(login::token).hasMessageEndingWith("has ended; run 'sluice login'");
    }

    @Test
    void aLogoutThatIsNotHeardDeletesItAndSaysSo() {
        realm.answers(503, "{}");

        assertThatThrownBy(login::end).hasMessageContaining("deleted here, but not revoked");
        assertThat(file).doesNotExist();
    }
}
