package io.sluice.kit.ledger;

import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** The query parameters that say how totals are grouped. */
public class Grouping {
    @Parameter(
            description =
                    "Any of cluster, account, user, partition, qos, gpuType, month and day, and for stranded GPUs node and cause, with commas between")
    @QueryParam("by")
    @Nullable
    String by;

    @Parameter(description = "Count each run under its own account only, not under those above it too")
    @QueryParam("flat")
    boolean flat;

    List<Dimension> dimensions(Set<Dimension> offered) {
        return Dimension.listed(by, offered, Dimension.CLUSTER);
    }

    /** A user's row is for the account that they charged, so there is nothing to roll up. */
    boolean rollsUp(List<Dimension> dimensions) {
        return !flat && dimensions.contains(Dimension.ACCOUNT) && !dimensions.contains(Dimension.USER);
    }
}
