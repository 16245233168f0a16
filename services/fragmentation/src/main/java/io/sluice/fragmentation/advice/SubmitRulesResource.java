package io.sluice.fragmentation.advice;

import io.sluice.contracts.Role;
import io.sluice.fragmentation.replay.Fleet;
import io.sluice.fragmentation.replay.Remedies;
import io.sluice.fragmentation.submit.SlurmFiles;
import io.sluice.kit.api.Problem;
import io.sluice.kit.cluster.Clusters;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.math.BigDecimal;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/submit-rules")
@RolesAllowed(Role.ADMIN)
public class SubmitRulesResource {
    private static final BigDecimal MAX_TOLERANCE = BigDecimal.valueOf(100);

    private final Clusters clusters;

    SubmitRulesResource(Clusters clusters) {
        this.clusters = clusters;
    }

    @GET
    @Operation(summary = "A module for job_submit.lua with the given rules, and how to install it")
    public SlurmFiles submitRules(
            @BeanParam Target target,
            @Parameter(
                            description =
                                    "Such as 1.2: keeps a job off nodes with so many times fewer CPUs per GPU than it asks for")
                    @QueryParam("cpu-tolerance")
                    @Nullable
                    String cpuTolerance,
            @Parameter(description = "Likewise for memory") @QueryParam("memory-tolerance") @Nullable
                    String memoryTolerance) {
        Fleet fleet = Target.fleet(clusters, target.cluster(clusters));
        Remedies remedies = Remedies.NONE
                .withCpuTolerance(percent("cpu-tolerance", cpuTolerance))
                .withMemoryTolerance(percent("memory-tolerance", memoryTolerance));
        SlurmFiles files = SlurmFiles.of(fleet, remedies, target.requirements(fleet));
        if (files.files().isEmpty()) {
            throw Problem.badRequest("name a rule: 'require', 'cpu-tolerance' or 'memory-tolerance'");
        }
        return files;
    }

    private static int percent(String name, @Nullable String tolerance) {
        if (tolerance == null) {
            return 0;
        }
        BigDecimal factor = tolerance.matches("\\d{1,3}(\\.\\d{1,2})?") ? new BigDecimal(tolerance) : BigDecimal.ZERO;
        if (factor.compareTo(BigDecimal.ONE) < 0 || factor.compareTo(MAX_TOLERANCE) > 0) {
            throw Problem.badRequest("'" + name + "' must be a number from 1 to " + MAX_TOLERANCE + ", such as 1.2");
        }
        return factor.movePointRight(2).intValueExact();
    }
}
