package io.sluice.billing.invoice;

import io.sluice.billing.charges.Charge;
import io.sluice.billing.charges.Pricing;
import io.sluice.contracts.Days;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Terms;
import io.sluice.contracts.Tres;
import io.sluice.formats.Drafts;
import io.sluice.formats.RunDraft;
import io.sluice.kit.ledger.Ledger;
import io.sluice.pricing.Cards;
import io.sluice.pricing.Lineage;
import io.sluice.pricing.Prices;
import io.sluice.pricing.Tariff;
import io.sluice.site.SiteFile;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A site's 2025, in which anything can happen in any order. Its zone changes the clock on March 30 and October 26. */
final class Year implements Settlement.Invoiced {
    static final ZoneId ZONE = ZoneId.of("Europe/Luxembourg");
    static final Days DAYS = new Days(ZONE);
    static final YearMonth JANUARY = YearMonth.of(2025, 1);
    static final Map<String, String> PARENTS =
            Map.of("unit1", "root", "unit2", "root", "a", "unit1", "b", "unit1", "c", "unit2");

    final Map<Long, Run> runs = new HashMap<>();
    final SortedMap<Integer, String> cards = new TreeMap<>();
    final List<Terms.OfAccount> accounts = new ArrayList<>();
    final List<Credit> credits = new ArrayList<>();
    final List<List<Entry>> invoices = new ArrayList<>();
    private final List<Ledger.Sum> ledger = new ArrayList<>();

    Year(String card) {
        card(day("2024-01-01"), card);
        accounts.add(new Terms.OfAccount("root", Terms.Field.PAYER, 0, "university"));
    }

    static int day(String date) {
        return (int) LocalDate.parse(date).toEpochDay();
    }

    static Run run(
            long id, String account, long start, long wallSeconds, long activeSeconds, String tres, RunState state) {
        RunDraft draft = Drafts.completed("iris", id, start, start + wallSeconds);
        draft.account = account;
        draft.partition = tres.contains("gpu") ? "gpu" : "batch";
        draft.allocated = Tres.parse(tres);
        draft.state = state;
        Run run = draft.toRun();
        return run.moved(start, start, start + wallSeconds, activeSeconds);
    }

    Prices prices() {
        Terms terms = new Terms(cards, List.of(), accounts, day("2025-01-01"));
        Cards all = new Cards(SiteFile.defaults(), terms);
        return new Prices(
                all,
                Tariff.of(DAYS, all, List.of(), List.of()),
                new Lineage((cluster, account) -> Optional.ofNullable(PARENTS.get(account)), List.of(), accounts, DAYS),
                terms);
    }

    /** Adds, corrects or, with null, removes a run. */
    void observe(long id, Run run) {
        Run before = run == null ? runs.remove(id) : runs.put(id, run);
        ledger.addAll(new Pricing(prices().tariff()).sums(List.of(new RunChanges.Change(before, run))));
    }

    void card(int from, String yaml) {
        cards.put(from, yaml);
        ledger.clear();
        ledger.addAll(new Pricing(prices().tariff())
                .sums(runs.values().stream()
                        .map(run -> new RunChanges.Change(null, run))
                        .toList()));
    }

    /** Returns the lines of its invoices. */
    List<Entry> close(YearMonth month) {
        Prices prices = prices();
        Collection<List<Entry>> issued = new Settlement(
                        prices, this, (any, consumer) -> runs.values().forEach(consumer))
                .lines(month, new Pricing(prices.tariff()).items(prices, ledger), credits)
                .values();
        invoices.addAll(issued);
        return issued.stream().flatMap(List::stream).toList();
    }

    Charge charged(YearMonth first, YearMonth last) {
        Prices prices = prices();
        return new Pricing(prices.tariff())
                .charge(
                        prices,
                        ledger.stream()
                                .filter(sum -> sum.period() >= first.atDay(1).toEpochDay()
                                        && sum.period() <= last.atEndOfMonth().toEpochDay())
                                .toList());
    }

    Stream<Entry> lines() {
        return invoices.stream().flatMap(List::stream);
    }

    @Override
    public Map<Entry.Key, Entry> entries() {
        return lines().map(
                        line -> new Entry(line.key(), line.units(), line.amount(), line.description(), new RunParts()))
                .collect(Collectors.toMap(Entry::key, line -> line, Entry::plus));
    }

    @Override
    public Map<Entry.Key, RunParts> parts(YearMonth month) {
        Map<Entry.Key, RunParts> parts = new HashMap<>();
        lines().filter(line -> line.key().item().month().equals(month))
                .forEach(line -> parts.computeIfAbsent(line.key(), key -> new RunParts())
                        .and(line.parts().encode()));
        return parts;
    }
}
