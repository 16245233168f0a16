package io.sluice.kit.api;

import jakarta.ws.rs.core.Response;

/** The body of every error, as in RFC 9457. */
public record ProblemDetails(String type, String title, int status, String detail) {
    public static final String MEDIA_TYPE = "application/problem+json";

    public static ProblemDetails of(int status, String detail) {
        Response.Status known = Response.Status.fromStatusCode(status);
        return new ProblemDetails("about:blank", known == null ? "Error" : known.getReasonPhrase(), status, detail);
    }
}
