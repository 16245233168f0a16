package io.sluice.usage.totals;

import io.quarkus.security.Authenticated;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Report;
import io.sluice.kit.ledger.Grouping;
import io.sluice.kit.ledger.Totals;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/api/v1/usage")
@Authenticated
public class UsageResource {
    private final UsageLedger ledger;
    private final Scopes scopes;

    UsageResource(UsageLedger ledger, Scopes scopes) {
        this.ledger = ledger;
        this.scopes = scopes;
    }

    @GET
    @Operation(summary = "Runs, CPU-seconds and GPU-seconds")
    public Report<Totals.Row<Usage>, Usage> usage(@BeanParam Filter filter, @BeanParam Grouping grouping) {
        return ledger.report(new Totals.Query(scopes.forRuns(), filter, grouping));
    }
}
