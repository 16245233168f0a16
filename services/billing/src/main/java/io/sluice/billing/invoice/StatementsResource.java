package io.sluice.billing.invoice;

import static java.util.Objects.requireNonNull;

import io.quarkus.security.Authenticated;
import io.sluice.billing.charges.ChargeLedger;
import io.sluice.billing.charges.Pricing;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Parameters;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.ledger.Totals;
import io.sluice.pricing.Prices;
import io.sluice.pricing.Units;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/statements")
@Authenticated
public class StatementsResource {
    /** The cost is after credits and refunds, and null if no line has a price. */
    public record Statement(
            @Nullable String account,
            @Nullable LocalDate from,
            @Nullable LocalDate to,
            BigDecimal serviceUnits,
            @Nullable BigDecimal cost,
            @Nullable String currency,
            long unpricedRuns) {}

    private final ChargeLedger ledger;
    private final Totals totals;
    private final Scopes scopes;
    private final Clusters clusters;

    StatementsResource(ChargeLedger ledger, Totals totals, Scopes scopes, Clusters clusters) {
        this.ledger = ledger;
        this.totals = totals;
        this.scopes = scopes;
        this.clusters = clusters;
    }

    @GET
    @Operation(
            summary =
                    "The charges and credits of an account and all below it, in the lines of an invoice, whether or not it has a payer")
    public Report<InvoiceLine, Statement> statement(@BeanParam Filter filter) {
        Scope scope = scopes.forCharges();
        String account = Parameters.required("account", filter.account());
        if (!scope.coversAllOf(account, filter.cluster(), clusters)) {
            throw Problem.forbidden(
                    "a statement is for those who see all of " + account + "; 'sluice charges' shows your own part");
        }
        return ledger.read(charges -> {
            Prices prices = charges.prices();
            Map<Prices.Item, Pricing.Amount> items = charges.items(totals.where(scope, filter));
            Credit.Within within = (cluster, own, day) -> filter.isOfWholeAccounts()
                    && (filter.cluster() == null || cluster.equals(filter.cluster()))
                    && day >= filter.from().toEpochDay()
                    && day < filter.to().toEpochDay()
                    && scope.covers(cluster, account)
                    && prices.lineage().path(cluster, own, day).contains(account);
            List<Entry> entries = Entry.of(items, Credit.all(charges.sql()), prices, within)
                    .sorted(Comparator.comparing(Entry::key, Entry.Key.IN_ORDER))
                    .toList();
            List<InvoiceLine> lines = new ArrayList<>();
            entries.forEach(entry -> lines.add(InvoiceLine.of(
                    lines.size() + 1,
                    entry,
                    false,
                    entry.key().credit() == 0
                            ? requireNonNull(items.get(entry.key().item())).runs()
                            : 0,
                    null)));
            Currency currency = prices.currency();
            return new Report<>(
                    lines,
                    new Statement(
                            account,
                            filter.hasFrom() ? filter.from() : null,
                            filter.hasTo() ? filter.to() : null,
                            entries.stream()
                                    .map(Entry::units)
                                    .reduce(Units.ZERO, Units::plus)
                                    .rounded(),
                            entries.isEmpty()
                                    ? prices.noMoney()
                                    : entries.stream()
                                            .map(Entry::amount)
                                            .filter(Objects::nonNull)
                                            .reduce(BigDecimal::add)
                                            .orElse(null),
                            currency == null ? null : currency.getCurrencyCode(),
                            items.values().stream()
                                    .mapToLong(Pricing.Amount::unpricedRuns)
                                    .sum()));
        });
    }
}
