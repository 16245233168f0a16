package io.sluice.site;

/** The site's file cannot be used. The message names the file, the line and the cause. */
public final class SiteException extends RuntimeException {
    SiteException(String message) {
        super(message);
    }
}
