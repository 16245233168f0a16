package io.sluice.reports.schedules;

import io.sluice.contracts.Labels;
import io.sluice.reports.compose.Cadence;
import io.sluice.reports.compose.Kind;
import io.sluice.reports.compose.Period;
import io.sluice.reports.compose.Subject;
import io.sluice.reports.render.Format;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A document that is mailed for each period, once that has ended.
 *
 * @param subject with the next period to send
 */
record Schedule(
        long id,
        Kind kind,
        Subject subject,
        Format format,
        Cadence every,
        List<String> recipients,
        String author,
        Progress progress) {
    /** After a period's end, so that its last runs have been collected. */
    private static final Duration SETTLING = Duration.ofHours(6);

    private static final Duration RETRY = Duration.ofMinutes(15);

    /**
     * How far it has come.
     *
     * @param served the recipients who have the next period's mail, or whom the server refuses for good
     * @param failure empty if there is none
     */
    record Progress(
            Instant due, List<String> served, @Nullable Instant lastSent, String failure) {}

    /**
     * What came of mailing one document.
     *
     * @param refused the addresses that the server refuses for good
     * @param failure empty if all have it
     */
    record Outcome(List<String> reached, List<String> refused, String failure) {}

    static Instant due(Period period, ZoneId zone, Instant now) {
        return Collections.max(
                List.of(now, period.to().atStartOfDay(zone).toInstant().plus(SETTLING)));
    }

    List<String> waiting() {
        return recipients.stream()
                .filter(address -> !progress.served().contains(address))
                .toList();
    }

    Subject of(Period period) {
        return new Subject(subject.account(), subject.user(), subject.cluster(), period);
    }

    /** It moves on to the following period once nobody is waiting for this one. */
    Schedule after(Outcome outcome, ZoneId zone, Instant now) {
        List<String> served = Stream.of(progress.served(), outcome.reached(), outcome.refused())
                .flatMap(List::stream)
                .toList();
        Instant lastSent = outcome.reached().isEmpty() ? progress.lastSent() : now;
        boolean isDone = served.containsAll(recipients);
        Period next = isDone ? every.around(subject.period().to()) : subject.period();
        return new Schedule(
                id,
                kind,
                of(next),
                format,
                every,
                recipients,
                author,
                new Progress(
                        isDone ? due(next, zone, now) : now.plus(RETRY),
                        isDone ? List.of() : served,
                        lastSent,
                        outcome.failure()));
    }

    /** For the audit log. */
    String words() {
        return Stream.of(Labels.of(kind), subject.user(), subject.account(), subject.cluster())
                        .filter(word -> !word.isEmpty())
                        .collect(Collectors.joining(" "))
                + " as " + Labels.of(format) + " every " + Labels.of(every) + " to " + String.join(", ", recipients);
    }
}
