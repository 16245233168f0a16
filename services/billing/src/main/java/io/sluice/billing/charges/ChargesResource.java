package io.sluice.billing.charges;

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

@Path("/api/v1/charges")
@Authenticated
public class ChargesResource {
    private final ChargeLedger ledger;
    private final Scopes scopes;

    ChargesResource(ChargeLedger ledger, Scopes scopes) {
        this.ledger = ledger;
        this.scopes = scopes;
    }

    @GET
    @Operation(summary = "Service units and money")
    public Report<Totals.Row<Charge>, Charge> charges(@BeanParam Filter filter, @BeanParam Grouping grouping) {
        return ledger.report(new Totals.Query(scopes.forCharges(), filter, grouping));
    }
}
