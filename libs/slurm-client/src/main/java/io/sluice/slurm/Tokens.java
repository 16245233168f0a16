package io.sluice.slurm;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.formats.rest.Json;
import io.sluice.site.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;

/** slurmrestd's JWT. A file is read for each request, so that it can be renewed in place. A command is run again when half of its token's life is over, or slurmrestd has refused it. */
final class Tokens {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    /** For a token that does not tell when it expires. */
    private static final Duration USUAL_LIFE = Duration.ofMinutes(2);

    final Site.Token source;

    private String printed = "";
    private Instant renewAt = Instant.MIN;

    Tokens(Site.Token source) {
        this.source = source;
    }

    synchronized String get() throws IOException {
        if (source instanceof Site.TokenCommand command) {
            Instant now = Instant.now();
            if (now.isAfter(renewAt)) {
                printed = token(Program.text(
                        origin(),
                        new ProcessBuilder("sh", "-c", command.line())
                                .directory(command.folder().toFile()),
                        PATIENCE));
                renewAt = now.plus(Duration.between(now, expiry(printed).orElse(now.plus(USUAL_LIFE)))
                        .dividedBy(2));
            }
            return printed;
        }
        String text;
        try {
            text = Files.readString(((Site.TokenFile) source).path());
        } catch (IOException e) {
            throw new IOException("cannot read " + origin(), e);
        }
        return token(text);
    }

    synchronized void refused() {
        renewAt = Instant.MIN;
    }

    /** Never the command's line, which can hold a secret. */
    String origin() {
        return source instanceof Site.TokenFile file ? "the token file " + file.path() : "the token-command";
    }

    static Optional<Instant> expiry(String token) {
        String[] parts = token.split("\\.", -1);
        try {
            JsonNode expires = Json.MAPPER
                    .readTree(Base64.getUrlDecoder().decode(parts.length == 3 ? parts[1] : ""))
                    .path("exp");
            return expires.isNumber() ? Optional.of(Instant.ofEpochSecond(expires.asLong())) : Optional.empty();
        } catch (IOException | IllegalArgumentException | DateTimeException e) {
            return Optional.empty();
        }
    }

    /** The text can be what 'scontrol token' prints, or the token alone. */
    private String token(String text) throws IOException {
        String token = text.strip().replaceFirst("^SLURM_JWT=", "");
        if (!token.matches("[\\w.=+/-]+")) {
            throw new IOException(origin() + " does not give a token as 'scontrol token' prints it");
        }
        return token;
    }
}
