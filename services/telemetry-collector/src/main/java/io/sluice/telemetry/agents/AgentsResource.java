package io.sluice.telemetry.agents;

import io.sluice.contracts.Role;
import io.sluice.contracts.Run;
import io.sluice.formats.grammar.HostList;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.cluster.Clusters;
import io.sluice.site.Site;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/agents")
@RolesAllowed(Role.ADMIN)
public class AgentsResource {
    public record AgentsTotal(int credentials) {}

    /**
     * A new credential, which is not shown again.
     *
     * @param url where other hosts reach Sluice; null if none can
     * @param certificate that address's, in PEM, if Sluice made it itself, so that nobody trusts it yet
     */
    public record NewAgent(
            String credential,
            String cluster,
            String nodes,
            @Nullable URI url,
            @Nullable String certificate) {}

    private final Credentials credentials;
    private final Clusters clusters;
    private final Scopes scopes;
    private final Site site;
    private final Optional<String> certificateFile;

    AgentsResource(
            Credentials credentials,
            Clusters clusters,
            Scopes scopes,
            Site site,
            @ConfigProperty(name = "sluice.outside.certificate") Optional<String> certificateFile) {
        this.certificateFile = certificateFile;
        this.credentials = credentials;
        this.clusters = clusters;
        this.scopes = scopes;
        this.site = site;
    }

    @GET
    @Operation(summary = "The credentials that agents have been given")
    public Report<Credentials.Credential, AgentsTotal> agents() {
        List<Credentials.Credential> all = credentials.all();
        return new Report<>(all, new AgentsTotal(all.size()));
    }

    @POST
    @Operation(summary = "Issue a credential that can send these nodes' samples, and do nothing else")
    public NewAgent addAgent(
            @Parameter(description = "Needed if there are several") @QueryParam("cluster") @Nullable String cluster,
            @Parameter(description = "A host list, such as gpu[01-64]") @QueryParam("nodes") @Nullable String nodes,
            @Parameter(description = "Whether it may also send listings and scans of storage") @QueryParam("storage")
                    boolean storage)
            throws IOException {
        if (nodes == null
                || Problem.ifWrong(() -> HostList.expand(nodes)).isEmpty()
                || !nodes.matches("[\\w.,\\[\\]-]+")) {
            throw Problem.badRequest("'nodes' must be a host list such as gpu[01-64]");
        }
        List<String> known = Stream.concat(site.clusters().stream().map(Site.Cluster::name), clusters.names().stream())
                .distinct()
                .toList();
        String name = cluster == null && known.size() == 1 ? known.get(0) : cluster;
        if (name == null || !Run.isClusterName(name) || !(known.isEmpty() || known.contains(name))) {
            throw Problem.badRequest("say which 'cluster'" + (known.isEmpty() ? "" : ": " + String.join(", ", known)));
        }
        Site.Outside outside = site.outside();
        String certificate = outside == null || outside.certificate() != null || certificateFile.isEmpty()
                ? null
                : Files.readString(new File(certificateFile.get()).toPath());
        return new NewAgent(
                credentials.issue(name, nodes, storage, scopes.login()),
                name,
                nodes,
                outside == null ? null : outside.url(),
                certificate);
    }

    @DELETE
    @Path("{id}")
    @Operation(summary = "Withdraw a credential")
    public void removeAgent(@PathParam("id") String id) {
        if (!credentials.remove(id)) {
            throw Problem.notFound("there is no credential " + id);
        }
    }
}
