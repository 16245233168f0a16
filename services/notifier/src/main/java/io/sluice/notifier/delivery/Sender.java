package io.sluice.notifier.delivery;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Alert;
import io.sluice.kit.Loops;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Sql;
import io.sluice.notifier.grouping.Agenda;
import io.sluice.notifier.grouping.Group;
import io.sluice.notifier.grouping.Lane;
import io.sluice.notifier.grouping.Notice;
import io.sluice.notifier.silences.Silences;
import io.sluice.notifier.wording.Digest;
import io.sluice.sending.Undelivered;
import io.sluice.sending.Undelivered.Fault;
import io.sluice.site.Notifications.Target;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/**
 * Sends all that one target is owed, on a thread of its own. An alert counts as told only after the target has taken its
 * message, so a crash can repeat a message and never loses one. Messages are made when they are sent, so what piles up
 * behind an outage or a rate limit goes as a few.
 */
final class Sender {
    private static final Logger LOG = Logger.getLogger(Sender.class);
    private static final Duration TICK = Duration.ofMillis(200);

    /** For what nothing wakes it: the end of quiet hours or a silence, a reminder, the digest, and another replica's work. */
    private static final Duration LONGEST_REST = Duration.ofSeconds(5);

    private static final Duration LONGEST_BACK_OFF = Duration.ofMinutes(1);

    /** Stands for the digest among the messages that were refused. */
    private static final Group.Key DIGEST = new Group.Key("", "", "", Lane.REMINDER);

    private interface Attempt {
        Duration run() throws Undelivered;
    }

    private record Refusal(Instant retry, String cause) {}

    private final Target target;
    private final ZoneId zone;
    private final Database database;
    private final Courier courier;
    private final Silences silences;
    private final AtomicBoolean woken = new AtomicBoolean();
    private final Map<Group.Key, Refusal> refused = new HashMap<>();
    private final Loops.Loop loop;
    private Instant nextLook = Instant.EPOCH;
    private long backOffSeconds;

    Sender(Target target, ZoneId zone, Database database, Courier courier, Silences silences, Loops loops) {
        this.target = target;
        this.zone = zone;
        this.database = database;
        this.courier = courier;
        this.silences = silences;
        database.run(sql -> TargetTable.add(sql, target, Instant.now()));
        this.loop = loops.start("Sending to " + target.name(), TICK, this::tick);
    }

    void wake() {
        woken.set(true);
        loop.wake();
    }

    /** As stored, unless this sender cannot even get as far as its target. */
    TargetTable.State state(Sql sql) {
        TargetTable.State stored = TargetTable.read(sql, target);
        return loop.failure()
                .map(failure -> new TargetTable.State(
                        stored.name(), stored.notBefore(), failure, stored.lastSent(), stored.lastDigest()))
                .orElse(stored);
    }

    private void tick() {
        if (woken.getAndSet(false) || !Instant.now().isBefore(nextLook)) {
            nextLook = Instant.EPOCH;
            // This transaction only reads and holds the claim; each message commits in one of its own.
            nextLook = database.transaction(sql -> TargetTable.claim(sql, target) ? look(sql) : Instant.now());
        }
    }

    /** Returns when to look again. */
    private Instant look(Sql sql) {
        Instant now = Instant.now();
        TargetTable.State state = TargetTable.read(sql, target);
        if (now.isBefore(state.notBefore())) {
            return state.notBefore();
        }
        List<Notice> owed = DeliveryTable.owed(sql, target, now);
        Predicate<Alert> isSilenced = silences.at(Instant.now());
        ZonedDateTime time = Instant.now().atZone(zone);
        Agenda agenda = Agenda.of(target, owed, DeliveryTable.bursts(sql, target), isSilenced, time);
        if (!agenda.dropped().isEmpty()) {
            database.run(own -> DeliveryTable.drop(own, target, agenda.dropped()));
        }
        List<Map.Entry<Group.Key, Attempt>> attempts = new ArrayList<>();
        agenda.due().forEach(group -> attempts.add(Map.entry(group.key(), () -> courier.deliver(target, group))));
        if (target.digest() != null && Digest.isDue(target.digest(), state.lastDigest(), time)) {
            attempts.add(Map.entry(DIGEST, () -> courier.deliverDigest(target, state.lastDigest(), isSilenced)));
        }
        refused.keySet().retainAll(attempts.stream().map(Map.Entry::getKey).collect(Collectors.toSet()));
        try {
            for (Map.Entry<Group.Key, Attempt> attempt : attempts) {
                Duration pause = attempt(attempt.getKey(), attempt.getValue());
                if (!pause.isZero()) {
                    return rest(state, pause, refusal());
                }
            }
        } catch (Undelivered e) {
            String cause = String.valueOf(e.getMessage());
            if (e.fault() == Fault.RATE) {
                return rest(state, e.pause(), e.pause().compareTo(LONGEST_BACK_OFF) > 0 ? cause : refusal());
            }
            backOffSeconds = Math.min(Math.max(1, 2 * backOffSeconds), LONGEST_BACK_OFF.toSeconds());
            return rest(state, Collections.max(List.of(e.pause(), Duration.ofSeconds(backOffSeconds))), cause);
        }
        rest(state, Duration.ZERO, refusal());
        Instant latest = now.plus(LONGEST_REST);
        return agenda.next().filter(latest::isAfter).orElse(latest);
    }

    /** A message that is refused is put off, and holds up no other. */
    private Duration attempt(Group.Key key, Attempt attempt) throws Undelivered {
        Refusal last = refused.get(key);
        if (last != null && Instant.now().isBefore(last.retry())) {
            return Duration.ZERO;
        }
        try {
            Duration pause = attempt.run();
            refused.remove(key);
            backOffSeconds = 0;
            return pause;
        } catch (Undelivered e) {
            if (e.fault() == Fault.TARGET || e.fault() == Fault.RATE) {
                throw e;
            }
            refused.put(key, new Refusal(Instant.now().plus(LONGEST_BACK_OFF), String.valueOf(e.getMessage())));
            return Duration.ZERO;
        }
    }

    private String refusal() {
        return refused.values().stream()
                .map(Refusal::cause)
                .sorted()
                .findFirst()
                .orElse("");
    }

    /** Stores the pause and the failure, which is empty if there is none, and returns the pause's end. */
    private Instant rest(TargetTable.State before, Duration pause, String failure) {
        Instant end = Instant.now().plus(pause);
        boolean isNews = !failure.equals(requireNonNullElse(before.failure(), ""));
        if (isNews || !pause.isZero()) {
            database.run(sql -> TargetTable.fares(sql, target, pause.isZero() ? Instant.EPOCH : end, failure));
        }
        if (isNews && failure.isEmpty()) {
            LOG.infof("Sending to %s works again", target.name());
        } else if (isNews) {
            LOG.warnf("Sending to %s failed and will try again: %s", target.name(), failure);
        }
        return end;
    }
}
