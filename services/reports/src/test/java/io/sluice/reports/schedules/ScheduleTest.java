package io.sluice.reports.schedules;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.reports.compose.Cadence;
import io.sluice.reports.compose.Kind;
import io.sluice.reports.compose.Subject;
import io.sluice.reports.render.Format;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    private static final ZoneId ZONE = ZoneId.of("Europe/Luxembourg");
    private static final Instant NOW = Instant.parse("2026-07-10T12:00:00Z");
    private static final List<String> ALL = List.of("a@x", "b@x", "c@x");

    private final Schedule behind = new Schedule(
            1,
            Kind.USAGE,
            new Subject("physics", "", "", Cadence.QUARTER.around(LocalDate.of(2026, 2, 3))),
            Format.PDF,
            Cadence.QUARTER,
            ALL,
            "admin",
            new Schedule.Progress(NOW, List.of(), null, ""));

    @Test
    void afterDowntimeEachMissedPeriodIsDueAtOnceAndTheNextWhenItHasSettled() {
        Schedule.Outcome sent = new Schedule.Outcome(ALL, List.of(), "");
        Schedule second = behind.after(sent, ZONE, NOW);
        Schedule third = second.after(sent, ZONE, NOW);

        assertThat(second.subject().period().words()).isEqualTo("April 2026 to June 2026");
        assertThat(second.progress().due()).isEqualTo(NOW);
        assertThat(third.progress().due()).isEqualTo("2026-10-01T04:00:00Z");
        assertThat(third.waiting()).isEqualTo(ALL);
    }

    @Test
    void onlyAnAddressThatWasPutOffIsTriedAgain() {
        Schedule tried = behind.after(new Schedule.Outcome(List.of("a@x"), List.of("b@x"), "c@x is full"), ZONE, NOW);

        assertThat(tried.subject()).isEqualTo(behind.subject());
        assertThat(tried.waiting()).containsExactly("c@x");
        assertThat(tried.progress())
                .isEqualTo(new Schedule.Progress(NOW.plusSeconds(900), List.of("a@x", "b@x"), NOW, "c@x is full"));
        assertThat(tried.after(new Schedule.Outcome(List.of("c@x"), List.of(), ""), ZONE, NOW)
                        .subject()
                        .period()
                        .from())
                .isEqualTo("2026-04-01");
    }
}
