package io.sluice.billing.charges;

import io.quarkus.security.Authenticated;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Selection;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Where;
import io.sluice.kit.ledger.Grouping;
import io.sluice.kit.ledger.Totals;
import io.sluice.kit.projection.RunExportClient;
import io.sluice.pricing.Prices;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/charges")
@Authenticated
public class ChargesResource {
    private static final int MAX_LISTED = 10_000;

    /** A run with no line on the rate card, no weights that are known to fit, and no recorded billing. */
    public record UnpricedRun(
            String cluster,
            String job,
            Instant submit,
            @Nullable String user,
            @Nullable String account,
            @Nullable String partition,
            Map<String, Long> allocated,
            long activeSeconds) {}

    public record UnpricedTotal(long runs) {}

    private final ChargeLedger ledger;
    private final Totals totals;
    private final Scopes scopes;
    private final Clusters clusters;
    private final Tariffs tariffs;
    private final RunExportClient export;

    ChargesResource(
            ChargeLedger ledger,
            Totals totals,
            Scopes scopes,
            Clusters clusters,
            Tariffs tariffs,
            RunExportClient export) {
        this.ledger = ledger;
        this.totals = totals;
        this.scopes = scopes;
        this.clusters = clusters;
        this.tariffs = tariffs;
        this.export = export;
    }

    @GET
    @Operation(summary = "Service units and money")
    public Report<Totals.Row<Charge>, Charge> charges(@BeanParam Filter filter, @BeanParam Grouping grouping) {
        Totals.Query query = new Totals.Query(scopes.forCharges(), filter, grouping);
        return ledger.read(charges -> totals.reportOfSums(charges.sql(), charges, query, charges::charge));
    }

    @GET
    @Path("unpriced")
    @Operation(summary = "The runs that cannot be priced; up to 10000 are listed")
    public Report<UnpricedRun, UnpricedTotal> unpriced(@BeanParam Filter filter) {
        Scope scope = scopes.forCharges();
        Where where = totals.where(scope, filter).and("unpriced_seconds <> 0");
        TreeSet<Integer> days = ledger.read(charges -> charges.days(where)).values().stream()
                .flatMap(Set::stream)
                .collect(Collectors.toCollection(TreeSet::new));
        List<UnpricedRun> rows = new ArrayList<>();
        long[] count = {0};
        if (!days.isEmpty()) {
            Prices prices = tariffs.prices();
            Selection.Sieve sieve = filter.sieve(clusters);
            long from = tariffs.days().startOf(days.first());
            export.readHeld(
                    from,
                    tariffs.days().startOf(days.last() + 1),
                    runs -> runs.stream()
                            .filter(run -> run.lastHeld() > from
                                    && scope.sees(run.cluster(), run.account(), run.user())
                                    && sieve.passes(
                                            run.cluster(), run.account(), run.user(), run.partition(), run.qos()))
                            .filter(run -> prices.pieces(run).stream().anyMatch(piece -> piece.rate() == null))
                            .forEach(run -> {
                                if (count[0]++ < MAX_LISTED) {
                                    rows.add(new UnpricedRun(
                                            run.cluster(),
                                            run.job(),
                                            Instant.ofEpochSecond(run.submit()),
                                            Shown.text(run.user()),
                                            Shown.text(run.account()),
                                            Shown.text(run.partition()),
                                            run.allocated().counts(),
                                            run.activeSeconds()));
                                }
                            }));
        }
        rows.sort(Comparator.comparing(UnpricedRun::submit).thenComparing(UnpricedRun::job));
        return new Report<>(rows, new UnpricedTotal(count[0]));
    }
}
