package io.sluice.billing.terms;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Records as the books and the audit log hold them. */
public final class Json {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private Json() {}

    public static String write(Object value) {
        return MAPPER.<JsonNode>valueToTree(value).toString();
    }

    public static <T> T read(String json, Class<T> type) {
        try {
            return MAPPER.readValue(json, type);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The fields that differ, such as {@code vatPercent: 17 -> 16}. */
    public static String difference(@Nullable Object before, Object after) {
        JsonNode old = before == null ? MAPPER.createObjectNode() : MAPPER.valueToTree(before);
        JsonNode now = MAPPER.valueToTree(after);
        return now.properties().stream()
                .filter(field -> old.hasNonNull(field.getKey())
                        ? !old.get(field.getKey()).equals(field.getValue())
                        : !field.getValue().isNull())
                .map(field -> field.getKey() + ": "
                        + (old.hasNonNull(field.getKey()) ? old.get(field.getKey()) + " -> " : "") + field.getValue())
                .collect(Collectors.joining(", "));
    }
}
