package io.sluice.contracts;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.dataformat.smile.SmileGenerator;
import com.fasterxml.jackson.dataformat.smile.databind.SmileMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Events travel as Smile, the binary form of JSON. Readers skip fields that they do not know. */
public final class Codec {
    private static final ObjectMapper MAPPER = SmileMapper.builder()
            .enable(SmileGenerator.Feature.CHECK_SHARED_STRING_VALUES)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            // A question such as isUser() would be written in place of the field user.
            .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
            .build();

    private Codec() {}

    public static byte[] encode(Object event) {
        try {
            return MAPPER.writeValueAsBytes(event);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** Throws {@link IllegalArgumentException} if the bytes are not such an event. */
    public static <T> T decode(byte[] bytes, Class<T> type) {
        try {
            return MAPPER.readValue(bytes, type);
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "not a record of type " + type.getSimpleName() + ": " + e.getMessage(), e);
        }
    }

    public static SequenceWriter writeStream(OutputStream out) throws IOException {
        return MAPPER.writer().without(JsonGenerator.Feature.AUTO_CLOSE_TARGET).writeValues(out);
    }

    public static <T> MappingIterator<T> readStream(InputStream in, Class<T> type) throws IOException {
        return MAPPER.readerFor(type).readValues(in);
    }
}
