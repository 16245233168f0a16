package io.sluice.billing.budget;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Days;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandingTest {
    private static final Days DAYS = new Days(ZoneId.of("Europe/Luxembourg"));
    private static final Budget YEARLY = new Budget(
            1,
            "a",
            null,
            LocalDate.of(2025, 1, 1),
            LocalDate.of(2026, 1, 1),
            new BigDecimal(1000),
            false,
            List.of(80, 100),
            false);

    @ParameterizedTest
    @CsvSource({
        "2024-12-31, 0,       0,   upcoming,  ,           0",
        "2025-01-11, 100,     100, open,      2025-04-11, 0",
        "2025-07-01, 799.999, 300, open,      2025-07-21, 0",
        "2025-07-01, 800,     0,   open,      ,           80",
        "2025-12-20, 800,     300, open,      ,           80",
        "2025-07-01, 1000,    300, exhausted, ,           100",
        "2026-01-01, 1200,    300, ended,     ,           0"
    })
    void runsOutAtThePaceOfTheLastThirtyDays(
            LocalDate today, BigDecimal used, BigDecimal recent, String state, LocalDate runsOutOn, int reached) {
        Standing standing = Standing.of(
                YEARLY, "units", new Standing.Spending(used, recent, BigDecimal.ZERO, 0), DAYS, DAYS.startOf((int)
                        today.toEpochDay()));

        assertThat(Arrays.asList(standing.state(), standing.runsOutOn(), standing.reached()))
                .containsExactly(state, runsOutOn, reached);
    }
}
