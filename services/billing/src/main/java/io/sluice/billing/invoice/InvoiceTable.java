package io.sluice.billing.invoice;

import static java.util.Objects.requireNonNullElse;

import io.sluice.billing.terms.Issuer;
import io.sluice.billing.terms.Json;
import io.sluice.billing.terms.Payer;
import io.sluice.contracts.Labels;
import io.sluice.kit.api.Shown;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.pricing.Lineage;
import io.sluice.pricing.Prices;
import io.sluice.pricing.Units;
import io.sluice.site.Site;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The tables of invoices and their lines. */
record InvoiceTable(Sql sql) implements Settlement.Invoiced {
    /** A cancellation is of the period of what it cancels. */
    static final String PERIOD =
            "coalesce((select month from billing.invoice old join billing.closing its on its.id = old.closing where old.number = invoice.cancels), month)";

    private static final String INVOICES = " from billing.invoice join billing.closing on closing.id = closing";
    private static final String LINES = INVOICES + " join billing.line on line.invoice = invoice.id";
    private static final String ENTRY =
            "line.month, cluster, account, partition, price, currency, payer ->> 'id', cost_centre, grant_reference, credit, units, amount, description";
    private static final Where ISSUED = new Where().and("state = 'ISSUED'");

    /** A line, and where it is. */
    record Placed(long invoice, @Nullable String number, InvoiceLine line, Entry entry) {}

    @Override
    public Map<Entry.Key, Entry> entries() {
        Map<Entry.Key, Entry> sums = new HashMap<>();
        sql.stream(
                "select " + ENTRY + LINES + ISSUED.sql(),
                InvoiceTable::entry,
                entry -> sums.merge(entry.key(), entry, Entry::plus));
        return sums;
    }

    @Override
    public Map<Entry.Key, RunParts> parts(YearMonth month) {
        Map<Entry.Key, RunParts> sums = new HashMap<>();
        sql.streamLarge(
                "select " + ENTRY + ", parts" + LINES + ISSUED.sql() + " and line.month = ?",
                row -> Map.entry(entry(row).key(), row.getBytes("parts")),
                line -> sums.computeIfAbsent(line.getKey(), key -> new RunParts())
                        .and(line.getValue()),
                month.toString());
        return sums;
    }

    /** By payer and month, the rate at which that was first invoiced since any cancellation. */
    Map<List<String>, BigDecimal> vatPercents() {
        Map<List<String>, BigDecimal> percents = new HashMap<>();
        sql.stream(
                "select payer ->> 'id', line.month, case when cancels is null then vat_percent end" + LINES
                        + ISSUED.sql() + " and credit = 0 order by invoice.id",
                row -> Map.entry(
                        List.of(row.getString(1), row.getString(2)), Optional.ofNullable(row.getBigDecimal(3))),
                line -> line.getValue()
                        .ifPresentOrElse(
                                percent -> percents.putIfAbsent(line.getKey(), percent),
                                () -> percents.remove(line.getKey())));
        return percents;
    }

    /** Returns its id. */
    long add(
            long closing,
            Issuer issuer,
            Payer payer,
            Lineage.BillTo to,
            Currency currency,
            List<Entry> entries,
            List<InvoiceLine> lines,
            long unpricedRuns) {
        List<Invoice.Vat> vat = Invoice.Vat.of(lines, currency);
        BigDecimal net = vat.stream().map(Invoice.Vat::net).reduce(BigDecimal.ZERO, BigDecimal::add);
        long id = sql.one(
                "insert into billing.invoice (closing, issuer, payer, cost_centre, grant_reference, currency, net, vat, gross, unpriced_runs) values (?, ?::jsonb, ?::jsonb, ?, ?, ?, ?, ?::jsonb, ?, ?) returning id",
                row -> row.getLong(1),
                closing,
                Json.write(issuer),
                Json.write(payer),
                to.costCentre(),
                to.grant(),
                currency.getCurrencyCode(),
                net,
                Json.write(vat),
                vat.stream().map(Invoice.Vat::amount).reduce(net, BigDecimal::add),
                unpricedRuns);
        for (InvoiceLine line : lines) {
            Entry entry = entries.get(line.line() - 1);
            Prices.Item item = entry.key().item();
            sql.execute(
                    "insert into billing.line values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    id,
                    line.line(),
                    line.adjustment(),
                    line.month(),
                    item.cluster(),
                    item.account(),
                    item.partition(),
                    entry.key().credit(),
                    entry.description(),
                    line.runs(),
                    entry.units().exact().toString(),
                    line.price(),
                    line.amount(),
                    line.vatPercent(),
                    entry.parts().all().stream()
                            .map(RunParts.Part::job)
                            .distinct()
                            .toArray(String[]::new),
                    entry.parts().encode());
        }
        return id;
    }

