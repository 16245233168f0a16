package io.sluice.cli.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.output.Output;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;

/**
 * A user's lasting login at one server: an offline token, in a file that is named for the server's address. That token
 * goes only to the realm which issued it. No access token is kept, so a change of rights shows in the next command.
 */
public final class StoredLogin {
    private record Kept(Issuer issuer, String offlineToken) {}

    private final Server server;
    private final Path file;

    public StoredLogin(Environment environment, Server server) {
        this.server = server;
        this.file = environment
                .configFolder()
                .resolve("logins")
                .resolve(Http.encode(server.address().toString()) + ".json");
    }

    public boolean exists() {
        return Files.exists(file);
    }

    /** A new access token, or a {@link Failure} that tells the user to log in. */
    public String token() throws IOException {
        return renew().orElseThrow(() -> new Failure(
                (exists() ? "your login at %s has ended" : "you are not logged in at %s").formatted(server.address())
                        + "; run 'sluice login'"));
    }

    /** A new access token; empty if there is no login, or it has ended. */
    Optional<String> renew() throws IOException {
        Kept kept = read().orElse(null);
        if (kept == null) {
            return Optional.empty();
        }
        Http.Reply reply = kept.issuer()
                .post("token", Map.of("grant_type", "refresh_token", "refresh_token", kept.offlineToken()));
        if (reply.body().path("error").asText().equals("invalid_grant")) {
            return Optional.empty();
        }
        if (!reply.isOk()) {
            throw new Failure("Keycloak did not renew your login: " + Issuer.cause(reply));
        }
        try {
            keep(kept.issuer(), reply.body());
        } catch (IOException e) {
            // Keycloak takes the old token too, and somebody whose home is full needs 'sluice storage' most.
        }
        return Optional.of(reply.body().path("access_token").asText());
    }

    /** Whole or not at all, and for the user alone. */
    void keep(Issuer issuer, JsonNode tokens) throws IOException {
        Files.createDirectories(
                file.getParent(), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        DataFolder.write(
                file,
                Http.JSON
                        .createObjectNode()
                        .put("realm", issuer.realm().toString())
                        .put("offlineToken", tokens.path("refresh_token").asText())
                        .toString());
    }

    /** Deletes the token, also if Keycloak cannot be told to revoke it, which is a {@link Failure}. */
    void end() throws IOException {
        Kept kept = read().orElse(null);
        Files.deleteIfExists(file);
        if (kept == null) {
            return;
        }
        try {
            Http.Reply reply = kept.issuer()
                    .post("revoke", Map.of("token", kept.offlineToken(), "token_type_hint", "refresh_token"));
            if (!reply.isOk()) {
                throw new Failure(Issuer.cause(reply));
            }
        } catch (IOException | Failure e) {
            throw new Failure(
                    "the login is deleted here, but not revoked (" + e.getMessage() + "); end it under Applications at "
                            + kept.issuer().realm() + "/account",
                    e);
        }
    }

    /** The login whose access token this is. */
    static String nameIn(String token) throws IOException {
        JsonNode claims = Http.JSON.readTree(Base64.getUrlDecoder().decode(token.split("\\.", -1)[1]));
        return Output.printable(claims.path("preferred_username").asText());
    }

    /** Empty also if the file is damaged. */
    private Optional<Kept> read() throws IOException {
        if (!exists()) {
            return Optional.empty();
        }
        try {
            JsonNode kept = Http.JSON.readTree(Files.readAllBytes(file));
            URI realm = Server.address(kept.path("realm").asText());
            return Optional.of(new Kept(
                    new Issuer(server, realm), kept.path("offlineToken").asText()));
        } catch (JsonProcessingException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
