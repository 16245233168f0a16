package io.sluice.gateway.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jose4j.jwe.ContentEncryptionAlgorithmIdentifiers.AES_256_GCM;
import static org.jose4j.jwe.KeyManagementAlgorithmIdentifiers.DIRECT;

import io.vertx.core.json.Json;
import java.security.Key;
import java.util.Optional;
import org.jose4j.jwa.AlgorithmConstraints;
import org.jose4j.jwe.JsonWebEncryption;
import org.jose4j.keys.AesKey;
import org.jose4j.lang.HashUtil;
import org.jose4j.lang.JoseException;

/** Encrypts a record that a browser keeps for us, and can neither read nor change. Each type has a key of its own. */
final class Seal<T> {
    private final Class<T> type;
    private final Key key;

    Seal(Class<T> type, String secret) {
        this.type = type;
        this.key = new AesKey(sha256(type.getSimpleName() + " " + secret));
    }

    static byte[] sha256(String text) {
        return HashUtil.getMessageDigest(HashUtil.SHA_256).digest(text.getBytes(UTF_8));
    }

    String close(T value) {
        JsonWebEncryption message = message();
        message.setAlgorithmHeaderValue(DIRECT);
        message.setEncryptionMethodHeaderParameter(AES_256_GCM);
        message.setPayload(Json.encode(value));
        try {
            return message.getCompactSerialization();
        } catch (JoseException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Empty unless {@link #close} made the text. */
    Optional<T> open(String text) {
        JsonWebEncryption message = message();
        try {
            message.setCompactSerialization(text);
            return Optional.of(Json.decodeValue(message.getPayload(), type));
        } catch (JoseException | RuntimeException e) {
            return Optional.empty();
        }
    }

    private JsonWebEncryption message() {
        JsonWebEncryption message = new JsonWebEncryption();
        message.setKey(key);
        message.setAlgorithmConstraints(only(DIRECT));
        message.setContentEncryptionAlgorithmConstraints(only(AES_256_GCM));
        return message;
    }

    private static AlgorithmConstraints only(String algorithm) {
        return new AlgorithmConstraints(AlgorithmConstraints.ConstraintType.PERMIT, algorithm);
    }
}
