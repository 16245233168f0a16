package io.sluice.cli.client;

import io.sluice.cli.output.Output;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;

/** The realm in Keycloak that issues a server's tokens, as the command's public client uses it. */
record Issuer(Server server, URI realm) {
    /**
     * Asks the server for it. A lasting token travels unencrypted only to the servers of a data folder that is up, as anybody on the host
     * can answer at a loopback port while they are down.
     */
    static Issuer of(Server server, boolean isLocal) throws IOException {
        requireSafe(server.address(), isLocal);
        Http.Reply reply = Http.reply(server.open("GET", server.resource("addresses"), null, null));
        if (!reply.isOk() || !reply.body().path("realm").isTextual()) {
            throw new Failure(server.address() + " does not answer as Sluice does: HTTP " + reply.status());
        }
        URI realm = URI.create(reply.body().path("realm").asText());
        requireSafe(realm, isLocal && isLoopback(realm));
        if (isLocal && reply.body().hasNonNull("certificate")) {
            throw new Failure(
                    "logins go through the outside address; log in with the command that 'sluice client-setup' writes");
        }
        return new Issuer(server, realm);
    }

    Http.Reply post(String endpoint, Map<String, String> fields) throws IOException {
        Map<String, String> form = new HashMap<>(fields);
        form.put("client_id", "sluice-cli");
        return Http.reply(server.open(
                "POST", URI.create(realm + "/protocol/openid-connect/" + endpoint), null, Http.Body.form(form)));
    }

    /** Why a request was refused. */
    static String cause(Http.Reply reply) {
        return Output.printable(reply.body().path("error_description").asText("HTTP " + reply.status()));
    }

    private static void requireSafe(URI address, boolean isLocal) {
        if (!isLocal && !"https".equals(address.getScheme())) {
            throw new Failure("logging in needs HTTPS, which " + address + " does not have");
        }
    }

    private static boolean isLoopback(URI address) {
        return String.valueOf(address.getHost()).matches("localhost|127(\\.\\d+){3}|\\[::1]");
    }
}
