package io.sluice.fragmentation.history;

import io.quarkus.security.Authenticated;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Report;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Sql;
import io.sluice.kit.ledger.Grouping;
import io.sluice.kit.ledger.Totals;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;

@Path("/api/v1/stranded")
@Authenticated
public class StrandedResource {
    private final History history;
    private final Tariffs tariffs;
    private final Clusters clusters;
    private final Totals totals;
    private final Scopes scopes;

    StrandedResource(History history, Tariffs tariffs, Clusters clusters, Totals totals, Scopes scopes) {
        this.history = history;
        this.tariffs = tariffs;
        this.clusters = clusters;
        this.totals = totals;
        this.scopes = scopes;
    }

    @GET
    @Operation(summary = "Stranded GPU-hours and their price, under the runs that caused them")
    public Report<Totals.Row<PricedHistory.Loss>, PricedHistory.Loss> stranded(
            @BeanParam Filter filter,
            @BeanParam Grouping grouping,
            @Parameter(
                            description =
                                    "Whether to answer at once, with what the last minutes have changed perhaps missing")
                    @QueryParam("recent")
                    boolean recent) {
        Totals.Query query = new Totals.Query(scopes.forRuns(), filter, grouping);
        PricedHistory priced = new PricedHistory(tariffs.tariff());
        List<String> names = clusters.withNodes(filter.cluster());
        Function<Sql, Report<Totals.Row<PricedHistory.Loss>, PricedHistory.Loss>> report =
                sql -> totals.report(sql, priced, query, sums -> priced.loss(sums, tariffs.usualPrice()));
        return recent ? history.readRecent(names, report) : history.read(names, report);
    }
}
