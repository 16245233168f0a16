package io.sluice.contracts;

import java.util.Map;

/** What each owner of one kind held on a file system, as last listed on a day of the site's time zone. */
public record StoredDay(int day, Map<String, Long> bytesByOwner) {
    public static final String PATH = "/internal/storage";
}
