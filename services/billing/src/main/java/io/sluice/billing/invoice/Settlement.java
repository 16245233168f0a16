package io.sluice.billing.invoice;

import io.sluice.billing.charges.Pricing;
import io.sluice.contracts.Run;
import io.sluice.pricing.Lineage;
import io.sluice.pricing.Prices;
import io.sluice.pricing.Rate;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Works out the lines that a closing invoices: for each item up to its month, what is owed now less what was invoiced before.
 * So late runs, corrections, new cards and new payers all take one path, and the lines of an item always add up to its charge.
 *
 * <p>The ledger tells which earlier months differ. Only those, and the month itself, are priced run by run.
 */
final class Settlement {
    /** What was invoiced before. */
    interface Invoiced {
        /** The sums of all issued lines, without their runs. */
        Map<Entry.Key, Entry> entries();

        /** The runs of a month's issued lines. */
        Map<Entry.Key, RunParts> parts(YearMonth month);
    }

    /** At least the runs that held nodes in a month. */
    interface Runs {
        void of(YearMonth month, Consumer<Run> consumer);
    }

    private final Prices prices;
    private final Invoiced invoiced;
    private final Runs runs;

    Settlement(Prices prices, Invoiced invoiced, Runs runs) {
        this.prices = prices;
        this.invoiced = invoiced;
        this.runs = runs;
    }

    /** Throws {@link IllegalArgumentException} if a price is missing. Lines that all come to nothing wait for one that does not. */
    Map<Lineage.BillTo, List<Entry>> lines(
            YearMonth month, Map<Prices.Item, Pricing.Amount> ledger, List<Credit> credits) {
        Map<Entry.Key, Entry> before = new HashMap<>(invoiced.entries());
        Map<Entry.Key, Entry> owed = new HashMap<>();
        Entry.of(ledger, credits, prices, Credit.Within.ALL)
                .filter(entry -> entry.key().item().billTo() != null
                        && (entry.key().kind() == Entry.Kind.CREDIT
                                || !entry.key().item().month().isAfter(month)))
                .forEach(entry -> owed.put(entry.key(), entry));
        List<Entry> byLedger = differences(owed, before).toList();
        Set<Lineage.BillTo> withMoney = byLedger.stream()
                .filter(line -> line.money().signum() != 0)
                .map(Entry::billTo)
                .collect(Collectors.toSet());
        Set<YearMonth> months = byLedger.stream()
                .filter(line -> withMoney.contains(line.billTo()))
                .map(Entry::key)
                .filter(key -> key.kind() == Entry.Kind.COMPUTE)
                .map(key -> key.item().month())
                .collect(Collectors.toCollection(TreeSet::new));
        months.add(month);
        for (YearMonth one : months) {
            owed.keySet()
                    .removeIf(key -> key.kind() == Entry.Kind.COMPUTE
                            && key.item().month().equals(one));
            priced(one)
                    .forEach((item, parts) ->
                            owed.put(new Entry.Key(item, 0), Entry.charge(item, parts.units(), parts)));
            invoiced.parts(one).forEach((key, parts) -> before.computeIfPresent(key, (same, sum) -> sum.with(parts)));
        }
        Map<Lineage.BillTo, List<Entry>> lines = differences(owed, before)
                .sorted(Comparator.comparing(Entry::key, Entry.Key.IN_ORDER))
                .collect(Collectors.groupingBy(
                        Entry::billTo,
                        () -> new TreeMap<>(Comparator.comparing(Lineage.BillTo::payer)
                                .thenComparing(Lineage.BillTo::costCentre)
                                .thenComparing(Lineage.BillTo::grant)),
                        Collectors.toList()));
        // The export can be ahead of the ledger, and then give money to a payer whose earlier months were not read.
        lines.values()
                .forEach(all -> all.removeIf(line -> line.key().kind() == Entry.Kind.COMPUTE
                        && !months.contains(line.key().item().month())));
        lines.values()
                .removeIf(all -> all.stream().allMatch(line -> line.money().signum() == 0));
        return lines;
    }

    private Map<Prices.Item, RunParts> priced(YearMonth month) {
        Map<Prices.Item, RunParts> items = new HashMap<>();
        runs.of(month, run -> {
            for (Prices.Piece piece : prices.pieces(run)) {
                Rate rate = piece.rate();
                if (rate != null
                        && piece.item().billTo() != null
                        && piece.item().month().equals(month)) {
                    items.computeIfAbsent(piece.item(), item -> new RunParts())
                            .add(new RunParts.Part(
                                    run.jobId(), run.submit(), run.job(), run.user(), piece.seconds(), rate));
                }
            }
        });
        return items;
    }

    private static Stream<Entry> differences(Map<Entry.Key, Entry> owed, Map<Entry.Key, Entry> before) {
        return Stream.concat(
                        owed.values().stream().map(now -> now.minus(before.getOrDefault(now.key(), now.none()))),
                        before.values().stream()
                                .filter(old -> !owed.containsKey(old.key()))
                                .map(old -> old.none().minus(old)))
                .filter(line -> !line.isNothing());
    }
}
