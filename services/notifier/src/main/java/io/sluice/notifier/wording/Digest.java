package io.sluice.notifier.wording;

import io.sluice.contracts.Alert;
import io.sluice.notifier.lifecycle.Occurrence;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Sums up a day for one target, with a line for each kind of alert on each cluster. It names no person. */
public final class Digest {
    private static final int MAX_LINES = 20;

    private static final class Tally {
        int opened;
        int resolved;
        int acknowledged;
        final List<String> openPlaces = new ArrayList<>();

        boolean isNews() {
            return opened + resolved + openPlaces.size() > 0;
        }

        String text() {
            String places = Wording.places(openPlaces.stream());
            return opened + " new, " + resolved + " resolved, " + (openPlaces.size() + acknowledged) + " open"
                    + (acknowledged == 0 ? "" : " (" + acknowledged + " acknowledged)")
                    + (places.isEmpty() ? "" : ": " + places);
        }
    }

    private final Instant since;
    private final SortedMap<String, Tally> tallies = new TreeMap<>();

    public Digest(Instant since) {
        this.since = since;
    }

    /** Whether the time of day has come round since the last. */
    public static boolean isDue(LocalTime at, Instant last, ZonedDateTime now) {
        ZonedDateTime today = ZonedDateTime.of(now.toLocalDate(), at, now.getZone());
        ZonedDateTime latest =
                today.isAfter(now) ? ZonedDateTime.of(now.toLocalDate().minusDays(1), at, now.getZone()) : today;
        return last.isBefore(latest.toInstant());
    }

    /** Takes an alert that is open, or has changed since the last digest. */
    public void add(Occurrence occurrence, Instant firstSeen, boolean acknowledged) {
        Alert alert = occurrence.alert();
        Tally tally =
                tallies.computeIfAbsent(Wording.heading(alert) + Wording.in(alert.cluster()), name -> new Tally());
        if (!firstSeen.isBefore(since)) {
            tally.opened++;
        }
        if (occurrence.resolution() != null) {
            tally.resolved++;
        } else if (occurrence.isOpen() && acknowledged) {
            tally.acknowledged++;
        } else if (occurrence.isOpen()) {
            tally.openPlaces.add(alert.words().place());
        }
    }

    /** Empty if nothing has happened, and all that is open is acknowledged. */
    public Optional<Message> message(Wording wording) {
        List<String> all = tallies.entrySet().stream()
                .filter(kind -> kind.getValue().isNews())
                .map(kind -> "• " + kind.getKey() + ": " + kind.getValue().text())
                .toList();
        List<String> lines = new ArrayList<>(all.subList(0, Math.min(MAX_LINES, all.size())));
        if (all.size() > MAX_LINES) {
            lines.add("And " + (all.size() - MAX_LINES) + " more kinds.");
        }
        return all.isEmpty()
                ? Optional.empty()
                : Optional.of(new Message(
                        "Digest of alerts since " + wording.time(since), lines, wording.link("/alerts"), List.of()));
    }
}
