package io.sluice.kit.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Days;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.formats.Drafts;
import io.sluice.formats.RunDraft;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class DaysTest {
    private static final Days DAYS = new Days(ZoneId.of("Europe/Luxembourg"));

    @Test
    void aDayWithAClockChangeHasItsRealLength() {
        long start = Instant.parse("2025-10-25T10:00:00Z").getEpochSecond();

        assertThat(slices(run(start, 2 * 86_400, 2 * 86_400)))
                .isEqualTo(Map.of(
                        LocalDate.of(2025, 10, 25),
                        12 * 3600L,
                        LocalDate.of(2025, 10, 26),
                        25 * 3600L,
                        LocalDate.of(2025, 10, 27),
                        11 * 3600L));
    }

    @Property(seed = "6")
    void theSlicesAddUpToTheActiveSeconds(
            @ForAll @LongRange(min = 1_700_000_000, max = 1_800_000_000) long start,
            @ForAll @LongRange(max = 5_000_000) long wall,
            @ForAll @LongRange(min = -3600, max = 100_000) long suspended) {
        long active = Math.max(0, wall - suspended);
        Collection<Long> slices = slices(run(start, wall, active)).values();

        assertThat(slices).allMatch(seconds -> seconds >= 0);
        assertThat(slices.stream().mapToLong(Long::longValue).sum()).isEqualTo(active);
    }

    @Test
    void aChangeTakesBackWhatTheRunHadAdded() {
        Run before = run(1_700_000_000, 10, 10);
        Run after = run(1_700_000_000, 25, 25);

        Entries entries = Entries.of(
                1,
                List.of(new RunChanges.Change(before, after)),
                (run, to) -> DAYS.split(run, (day, seconds) -> to.add(Line.of(run), day, 0, seconds)));

        assertThat(entries.sums().values()).containsExactly(new BigDecimal[] {BigDecimal.valueOf(15)});
    }

    private static Map<LocalDate, Long> slices(Run run) {
        Map<LocalDate, Long> slices = new HashMap<>();
        DAYS.split(run, (day, seconds) -> slices.put(LocalDate.ofEpochDay(day), seconds));
        return slices;
    }

    private static Run run(long start, long wall, long active) {
        RunDraft run = Drafts.completed("lab", 1, start, start + wall);
        run.elapsed = active;
        return run.toRun();
    }
}
