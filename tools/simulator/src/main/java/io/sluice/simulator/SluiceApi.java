package io.sluice.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.launcher.Http;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sluice's public API, as an admin. For one thread. */
public interface SluiceApi {
    /** Throws {@link Failure} with the server's explanation if the request is refused. */
    JsonNode call(String method, String path, Map<String, String> parameters, Http.@Nullable Body body)
            throws IOException;

    default JsonNode get(String path, Map<String, String> parameters) throws IOException {
        return call("GET", path, parameters, null);
    }

    default JsonNode post(String path, Map<String, String> parameters) throws IOException {
        return call("POST", path, parameters, Http.Body.json(Map.of()));
    }

    default JsonNode post(String path, Map<String, String> parameters, String file) throws IOException {
        return call("POST", path, parameters, file(file));
    }

    static Http.Body file(String text) {
        return new Http.Body("application/octet-stream", new ByteArrayInputStream(text.getBytes(UTF_8)));
    }
}
