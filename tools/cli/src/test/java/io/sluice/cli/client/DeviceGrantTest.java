package io.sluice.cli.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeviceGrantTest {
    @AutoClose
    private final ScriptedRealm realm;

    private final List<Long> pauses = new ArrayList<>();

    DeviceGrantTest() throws IOException {
        realm = new ScriptedRealm();
    }

    @Test
    void itSlowsDownWhenToldAndWaitsOutAnOutage() throws Exception {
        realm.answers(200, "{'device_code': 'd', 'expires_in': 600, 'interval': 2}")
                .refuses("authorization_pending")
                .refuses("slow_down")
                .refuses("authorization_pending")
                .answers(502, "{}")
                .answers(200, "{'refresh_token': 'lasting'}");

        assertThat(logIn().path("refresh_token").asText()).isEqualTo("lasting");
        assertThat(pauses).containsExactly(2L, 2L, 7L, 7L, 14L);
    }

    @Test
    void itGivesUpWhenTheCodesLifeIsOver() {
        realm.answers(200, "{'expires_in': 12}")
                .refuses("authorization_pending")
                .refuses("authorization_pending");

        assertThatThrownBy(this::logIn).hasMessageContaining("has expired");
        assertThat(pauses).containsExactly(5L, 5L);
    }

    @ParameterizedTest
    @CsvSource({"access_denied,was denied", "expired_token,has expired", "invalid_grant,refused the login"})
    void anyOtherErrorEndsIt(String error, String words) {
        realm.answers(200, "{'expires_in': 600}").refuses(error);

        assertThatThrownBy(this::logIn).hasMessageContaining(words);
        assertThat(pauses).hasSize(1);
    }

    @Test
    void noLoginCrossesANetworkUnencrypted() {
        realm.answers(200, "{'realm': 'http://keycloak.invalid/realms/r'}");

        assertThatThrownBy(() -> Issuer.of(realm.issuer().server(), true)).hasMessageContaining("needs HTTPS");
        assertThatThrownBy(() -> Issuer.of(new Server(URI.create("http://127.0.0.1:1"), null), false))
                .hasMessageContaining("needs HTTPS");
    }

    private JsonNode logIn() throws IOException, InterruptedException {
        return DeviceGrant.begin(realm.issuer()).await(pauses::add);
    }
}
