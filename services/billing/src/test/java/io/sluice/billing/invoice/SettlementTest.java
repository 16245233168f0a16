package io.sluice.billing.invoice;

import static io.sluice.billing.invoice.Year.JANUARY;
import static io.sluice.billing.invoice.Year.day;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Terms;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.Currency;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettlementTest {
    private static final YearMonth DECEMBER = JANUARY.plusMonths(11);
    private static final String PLAIN = "{currency: EUR, price-per-unit: 0.03, rates: [{cpu: 1}]}";
    private static final List<String> CARDS = List.of(
            PLAIN,
            "{currency: EUR, price-per-unit: 0.0317, prices: [{class: external, price-per-unit: 0.07}], rates: [{partition: gpu, cpu: 1, mem-gib: 1/27, gpu: 50}, {cpu: 0.57, mem-gib: 1/1.75}]}",
            "{currency: EUR, price-per-unit: 0.030, rates: [{partition: batch, free: true}, {cpu: 1/3, gpu: 7}]}");

    @Property(seed = "8", tries = 150)
    void invoicesAndAdjustmentsAddUpToTheChargesWhateverHappens(@ForAll Random random) {
        Year year = eventful(random);
        year.close(DECEMBER);

        BigDecimal credited = year.credits.stream().map(Credit::amount).reduce(BigDecimal.ZERO, BigDecimal::add);
        assertThat(sum(year.lines().map(Entry::money)))
                .isEqualByComparingTo(year.charged(JANUARY, DECEMBER).cost().subtract(credited));
        assertThat(year.close(DECEMBER)).isEmpty();
        assertThat(year.lines().filter(line -> line.key().kind() == Entry.Kind.COMPUTE))
                .allSatisfy(line -> assertThat(line.parts().units()).isEqualTo(line.units()));
    }

    @Property(seed = "8", tries = 150)
    void twelveMonthsAddUpToTheYear(@ForAll Random random) {
        Year year = eventful(random);

        assertThat(sum(IntStream.range(0, 12)
                        .mapToObj(JANUARY::plusMonths)
                        .map(month -> year.charged(month, month).cost())))
                .isEqualByComparingTo(year.charged(JANUARY, DECEMBER).cost());
    }

    @Property(seed = "8", tries = 100)
    void linesAddUpToTheirInvoiceAndVatIsRoundedOnceForEachRate(@ForAll Random random) {
        for (List<Entry> invoice : eventful(random).invoices) {
            List<Invoice.Vat> vat = Invoice.Vat.of(
                    invoice.stream()
                            .map(entry -> InvoiceLine.of(
                                    1, entry, false, 0, new BigDecimal(random.nextBoolean() ? "17" : "8.1")))
                            .toList(),
                    Currency.getInstance("EUR"));

            assertThat(sum(vat.stream().map(Invoice.Vat::net)))
                    .isEqualTo(sum(invoice.stream().map(Entry::money)));
            assertThat(vat)
                    .allSatisfy(one -> assertThat(one.amount()
                                    .subtract(one.net().multiply(one.percent()).movePointLeft(2))
                                    .abs())
                            .isLessThanOrEqualTo(new BigDecimal("0.005")));
        }
    }

    @Property(seed = "8", tries = 300)
    void aRunAcrossAMonthsEndOrAClockChangeIsInvoicedOnce(@ForAll Random random) {
        Year year = new Year(PLAIN);
        Run run = anyRun(random, 1, "cpu=100000");
        year.observe(1, run);
        IntStream.range(0, 12).mapToObj(JANUARY::plusMonths).forEach(year::close);

        assertThat(year.lines()
                        .flatMap(line -> line.parts().all().stream())
                        .mapToLong(RunParts.Part::seconds)
                        .sum())
                .isEqualTo(run.state() == RunState.NODE_FAIL ? 0 : run.activeSeconds());
    }

    @Property(seed = "8", tries = 100)
    void aRefundFollowsItsChargeThroughNewCardsAndPayers(@ForAll Random random) {
        Year year = eventful(random);
        year.credits.clear();
        year.credits.add(new Credit(99, 0, "iris", "a", "1", null, List.copyOf(year.runs.values()), "", ""));
        year.close(DECEMBER);
        year.card(day("2025-03-31"), pick(random, CARDS));
        year.accounts.add(new Terms.OfAccount("a", Terms.Field.PAYER, day("2025-02-10"), "late"));
        year.close(DECEMBER);

        assertThat(year.lines()
                        .collect(Collectors.toMap(Entry::billTo, Entry::money, BigDecimal::add))
                        .values())
                .allMatch(net -> net.signum() == 0);
    }

    @ParameterizedTest
    @CsvSource({
        "2025-03-30T00:00, 2025-04-01T06:00, 2025-03 47, 2025-04 6",
        "2025-10-26T00:00, 2025-11-01T01:00, 2025-10 145, 2025-11 1"
    })
    void aMonthHasTheHoursOfTheSitesClock(LocalDateTime start, LocalDateTime end, String first, String second) {
        Year year = new Year(PLAIN);
        long wall = second(end) - second(start);
        year.observe(1, Year.run(1, "a", second(start), wall, wall, "cpu=1", RunState.COMPLETED));

        assertThat(year.close(DECEMBER))
                .map(line -> line.key().item().month() + " " + line.units().rounded())
                .containsExactly(first, second);
    }

    @Test
    void aRunThatTurnsOutLostToANodeIsTakenBackAndOnlyThatRun() {
        Year year = new Year(PLAIN);
        long start = Year.DAYS.startOf(day("2025-01-10"));
        year.observe(1, Year.run(1, "a", start, 36_000, 36_000, "cpu=10", RunState.COMPLETED));
        year.observe(2, Year.run(2, "a", start, 3600, 3600, "cpu=10", RunState.COMPLETED));
        year.close(JANUARY);
        year.observe(1, Year.run(1, "a", start, 36_000, 36_000, "cpu=10", RunState.NODE_FAIL));

        assertThat(year.close(JANUARY.plusMonths(1))).singleElement().satisfies(line -> {
            assertThat(line.amount()).isEqualTo("-3.00");
            assertThat(line.parts().all())
                    .map(part -> part.job() + " " + part.seconds() + " "
                            + part.rate().basis())
                    .containsExactly("1 -36000 RATE_CARD", "1 36000 NODE_FAILURE");
        });
    }

    @Test
    void unitsWithAPayerAndNoPriceStopTheClosing() {
        Year year = new Year("rates: [{cpu: 1}]");
        year.observe(1, Year.run(1, "a", Year.DAYS.startOf(day("2025-01-10")), 60, 60, "cpu=1", RunState.COMPLETED));

        assertThatThrownBy(() -> year.close(JANUARY)).hasMessageStartingWith("no price is set for a in 2025-01");
    }

    private static Year eventful(Random random) {
        Year year = new Year(pick(random, CARDS));
        YearMonth closed = JANUARY;
        for (int event = 0; event < 60; event++) {
            int day = day("2025-01-01") + random.nextInt(365);
            String account = pick(random, List.of("a", "b", "c"));
            long id = 1L + random.nextInt(25);
            switch (random.nextInt(16)) {
                case 0 -> year.card(day, pick(random, CARDS));
                case 1 ->
                    year.accounts.add(new Terms.OfAccount(
                            pick(random, List.of(account, "unit1")),
                            Terms.Field.PAYER,
                            day,
                            pick(random, List.of("acme", "fund", ""))));
                case 2 ->
                    year.accounts.add(new Terms.OfAccount(
                            account, Terms.Field.PARENT, day, pick(random, List.of("unit1", "unit2"))));
                case 3 ->
                    year.accounts.add(new Terms.OfAccount(
                            "unit2", Terms.Field.CLASS, day, pick(random, List.of("external", "funded"))));
                case 4 ->
                    year.credits.add(new Credit(
                            event + 1,
                            day,
                            "iris",
                            account,
                            "",
                            BigDecimal.valueOf(1 + random.nextInt(9999), 2),
                            List.of(),
                            "",
                            ""));
                case 5 -> year.observe(id, null);
                case 6, 7, 8 -> {
                    year.close(closed);
                    closed = closed.equals(DECEMBER) ? closed : closed.plusMonths(random.nextInt(2));
                }
                default ->
                    year.observe(
                            id,
                            anyRun(
                                    random,
                                    id,
                                    "cpu=" + (1 + random.nextInt(64)) + ",mem=" + (1 + random.nextInt(99_999))
                                            + (random.nextBoolean() ? ",gres/gpu=2" : "")));
            }
        }
        return year;
    }

    /** Most begin shortly before a month ends or the clock changes, and some are suspended for a while. */
    private static Run anyRun(Random random, long id, String tres) {
        String edge = pick(
                random,
                List.of(
                        "2025-02-01",
                        "2025-03-01",
                        "2025-03-30",
                        "2025-04-01",
                        "2025-07-01",
                        "2025-10-26",
                        "2025-11-01"));
        int wall = 1 + random.nextInt(pick(random, List.of(100, 100_000, 4_000_000)));
        return Year.run(
                id,
                pick(random, List.of("a", "b", "c")),
                Year.DAYS.startOf(day(edge)) - random.nextInt(Math.min(wall, 1_000_000)),
                wall,
                random.nextBoolean() ? wall : random.nextInt(wall),
                tres,
                random.nextInt(10) == 0 ? RunState.NODE_FAIL : RunState.COMPLETED);
    }

    private static long second(LocalDateTime time) {
        return time.atZone(Year.ZONE).toEpochSecond();
    }

    private static <T> T pick(Random random, List<T> all) {
        return all.get(random.nextInt(all.size()));
    }

    private static BigDecimal sum(Stream<BigDecimal> amounts) {
        return amounts.reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
