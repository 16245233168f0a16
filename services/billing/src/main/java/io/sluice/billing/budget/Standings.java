package io.sluice.billing.budget;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.billing.charges.Charge;
import io.sluice.billing.charges.ChargeLedger;
import io.sluice.billing.charges.Charges;
import io.sluice.billing.invoice.Credit;
import io.sluice.contracts.Days;
import io.sluice.contracts.Run;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.DatedTree;
import io.sluice.kit.cluster.Presence;
import io.sluice.kit.db.Where;
import io.sluice.kit.ledger.Ledger;
import io.sluice.pricing.Prices;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out how budgets stand, with one reading of the ledger for all. */
@Singleton
class Standings {
    /** For more, reading all accounts is quicker than choosing them. */
    private static final int FEW_ACCOUNTS = 10;

    private static final class Tally {
        final List<Credit> credits = new ArrayList<>();
        final List<Ledger.Sum> sums = new ArrayList<>();
        final List<Prices.Piece> ahead = new ArrayList<>();
    }

    private final ChargeLedger ledger;
    private final Clusters clusters;

    Standings(ChargeLedger ledger, Clusters clusters) {
        this.ledger = ledger;
        this.clusters = clusters;
    }

    List<Standing> of(List<Budget> budgets) {
        return budgets.isEmpty()
                ? List.of()
                : ledger.read(charges -> of(budgets, charges, Instant.now().getEpochSecond()));
    }

    private List<Standing> of(List<Budget> budgets, Charges charges, long now) {
        Prices prices = charges.prices();
        Days days = prices.tariff().days();
        int today = days.of(now);
        TreeSet<Integer> cuts = budgets.stream()
                .flatMap(one -> Stream.of(one.fromDay(), one.toDay(), Standing.paceFrom(one, today)))
                .collect(Collectors.toCollection(TreeSet::new));
        Map<String, List<Budget>> byAccount = budgets.stream().collect(Collectors.groupingBy(Budget::account));
        Where where = Charges.during(cuts.first(), cuts.last());
        if (byAccount.size() <= FEW_ACCOUNTS) {
            DatedTree tree = DatedTree.ofDays(clusters, prices.lineage(), "period");
            where.and(new Where()
                    .and("false")
                    .or(byAccount.keySet().stream().map(tree::below).toList()));
        }
        Map<Long, Tally> tallies = new HashMap<>();
        budgets.forEach(budget -> tallies.put(budget.id(), new Tally()));
        for (Ledger.Sum sum : charges.sums(where, cuts)) {
            over(
                            byAccount,
                            prices.lineage()
                                    .path(sum.line().cluster(), sum.line().account(), sum.period()))
                    .filter(budget -> budget.includes(sum.line().cluster(), sum.period()))
                    .forEach(budget ->
                            requireNonNull(tallies.get(budget.id())).sums.add(sum));
        }
        Presence presence = clusters.presence();
        clusters.names().stream()
                .flatMap(cluster -> charges.running(cluster).stream())
                .filter(run -> !presence.hasVanished(run))
                .forEach(run -> over(byAccount, prices.lineage().path(run.cluster(), run.account(), today))
                        .filter(budget -> budget.includes(run.cluster(), Math.max(today, budget.fromDay())))
                        .forEach(budget -> ahead(run, budget, prices, now)
                                .ifPresent(requireNonNull(tallies.get(budget.id())).ahead::add)));
        for (Credit credit : Credit.all(charges.sql())) {
            over(
                            byAccount,
                            prices.lineage().paths(credit.cluster(), credit.account()).values().stream()
                                    .flatMap(List::stream)
                                    .distinct()
                                    .toList())
                    .forEach(budget ->
                            requireNonNull(tallies.get(budget.id())).credits.add(credit));
        }
        Currency currency = prices.currency();
        return budgets.stream()
                .map(budget -> {
                    Tally tally = requireNonNull(tallies.get(budget.id()));
                    Charge all = charges.charge(tally.sums);
                    Charge recent = charges.charge(tally.sums.stream()
                            .filter(sum -> sum.period() >= Standing.paceFrom(budget, today))
                            .toList());
                    BigDecimal used = tally.credits.stream()
                            .map(credit -> credit.worth(
                                    prices,
                                    (cluster, account, day) -> budget.includes(cluster, day)
                                            && prices.lineage()
                                                    .path(cluster, account, day)
                                                    .contains(budget.account())))
                            .map(worth -> in(budget, worth.units().rounded(), worth.money()))
                            .reduce(in(budget, all.serviceUnits(), all.cost()), BigDecimal::subtract);
                    BigDecimal committed = tally.ahead.stream()
                            .map(piece -> in(
                                    budget,
                                    requireNonNull(piece.units()).rounded(),
                                    requireNonNull(piece.units())
                                            .cost(piece.item().price())))
                            .reduce(BigDecimal.ZERO, BigDecimal::add);
                    return Standing.of(
                            budget,
                            budget.inMoney() ? String.valueOf(currency) : "units",
                            new Standing.Spending(
                                    used,
                                    in(budget, recent.serviceUnits(), recent.cost()),
                                    committed,
                                    all.unpricedRuns()),
                            days,
                            now);
                })
                .toList();
    }

    private static Stream<Budget> over(Map<String, List<Budget>> byAccount, List<String> path) {
        return path.stream().flatMap(account -> byAccount.getOrDefault(account, List.of()).stream());
    }

    /** The rest of a run within the budget's dates, at today's rate and price. With no time limit, it goes on to their end. */
    private static Optional<Prices.Piece> ahead(Run run, Budget budget, Prices prices, long now) {
        Days days = prices.tariff().days();
        int today = days.of(now);
        long end = Math.min(
                days.startOf(budget.toDay()),
                run.timeLimitSeconds() == null
                        ? Long.MAX_VALUE
                        : run.seenAt() + run.timeLimitSeconds() - run.activeSeconds());
        long seconds = Math.max(0, end - Math.max(run.seenAt(), days.startOf(budget.fromDay())));
        return prices.tariff()
                .rate(run, today)
                .map(rate -> new Prices.Piece(
                        today, seconds, rate, prices.item(run.cluster(), run.account(), run.partition(), today)));
    }

    private static BigDecimal in(Budget budget, @Nullable BigDecimal units, @Nullable BigDecimal money) {
        return requireNonNullElse(budget.inMoney() ? money : units, BigDecimal.ZERO);
    }
}
