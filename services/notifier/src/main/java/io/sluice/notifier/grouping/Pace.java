package io.sluice.notifier.grouping;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import io.sluice.site.Notifications.Audience;
import io.sluice.site.Notifications.Service;
import io.sluice.site.Notifications.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * How a burst is thinned out. Its first message goes at once, and each further one waits longer, gathering what arrives
 * meanwhile. The burst is over when nothing has arrived for a while: the rest is then sent, and the next alert is a first.
 *
 * @param gaps after the first message, the second and so on; the last holds from there on
 */
record Pace(List<Duration> gaps, Duration calm) {
    private static final Pace CHAT =
            new Pace(List.of(ZERO, ZERO, ofSeconds(20), ofSeconds(45), ofMinutes(2), ofMinutes(5)), ofSeconds(30));
    private static final Pace MAIL =
            new Pace(List.of(ofSeconds(10), ofMinutes(1), ofMinutes(5), ofMinutes(30)), ofMinutes(10));
    private static final Pace PERSONAL =
            new Pace(List.of(ofSeconds(10), ofMinutes(5), ofMinutes(30), ofHours(2), ofHours(6)), ofHours(1));

    /** It can be the last warning before a job is cancelled. */
    private static final Pace PERSONAL_AND_URGENT =
            new Pace(List.of(ofSeconds(10), ofMinutes(1), ofMinutes(5)), ofMinutes(5));

    static Pace of(Target target, Lane lane) {
        if (target.service() != Service.MAIL) {
            return CHAT;
        }
        return !target.isFor(Audience.PERSON) ? MAIL : lane == Lane.URGENT ? PERSONAL_AND_URGENT : PERSONAL;
    }

    boolean continues(Burst burst, Instant firstArrival) {
        return firstArrival.isBefore(burst.lastArrival().plus(calm));
    }

    Instant due(Burst burst, Instant lastArrival) {
        Duration gap = gaps.get(Math.min(burst.messages(), gaps.size()) - 1);
        return Collections.min(List.of(burst.sent().plus(gap), lastArrival.plus(calm)));
    }
}
