package io.sluice.formats.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.sluice.formats.FormatException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;

/** Slurm's JSON. */
public final class Json {
    public static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .disable(JsonParser.Feature.AUTO_CLOSE_SOURCE)
            .build();

    private Json() {}

    /** A reader replaces bytes that are not UTF-8, which a job's name can hold; Jackson would stop at them. */
    public static JsonParser parser(InputStream in) throws IOException {
        return MAPPER.createParser(new BareInfinity(new InputStreamReader(in, UTF_8)));
    }

    public static FormatException damaged(JsonProcessingException e) {
        return new FormatException("the JSON is cut off or damaged"
                + (e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr()));
    }
}