    /** In the order in which they were drafted. */
    List<Invoice> invoices(Where where) {
        return sql.list(
                "select invoice.id, number, state, " + PERIOD
                        + ", issued_on, due_on, issuer, payer, cost_centre, grant_reference, currency, net, vat, gross, invoice.unpriced_runs, cancels, (select number from billing.invoice note where note.cancels = invoice.number)"
                        + INVOICES + where.sql() + " order by invoice.id",
                row -> new Invoice(
                        row.getLong(1),
                        row.getString(2),
                        row.getBigDecimal(14).signum() < 0 ? "credit-note" : "invoice",
                        Labels.of(Closing.State.valueOf(row.getString(3))),
                        row.getString(4),
                        row.getObject(5, LocalDate.class),
                        row.getObject(6, LocalDate.class),
                        Json.read(row.getString(7), Issuer.class),
                        Json.read(row.getString(8), Payer.class),
                        Shown.text(row.getString(9)),
                        Shown.text(row.getString(10)),
                        row.getString(11),
                        row.getBigDecimal(12),
                        List.of(Json.read(row.getString(13), Invoice.Vat[].class)),
                        row.getBigDecimal(14),
                        row.getLong(15),
                        row.getString(16),
                        row.getString(17)),
                where.values());
    }

    List<Placed> lines(Where where, boolean withRuns) {
        return sql.list(
                "select " + ENTRY + ", invoice.id, number, line.line, adjustment, runs, vat_percent"
                        + (withRuns ? ", parts" : "") + LINES + where.sql() + " order by invoice.id, line.line",
                row -> new Placed(
                        row.getLong("id"),
                        row.getString("number"),
                        InvoiceLine.of(
                                row.getInt("line"),
                                entry(row),
                                row.getBoolean("adjustment"),
                                row.getLong("runs"),
                                row.getBigDecimal("vat_percent")),
                        withRuns ? entry(row).with(new RunParts().and(row.getBytes("parts"))) : entry(row)),
                where.values());
    }

    /** Issues the mirror of an invoice, in a closing of its own, and returns its number. The next draft has the lines anew. */
    String cancel(Invoice invoice, String reason, String actor, LocalDate date) {
        sql.execute("delete from billing.closing where state <> 'ISSUED'");
        long closing = sql.one(
                "insert into billing.closing (month, state, drafted_by, issued_by, issued_on, gaps, reason, unpriced_runs, fixed) select month, state, ?, ?, ?, '{}', ?, 0, fixed from billing.closing order by id desc limit 1 returning id",
                row -> row.getLong(1),
                actor,
                actor,
                date,
                reason);
        List<Entry> entries = new ArrayList<>();
        List<InvoiceLine> lines = new ArrayList<>();
        for (Placed placed : lines(new Where().and("invoice.id = ?", invoice.id()), true)) {
            Entry back = placed.entry().none().minus(placed.entry());
            Entry entry = new Entry(
                    back.key(),
                    back.units(),
                    back.amount(),
                    "Cancels " + invoice.number() + ": " + reason,
                    back.parts());
            entries.add(entry);
            lines.add(InvoiceLine.of(
                    placed.line().line(),
                    entry,
                    false,
                    placed.line().runs(),
                    placed.line().vatPercent()));
        }
        long id = add(
                closing,
                invoice.issuer(),
                invoice.payer(),
                entries.get(0).billTo(),
                Currency.getInstance(invoice.currency()),
                entries,
                lines,
                0);
        sql.execute("update billing.invoice set cancels = ? where id = ?", invoice.number(), id);
        return issue(invoices(new Where().and("invoice.id = ?", id)).get(0), date);
    }

    /** Gives it the year's next number. The counter is a row, so a transaction that fails leaves no gap. */
    String issue(Invoice invoice, LocalDate date) {
        int serial = sql.one(
                "insert into billing.series as old values (?, 1) on conflict (year) do update set last = old.last + 1 returning last",
                row -> row.getInt(1),
                date.getYear());
        String number = String.format(
                Locale.ROOT,
                "%s%d-%04d",
                requireNonNullElse(invoice.issuer().numberPrefix(), ""),
                date.getYear(),
                serial);
        sql.execute(
                "update billing.invoice set number = ?, due_on = case when gross >= 0 then ?::date end where id = ?",
                number,
                date.plusDays(requireNonNullElse(
                        invoice.payer().dueDays(), invoice.issuer().dueDays())),
                invoice.id());
        return number;
    }

    private static Entry entry(ResultSet row) throws SQLException {
        BigDecimal price = row.getBigDecimal(5);
        return new Entry(
                new Entry.Key(
                        new Prices.Item(
                                YearMonth.parse(row.getString(1)),
                                row.getString(2),
                                row.getString(3),
                                row.getString(4),
                                price == null ? null : new Site.Price(price, Currency.getInstance(row.getString(6))),
                                new Lineage.BillTo(row.getString(7), row.getString(8), row.getString(9))),
                        row.getLong(10)),
                new Units(BigFraction.parse(row.getString(11))),
                row.getBigDecimal(12),
                row.getString(13),
                new RunParts());
    }
}
