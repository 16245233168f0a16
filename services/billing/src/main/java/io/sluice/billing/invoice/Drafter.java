package io.sluice.billing.invoice;

import static java.util.Objects.requireNonNull;

import io.sluice.billing.charges.ChargeLedger;
import io.sluice.billing.charges.Charges;
import io.sluice.billing.charges.Pricing;
import io.sluice.billing.charges.StoredBytes;
import io.sluice.billing.terms.Books;
import io.sluice.billing.terms.Issuer;
import io.sluice.billing.terms.Json;
import io.sluice.billing.terms.Payer;
import io.sluice.contracts.Run;
import io.sluice.contracts.Terms;
import io.sluice.kit.api.Problem;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Sql;
import io.sluice.kit.projection.RunExportClient;
import io.sluice.pricing.Cards;
import io.sluice.pricing.Lineage;
import io.sluice.pricing.Prices;
import io.sluice.pricing.Units;
import io.sluice.site.RateCard;
import io.sluice.site.RateCardFile;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Drafts the invoices of a month, in place of any draft before. */
@Singleton
class Drafter {
    private record Reading(Map<Prices.Item, Pricing.Amount> items, List<String> gaps) {}

    private final Site site;
    private final Tariffs tariffs;
    private final ChargeLedger ledger;
    private final StoredBytes stored;
    private final Gaps gaps;
    private final RunExportClient export;

    Drafter(Site site, Tariffs tariffs, ChargeLedger ledger, StoredBytes stored, Gaps gaps, RunExportClient export) {
        this.site = site;
        this.tariffs = tariffs;
        this.ledger = ledger;
        this.stored = stored;
        this.gaps = gaps;
        this.export = export;
    }

    void draft(Books.Session session, YearMonth month) {
        Sql sql = session.sql();
        Optional<YearMonth> closed = Closing.all(sql).stream()
                .filter(one -> one.is(Closing.State.ISSUED))
                .map(one -> YearMonth.parse(one.period()))
                .findFirst();
        int end = firstDay(month.plusMonths(1));
        if (end > tariffs.today()) {
            throw Problem.conflict(month + " has not ended");
        }
        if (closed.filter(month::isBefore).isPresent()) {
            throw Problem.conflict(
                    closed.get() + " is closed; draft it again, or a later month, for what has changed in " + month);
        }
        Prices prices = tariffs.prices();
        InvoiceTable table = new InvoiceTable(sql);
        Currency currency = prices.currency();
        if (sql.one(
                "select exists (select from billing.invoice where number is not null and currency <> ?)",
                row -> row.getBoolean(1),
                currency == null ? "" : currency.getCurrencyCode())) {
            throw Problem.conflict("the site's currency is no longer that of its invoices; set it back");
        }
        Integer start = tariffs.terms().invoiceFrom();
        if (start == null) {
            throw Problem.conflict("nothing is invoiced until 'sluice issuer set --invoice-from' gives a start date");
        }
        int firstNew = Math.min(
                Math.max(start, closed.map(last -> firstDay(last.plusMonths(1))).orElse(start)),
                Math.max(start, firstDay(month)));
        stored.refresh(prices.cards(), firstNew - 31);
        Reading reading = ledger.read(
                charges -> new Reading(charges.items(Charges.during(start, end)), gaps.of(charges, firstNew, end)));
        Map<Lineage.BillTo, List<Entry>> lines = Problem.ifWrong(
                () -> new Settlement(prices, table, this::runs).lines(month, reading.items(), Credit.all(sql)));
        Map<Optional<Lineage.BillTo>, Long> unpriced = reading.items().entrySet().stream()
                .filter(item -> !item.getKey().month().isBefore(YearMonth.from(LocalDate.ofEpochDay(firstNew))))
                .collect(Collectors.groupingBy(
                        item -> Optional.ofNullable(item.getKey().billTo()),
                        Collectors.summingLong(item -> item.getValue().unpricedRuns())));

        sql.execute("delete from billing.closing where state <> 'ISSUED'");
        long closing = sql.one(
                "insert into billing.closing (month, state, drafted_by, gaps, unpriced_runs, fixed) values (?, 'DRAFT', ?, ?, ?, ?::jsonb) returning id",
                row -> row.getLong(1),
                month.toString(),
                session.actor(),
                reading.gaps().toArray(String[]::new),
                unpriced.values().stream().mapToLong(Long::longValue).sum(),
                Json.write(new Terms.Fixed(end, RateCardFile.write(RateCard.of(site)), tariffs.weights())));
        Issuer issuer = Issuer.read(sql).orElseThrow();
        Map<String, Payer> payers = Payer.all(sql);
        Map<List<String>, BigDecimal> earlierVat = table.vatPercents();
        lines.forEach((to, entries) -> {
            Payer payer = requireNonNull(payers.get(to.payer()));
            List<InvoiceLine> numbered = new ArrayList<>();
            for (Entry entry : entries) {
                YearMonth own = entry.key().item().month();
                BigDecimal earlier = earlierVat.get(List.of(payer.id(), own.toString()));
                numbered.add(InvoiceLine.of(
                        numbered.size() + 1,
                        entry,
                        entry.key().credit() == 0
                                && closed.filter(last -> !own.isAfter(last)).isPresent(),
                        entry.parts().runs(),
                        earlier != null ? earlier : vatPercent(prices.cards(), payer, own)));
            }
            table.add(
                    closing,
                    issuer,
                    payer,
                    to,
                    requireNonNull(currency),
                    entries,
                    numbered,
                    unpriced.getOrDefault(Optional.of(to), 0L));
        });
    }

    private void runs(YearMonth month, Consumer<Run> consumer) {
        export.readHeld(
                tariffs.days().startOf(firstDay(month)),
                tariffs.days().startOf(firstDay(month.plusMonths(1))),
                runs -> runs.forEach(consumer));
    }

    private static BigDecimal vatPercent(Cards cards, Payer payer, YearMonth month) {
        return Optional.ofNullable(payer.vatPercent())
                .or(() -> Optional.ofNullable(
                        cards.on(firstDay(month.plusMonths(1)) - 1).vatPercent()))
                .map(Units::shortest)
                .orElseThrow(() -> Problem.conflict("no VAT rate is set for the payer " + payer.id() + " in " + month
                        + "; give it or the rate card a 'vat-percent', which can be 0"));
    }

    private static int firstDay(YearMonth month) {
        return (int) month.atDay(1).toEpochDay();
    }
}
