package io.sluice.notifier.channels;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.notifier.wording.Message;
import io.sluice.sending.SecretFile;
import io.sluice.sending.Undelivered;
import io.sluice.sending.Undelivered.Fault;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Posts a message and its alerts as JSON, with an HMAC of the time and the body. */
final class SignedWebhook implements Channel {
    private static final String HMAC = "HmacSHA256";
    private static final int MIN_SECRET = 16;
    private static final Layout LAYOUT = new Layout(4000, text -> text, title -> title, link -> link);

    private final Endpoint endpoint;
    private final Path secretFile;

    SignedWebhook(URI webhook, Path secretFile) {
        this.endpoint = new Endpoint("The webhook", webhook);
        this.secretFile = secretFile;
    }

    @Override
    public Duration send(Message message) throws Undelivered {
        String secret = SecretFile.read(secretFile);
        if (secret.length() < MIN_SECRET) {
            throw new Undelivered(Fault.TARGET, secretFile + " must hold at least " + MIN_SECRET + " characters");
        }
        byte[] body = Endpoint.json(Map.of(
                "title", message.title(),
                "text", LAYOUT.render(message),
                "link", message.link(),
                "alerts", message.alerts()));
        String time = Long.toString(Instant.now().getEpochSecond());
        endpoint.post(body, Map.of("Sluice-Timestamp", time, "Sluice-Signature", "sha256=" + sign(secret, time, body)))
                .accepted();
        return Duration.ZERO;
    }

    private static String sign(String secret, String time, byte[] body) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), HMAC));
            mac.update((time + ".").getBytes(UTF_8));
            return HexFormat.of().formatHex(mac.doFinal(body));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
