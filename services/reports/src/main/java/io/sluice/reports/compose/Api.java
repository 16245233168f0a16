package io.sluice.reports.compose;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/** The public API, as somebody sees it. */
public interface Api {
    /** Throws a {@link Problem} with the status and the explanation of a refusal. */
    JsonNode get(String resource, Map<String, String> parameters);
}
