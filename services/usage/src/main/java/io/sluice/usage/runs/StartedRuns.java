package io.sluice.usage.runs;

import io.sluice.kit.api.Filter;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.StringJoiner;

/** Queries the runs that started in a period, as rows whose {@code period} is the day of their start. */
public final class StartedRuns {
    private static final Instant LAST_TIME = Instant.parse("2200-01-01T00:00:00Z");

    private StartedRuns() {}

    /** For FROM. It takes no values. */
    public static String table(Filter filter, ZoneId zone) {
        long from = filter.fromSecond(zone);
        long to = filter.toSecond(zone);
        return "(select *, ((start + " + offset(zone.getRules(), from, Math.min(to, LAST_TIME.getEpochSecond()))
                + ") / 86400)::integer as period from " + RunTable.NAME + " where start >= " + from + " and start < "
                + to + ") run";
    }

    /** From UTC, at a run's start. PostgreSQL's own zones are slower, and need not be Java's. */
    private static String offset(ZoneRules rules, long from, long to) {
        StringJoiner changes = new StringJoiner(",", "'{", "}'::bigint[]");
        StringJoiner offsets = new StringJoiner(",", "('{", "}'::integer[])");
        offsets.add(
                Integer.toString(rules.getOffset(Instant.ofEpochSecond(from)).getTotalSeconds()));
        for (ZoneOffsetTransition change = rules.nextTransition(Instant.ofEpochSecond(from));
                change != null && change.toEpochSecond() < to;
                change = rules.nextTransition(change.getInstant())) {
            changes.add(Long.toString(change.toEpochSecond()));
            offsets.add(Integer.toString(change.getOffsetAfter().getTotalSeconds()));
        }
        return offsets + "[1 + width_bucket(start, " + changes + ")]";
    }
}
