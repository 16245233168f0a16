package io.sluice.notifier.wording;

import static io.sluice.notifier.Examples.ANA;
import static io.sluice.notifier.Examples.NOON;
import static io.sluice.notifier.Examples.WORDING;
import static io.sluice.notifier.Examples.alert;
import static io.sluice.notifier.Examples.opening;
import static io.sluice.notifier.Examples.resolution;
import static io.sluice.notifier.Examples.shared;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Alert;
import io.sluice.contracts.Alert.Severity;
import io.sluice.formats.grammar.HostList;
import io.sluice.notifier.grouping.Notice;
import io.sluice.notifier.lifecycle.Occurrence;
import io.sluice.notifier.lifecycle.Stage;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class WordingTest {
    private static final Alert IDLE = alert("n1", Severity.URGENT, true, ANA);

    @Test
    void saysWhatHappenedWhatItCostsAndWhatToDo() {
        Message message = WORDING.of(List.of(opening(IDLE)), true, NOON);

        assertThat(message.title()).isEqualTo("Urgent: n1 is down (lab)");
        assertThat(message.lines())
                .containsExactly(
                        "It does not answer.",
                        "Of user ana, account vision, job 77. It is named secret.",
                        "Cost: 4 GPUs.",
                        "What to do: Restart it.");
        assertThat(message.link()).isEqualTo("https://hpc.example.edu/nodes?name=n1ana");
    }

    @Test
    void withoutNamesNoPartOfAMessageTellsWhoseItIs() {
        for (Notice notice : List.of(opening(IDLE), resolution(IDLE, Stage.NONE), resolution(IDLE, Stage.URGENT))) {
            for (int copies : List.of(1, 9)) {
                assertThat(WORDING.of(Collections.nCopies(copies, notice), false, NOON)
                                .toString())
                        .contains("n1 is down")
                        .doesNotContain("ana", "vision", "77", "secret");
            }
        }
    }

    @Test
    void manyAreListedByPlace() {
        Message message = WORDING.of(
                HostList.expand("n[001-500]").stream()
                        .map(node -> opening(shared(node, Severity.WARNING)))
                        .toList(),
                false,
                NOON);

        assertThat(message.title()).isEqualTo("Nodes down: 500 alerts (lab)");
        assertThat(message.lines())
                .startsWith("Where: n[001-500]", "• n001 is down. It does not answer.")
                .endsWith("And 495 more.", "Cost of each: 4 GPUs.", "What to do: Restart it.");
        assertThat(message.link()).isEqualTo("https://hpc.example.edu/nodes");
    }

    @Test
    void oneThatWasOverBeforeItWasToldSaysBothAndWhen() {
        Message message = WORDING.of(List.of(resolution(IDLE, Stage.NONE)), false, NOON.plusSeconds(3600));

        assertThat(message.title()).isEqualTo("Resolved already: n1 is down (lab)");
        assertThat(message.lines())
                .containsExactly("It does not answer. It is back.", "Cost: 4 GPUs.", "When: 2027-03-10 12:00 UTC");
    }

    @Test
    void aPageStaysUnderTheSitesAddress() {
        assertThat(WORDING.link("@other/a b>é")).isEqualTo("https://hpc.example.edu/%40other/a%20b%3E%C3%A9");
    }

    @Test
    void theDigestComesOnceADayAndOnlyWithNews() {
        LocalTime eight = LocalTime.of(8, 0);
        ZonedDateTime morning = NOON.atZone(ZoneOffset.UTC).plusHours(20);
        assertThat(Digest.isDue(eight, NOON, morning.minusSeconds(1))).isFalse();
        assertThat(Digest.isDue(eight, NOON, morning)).isTrue();
        assertThat(Digest.isDue(eight, morning.toInstant(), morning.plusHours(23)))
                .isFalse();

        Digest digest = new Digest(NOON);
        digest.add(Occurrence.of(IDLE), NOON.minusSeconds(1), true);
        assertThat(digest.message(WORDING)).isEmpty();
        digest.add(Occurrence.of(shared("n2", Severity.INFO)), NOON, false);
        assertThat(digest.message(WORDING).orElseThrow().lines())
                .containsExactly("• Nodes down (lab): 1 new, 0 resolved, 2 open (1 acknowledged): n2");
    }

    @Test
    void anOutageIsAnnouncedRecalledBegunAndEndedOrCalledOff() {
        assertThat(outageAt(0, null)).containsExactly("ONCE Planned outage from 2027-03-17 12:00 UTC");
        assertThat(outageAt(3, null)).isEmpty();
        assertThat(outageAt(6, null)).containsExactly("ONCE Reminder: outage from 2027-03-17 12:00 UTC");
        assertThat(outageAt(7, null)).containsExactly("OPEN Planned outage now, from 2027-03-17 12:00 UTC");
        assertThat(outageAt(8, day(8))).endsWith("RESOLVED The outage is over");
        assertThat(outageAt(8, day(2)))
                .endsWith("ONCE Called off: the outage from 2027-03-17 12:00 UTC")
                .noneMatch(told -> told.startsWith("OPEN"));
    }

    private static List<String> outageAt(int day, Instant ended) {
        return new Announcement(1, "lab", "Cooling", NOON, day(7), null, ended)
                .alertsAt(day(day), WORDING).stream()
                        .map(alert -> alert.state() + " " + alert.words().title())
                        .toList();
    }

    private static Instant day(int day) {
        return NOON.plus(Duration.ofDays(day));
    }
}
