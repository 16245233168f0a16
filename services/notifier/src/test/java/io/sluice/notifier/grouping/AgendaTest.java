package io.sluice.notifier.grouping;

import static io.sluice.notifier.Examples.ANA;
import static io.sluice.notifier.Examples.NOON;
import static io.sluice.notifier.Examples.alert;
import static io.sluice.notifier.Examples.opening;
import static io.sluice.notifier.Examples.resolution;
import static io.sluice.notifier.Examples.settings;
import static io.sluice.notifier.Examples.shared;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Alert;
import io.sluice.contracts.Alert.Severity;
import io.sluice.notifier.lifecycle.Occurrence;
import io.sluice.notifier.lifecycle.Stage;
import io.sluice.site.Notifications;
import io.sluice.site.Notifications.Audience;
import io.sluice.site.Notifications.Target;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AgendaTest {
    private static final Notifications SETTINGS = settings("discord-webhook: 'http://127.0.0.1/a'");
    private static final Target CHANNEL = SETTINGS.targets().get(0);
    private static final Alert WARNING = shared("n1", Severity.WARNING);
    private static final Alert URGENT = shared("n2", Severity.URGENT);

    @Test
    void fiveHundredNodesGiveAHandfulOfMessages() {
        assertThat(sentAt(CHANNEL, 500, Duration.ZERO, WARNING)).containsExactly(0L);
        assertThat(sentAt(CHANNEL, 500, Duration.ofMillis(120), WARNING)).containsExactly(0L, 1L, 2L, 22L, 67L);
    }

    @Test
    void alertsThatAreNoBurstGoAtOnce() {
        assertThat(sentAt(CHANNEL, 6, Duration.ofSeconds(30), WARNING)).containsExactly(0L, 30L, 60L, 90L, 120L, 150L);
    }

    @Test
    void fiveThousandTasksOverHoursGiveAPersonAHandfulOfMails() {
        assertThat(sentAt(SETTINGS.people(), 5000, Duration.ofSeconds(2), alert("", Severity.WARNING, false, ANA)))
                .hasSize(6);
    }

    @Test
    void aBurstOfWarningsHoldsBackNeitherARiseNorAResolution() {
        Map<Group.Key, Burst> bursts = Map.of(Group.Key.of(CHANNEL, opening(WARNING)), new Burst(9, NOON, NOON));

        Agenda agenda = Agenda.of(
                CHANNEL,
                List.of(opening(WARNING), opening(URGENT), resolution(WARNING, Stage.WARNING)),
                bursts,
                alert -> false,
                NOON.atZone(ZoneOffset.UTC));

        assertThat(lanes(agenda)).containsExactly(Lane.URGENT, Lane.RESOLVED);
        assertThat(agenda.next()).contains(NOON.plusSeconds(30));
    }

    @Test
    void quietHoursLetOnlyTheUrgentThrough() {
        Target quiet = settings("discord-webhook: 'http://127.0.0.1/a', quiet-hours: 22:00-12:01")
                .targets()
                .get(0);
        List<Notice> owed = List.of(
                opening(WARNING), opening(URGENT), resolution(URGENT, Stage.NONE), resolution(URGENT, Stage.URGENT));

        assertThat(lanes(agenda(quiet, owed, false, NOON))).containsExactly(Lane.URGENT, Lane.RESOLVED);
        assertThat(lanes(agenda(quiet, owed, false, NOON.plusSeconds(60))))
                .containsExactly(Lane.URGENT, Lane.RESOLVED, Lane.USUAL);
    }

    @Test
    void aSilenceHoldsWhatIsOpenDropsWhatIsOverAndLetsTheToldBeResolved() {
        Notice passing = resolution(WARNING, Stage.NONE);

        Agenda agenda =
                agenda(CHANNEL, List.of(opening(URGENT), passing, resolution(URGENT, Stage.URGENT)), true, NOON);

        assertThat(lanes(agenda)).containsExactly(Lane.RESOLVED);
        assertThat(agenda.dropped()).containsExactly(passing);
    }

    @Test
    void aTargetThatIsNoLongerTheAdminsGetsNothingPrivate() {
        List<Notice> owed = List.of(opening(alert("", Severity.URGENT, false, ANA)));

        assertThat(agenda(CHANNEL, owed, false, NOON)).isEqualTo(new Agenda(List.of(), owed, Optional.empty()));
    }

    @Test
    void aProgramGetsAllInRequestsOfBoundedSize() {
        Target program = settings("targets: {pager: {webhook: 'http://127.0.0.1/a', secret-file: s}}")
                .targets()
                .get(0);

        assertThat(agenda(program, Collections.nCopies(1100, opening(WARNING)), false, NOON)
                        .due())
                .extracting(group -> group.notices().size())
                .containsExactly(500, 500, 100);
    }

    private static Agenda agenda(Target target, List<Notice> owed, boolean silenced, Instant now) {
        return Agenda.of(target, owed, Map.of(), alert -> silenced, now.atZone(ZoneOffset.UTC));
    }

    private static List<Lane> lanes(Agenda agenda) {
        return agenda.due().stream().map(group -> group.key().lane()).toList();
    }

    /** The second of each message, with a look at the agenda every second (for a person, every minute) until all are told. */
    private static List<Long> sentAt(Target target, int alerts, Duration apart, Alert alert) {
        List<Long> seconds = new ArrayList<>();
        List<Notice> owed = new ArrayList<>();
        Map<Group.Key, Burst> bursts = new HashMap<>();
        int arrived = 0;
        for (long second = 0; arrived < alerts || !owed.isEmpty(); second++) {
            Instant now = NOON.plusSeconds(second);
            while (arrived < alerts && apart.toMillis() * arrived <= 1000 * second) {
                owed.add(new Notice(arrived++, Occurrence.of(alert), Stage.NONE, now));
            }
            if (second % (target.isFor(Audience.PERSON) ? 60 : 1) != 0) {
                continue;
            }
            for (Group group : Agenda.of(target, owed, bursts, any -> false, now.atZone(ZoneOffset.UTC))
                    .due()) {
                assertThat(group.notices()).hasSameSizeAs(owed);
                seconds.add(second);
                bursts.put(group.key(), group.burst());
                owed.clear();
            }
        }
        return seconds;
    }
}
