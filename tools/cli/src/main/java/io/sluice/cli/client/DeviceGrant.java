package io.sluice.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.output.Output;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.Map;

/**
 * One login by device code (RFC 8628), which a person confirms in a browser on any machine.
 *
 * @param page where they do so
 * @param userCode what they type there
 */
record DeviceGrant(
        Issuer issuer, String page, String userCode, String deviceCode, long lifeSeconds, long intervalSeconds) {
    private static final long DEFAULT_INTERVAL_SECONDS = 5;
    private static final long SLOWDOWN_SECONDS = 5;

    interface Pause {
        void take(long seconds) throws InterruptedException;
    }

    /** It asks for an offline token, which outlives the browser's session. */
    static DeviceGrant begin(Issuer issuer) throws IOException {
        Http.Reply reply = issuer.post("auth/device", Map.of("scope", "offline_access"));
        if (!reply.isOk()) {
            throw new Failure("Keycloak gave no code: " + Issuer.cause(reply));
        }
        JsonNode codes = reply.body();
        return new DeviceGrant(
                issuer,
                Output.printable(codes.path("verification_uri").asText()),
                Output.printable(codes.path("user_code").asText()),
                codes.path("device_code").asText(),
                codes.path("expires_in").asLong(),
                Math.max(1, codes.path("interval").asLong(DEFAULT_INTERVAL_SECONDS)));
    }

    /** Polls until the person has decided, and returns the reply with the tokens. An outage doubles the pauses. */
    JsonNode await(Pause pause) throws InterruptedException {
        long interval = intervalSeconds;
        for (long waited = interval; waited <= lifeSeconds; waited += interval) {
            pause.take(interval);
            Http.Reply reply = poll();
            if (reply.isOk()) {
                return reply.body();
            }
            switch (reply.status() >= 500
                    ? "outage"
                    : reply.body().path("error").asText()) {
                case "authorization_pending" -> {}
                case "slow_down" -> interval += SLOWDOWN_SECONDS;
                case "outage" -> interval *= 2;
                case "access_denied" -> throw new Failure("the login was denied in the browser");
                case "expired_token" -> throw expired();
                default -> throw new Failure("Keycloak refused the login: " + Issuer.cause(reply));
            }
        }
        throw expired();
    }

    private Http.Reply poll() {
        try {
            return issuer.post(
                    "token",
                    Map.of("grant_type", "urn:ietf:params:oauth:grant-type:device_code", "device_code", deviceCode));
        } catch (IOException | Failure unreachable) {
            return new Http.Reply(503, Http.JSON.missingNode());
        }
    }

    private static Failure expired() {
        return new Failure("the code has expired; run 'sluice login' again");
    }
}
