package io.sluice.fairshare.sync;

import io.sluice.contracts.Plan;
import io.sluice.contracts.Role;
import io.sluice.fairshare.runs.Books;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.site.Sheets;
import io.sluice.site.Site;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/account-sync")
@RolesAllowed(Role.ADMIN)
public class AccountSyncResource {
    /** A sync that runs on schedule, and why it last failed, if it did. */
    public record SyncRow(String cluster, @Nullable String failure) {}

    public record SyncsTotal(int syncs) {}

    private final Site site;
    private final Books books;
    private final Syncs syncs;
    private final Scopes scopes;

    AccountSyncResource(Site site, Books books, Syncs syncs, Scopes scopes) {
        this.site = site;
        this.books = books;
        this.syncs = syncs;
        this.scopes = scopes;
    }

    @GET
    @Operation(summary = "The account syncs that run on schedule")
    public Report<SyncRow, SyncsTotal> syncs() {
        List<SyncRow> rows = syncs.scheduled().entrySet().stream()
                .map(sync ->
                        new SyncRow(sync.getKey(), sync.getValue().failure().orElse(null)))
                .toList();
        return new Report<>(rows, new SyncsTotal(rows.size()));
    }

    @POST
    @Path("plans")
    @Consumes(MediaType.WILDCARD)
    @Operation(summary = "Plan the changes that make a subtree what a CSV or XLSX sheet says, sent as the body")
    public Plan planAccounts(
            @QueryParam("cluster") @Nullable String cluster,
            @Parameter(
                            description =
                                    "The account at the top of the subtree: that of the cluster's account-sync unless given")
                    @QueryParam("under")
                    @Nullable
                    String under,
            @Parameter(description = "Whether to read the sheet of the cluster's account-sync, and no body")
                    @QueryParam("configured")
                    boolean configured,
            @Parameter(description = "Whether to plan removals also if the sheet lacks over a third of the members")
                    @QueryParam("shrink")
                    boolean shrink,
            InputStream body) {
        String name = books.name(cluster);
        Optional<Site.AccountSync> usual =
                site.cluster(name).map(own -> own.changes().sync());
        try {
            byte[] sheet = configured
                    ? Sheets.read(usual.orElseThrow(() -> Problem.badRequest(
                                    "name a sheet, as " + name + " has no account-sync in the site's file"))
                            .sheet())
                    : Sheets.read(body);
            String top = under != null
                    ? under.toLowerCase(Locale.ROOT)
                    : usual.orElseThrow(() -> Problem.badRequest(
                                    "say 'under' which account the sheet's groups lie; nothing outside it is touched"))
                            .under();
            return syncs.plan(name, top, sheet, scopes.login(), shrink);
        } catch (IOException e) {
            throw Problem.badRequest(String.valueOf(e.getMessage()));
        }
    }
}
