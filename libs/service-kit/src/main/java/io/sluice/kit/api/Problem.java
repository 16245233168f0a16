package io.sluice.kit.api;

/** A request fails, and the caller is told why. */
public final class Problem extends RuntimeException {
    private final int status;

    public Problem(int status, String detail) {
        super(detail);
        this.status = status;
    }

    public static Problem badRequest(String detail) {
        return new Problem(400, detail);
    }

    public static Problem forbidden(String detail) {
        return new Problem(403, detail);
    }

    public static Problem notFound(String detail) {
        return new Problem(404, detail);
    }

    public static Problem unavailable(String detail) {
        return new Problem(503, detail);
    }

    public int status() {
        return status;
    }
}
