package io.sluice.rules;

import io.sluice.contracts.Run;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The life of violations. A finding opens one once it has held for its rule's grace without a break. That becomes urgent
 * when its finding is, or has lasted. It resolves when its rule has found all well for half its grace, or its subject is gone, and not while the
 * rule is unable to judge. For one thread.
 */
public final class Episodes {
    /** Evidence that is older is history, and nobody is told of it. */
    public static final long NEWS_SECONDS = Duration.ofMinutes(15).toSeconds();

    private static final long REFRESH_SECONDS = 60;
    private static final long UNCHANGED_REFRESH_SECONDS = Duration.ofDays(1).toSeconds();
    static final long GIVEN_UP_SECONDS = Duration.ofDays(7).toSeconds();

    public enum Turn {
        /** People should hear of it, or hear that it has become urgent. */
        NEWS,
        /** It is to be stored, and no more. */
        QUIET,
        RESOLVED,
        EXEMPTED
    }

    /**
     * A change to one.
     *
     * @param ending for one that resolves, why
     * @param run the one that it is about, if that was judged
     */
    public record Event(
            Turn turn,
            Episode episode,
            String ending,
            @Nullable Run run) {
        public boolean isOver() {
            return turn == Turn.RESOLVED || turn == Turn.EXEMPTED;
        }
    }

    private final Map<Episode.Key, Episode> open = new HashMap<>();
    private Map<Episode.Key, Long> waiting = new HashMap<>();
    private Map<Episode.Key, Long> clearSince = new HashMap<>();

    public Episodes(Collection<Episode> stored) {
        stored.forEach(episode -> open.put(episode.key(), episode));
    }

    /** Those on which the next docket has to keep its verdicts. */
    public Set<Docket.Spot> spots() {
        return open.keySet().stream().map(Episode.Key::spot).collect(Collectors.toSet());
    }

    boolean isOpen(Docket.Found found) {
        return open.containsKey(keyOf(found));
    }

    public List<Event> update(Docket docket, Predicate<Docket.Found> isExempt, long now) {
        List<Event> events = new ArrayList<>();
        Map<Episode.Key, Long> stillWaiting = new HashMap<>();
        Set<Episode.Key> standing = new HashSet<>();
        Set<Episode.Key> exempt = new HashSet<>();
        for (Docket.Found found : docket.found()) {
            Episode.Key key = keyOf(found);
            if (isExempt.test(found)) {
                exempt.add(key);
            } else if (standing.add(key)) {
                Episode before = open.get(key);
                long since = before != null
                        ? before.since()
                        : found.finding().since() != 0
                                ? found.finding().since()
                                : waiting.getOrDefault(key, found.at());
                if (before == null && found.at() - since < found.entry().graceSeconds) {
                    stillWaiting.put(key, since);
                } else {
                    follow(before, found, since, now).ifPresent(events::add);
                }
            }
        }
        waiting = stillWaiting;
        Map<Episode.Key, Long> stillClear = new HashMap<>();
        for (Episode episode : List.copyOf(open.values())) {
            Episode.Key key = episode.key();
            if (!standing.contains(key)) {
                Docket.Judgement judged = docket.judgementOn(episode.spot());
                if (judged != null && judged.isKnown()) {
                    stillClear.put(key, clearSince.getOrDefault(key, now));
                }
                String ending = exempt.contains(key)
                        ? "an exemption covers it"
                        : docket.hasEnded(episode.spot())
                                ? "the job has ended"
                                : ending(episode, judged, now - stillClear.getOrDefault(key, now), now);
                if (ending != null) {
                    open.remove(key);
                    events.add(new Event(exempt.contains(key) ? Turn.EXEMPTED : Turn.RESOLVED, episode, ending, null));
                }
            }
        }
        clearSince = stillClear;
        return events;
    }

    private Optional<Event> follow(@Nullable Episode before, Docket.Found found, long since, long now) {
        long urgentAfter = found.entry().urgentAfterSeconds;
        boolean isUrgent = found.finding().urgent() || (urgentAfter > 0 && found.at() - since >= urgentAfter);
        Long wasUrgentSince = before == null ? null : before.urgentSince();
        boolean rises = isUrgent && wasUrgentSince == null;
        boolean wasTold = before != null && before.told();
        boolean isNews = now - found.at() <= NEWS_SECONDS && (!wasTold || rises);
        Finding finding = before == null
                ? found.finding()
                : found.finding()
                        .wasting(
                                found.finding().waste().atLeast(before.finding().waste()));
        if (before != null
                && !rises
                && !isNews
                && now - before.confirmed()
                        < (finding.evidence().equals(before.finding().evidence())
                                ? UNCHANGED_REFRESH_SECONDS
                                : REFRESH_SECONDS)) {
            return Optional.empty();
        }
        Episode episode = new Episode(
                found.spot(),
                finding.about().part(),
                found.subject(),
                finding,
                since,
                before == null ? found.at() : before.opened(),
                now,
                rises ? Long.valueOf(found.at()) : wasUrgentSince,
                wasTold || isNews);
        open.put(episode.key(), episode);
        return Optional.of(
                new Event(isNews ? Turn.NEWS : Turn.QUIET, episode, "", found.run() == null ? null : found.run().run));
    }

    /** Null while it stays open. */
    private static @Nullable String ending(
            Episode episode, Docket.@Nullable Judgement judged, long clearSeconds, long now) {
        if (judged == null) {
            return "the rule no longer applies";
        }
        if (!judged.isKnown()) {
            return now - episode.confirmed() > GIVEN_UP_SECONDS ? "nothing has been known of it for a week" : null;
        }
        return 2 * clearSeconds >= judged.entry().graceSeconds ? "it is no longer so" : null;
    }

    private static Episode.Key keyOf(Docket.Found found) {
        return new Episode.Key(found.spot(), found.finding().about().part());
    }
}
