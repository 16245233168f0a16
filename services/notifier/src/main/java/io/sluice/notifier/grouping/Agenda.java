package io.sluice.notifier.grouping;

import static java.util.Comparator.comparing;

import io.sluice.contracts.Alert;
import io.sluice.notifier.lifecycle.Stage;
import io.sluice.notifier.routing.Routing;
import io.sluice.site.Notifications.Service;
import io.sluice.site.Notifications.Target;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What to do now with all that a target is owed.
 *
 * @param due the messages to send, in order
 * @param dropped never to be told
 * @param next when the pace lets the next of the others go
 */
public record Agenda(List<Group> due, List<Notice> dropped, Optional<Instant> next) {
    /** A program gets every alert in full, so its requests need a limit. */
    private static final int MAX_IN_A_REQUEST = 500;

    public static Agenda of(
            Target target,
            List<Notice> owed,
            Map<Group.Key, Burst> bursts,
            Predicate<Alert> isSilenced,
            ZonedDateTime time) {
        boolean isQuiet = target.quietHours() != null && target.quietHours().include(time.toLocalTime());
        List<Notice> dropped = new ArrayList<>();
        Map<Group.Key, List<Notice>> ready = new LinkedHashMap<>();
        for (Notice notice : owed.stream()
                .sorted(comparing(Notice::arrival).thenComparingLong(Notice::number))
                .toList()) {
            boolean silenced = notice.lane() != Lane.RESOLVED && isSilenced.test(notice.alert());
            if (!Routing.mayRead(target, notice.alert())
                    || (silenced && !notice.occurrence().isOpen())) {
                dropped.add(notice);
            } else if (!silenced && (!isQuiet || breaksQuiet(notice))) {
                ready.computeIfAbsent(Group.Key.of(target, notice), key -> new ArrayList<>())
                        .add(notice);
            }
        }
        List<Group> due = new ArrayList<>();
        List<Instant> later = new ArrayList<>();
        Instant now = time.toInstant();
        ready.forEach((key, notices) -> {
            Pace pace = Pace.of(target, key.lane());
            Instant last = notices.getLast().arrival();
            Optional<Burst> burst = Optional.ofNullable(bursts.get(key))
                    .filter(known -> pace.continues(known, notices.get(0).arrival()));
            Instant at = burst.map(known -> pace.due(known, last)).orElse(now);
            if (at.isAfter(now)) {
                later.add(at);
                return;
            }
            Burst after = new Burst(burst.map(Burst::messages).orElse(0) + 1, now, last);
            int most = target.service() == Service.WEBHOOK ? MAX_IN_A_REQUEST : notices.size();
            for (int first = 0; first < notices.size(); first += most) {
                due.add(new Group(key, notices.subList(first, Math.min(first + most, notices.size())), after));
            }
        });
        due.sort(comparing(group -> group.key().lane() == Lane.USUAL));
        return new Agenda(due, dropped, later.stream().min(Comparator.naturalOrder()));
    }

    private static boolean breaksQuiet(Notice notice) {
        return notice.lane() == Lane.URGENT || notice.lane() == Lane.REMINDER || notice.told() == Stage.URGENT;
    }
}
