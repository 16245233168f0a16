package io.sluice.usage.runs;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.security.Authenticated;
import io.sluice.contracts.Run;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Problem;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Presence;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Where;
import io.sluice.pricing.Prices;
import io.sluice.site.Site;
import io.sluice.usage.telemetry.JobUses;
import io.sluice.usage.telemetry.RunUse;
import io.vertx.core.http.HttpServerResponse;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jspecify.annotations.Nullable;

/** Streams of runs for other systems. */
@Path("/api/v1/exports")
@Authenticated
public class ExportsResource {
    private final Database database;
    private final RunPages pages;
    private final Scopes scopes;
    private final Clusters clusters;
    private final Site site;
    private final Tariffs tariffs;
    private final ObjectMapper json;

    ExportsResource(Kit kit, Scopes scopes, Clusters clusters, Site site, Tariffs tariffs, ObjectMapper json) {
        this.database = kit.service("usage").database();
        this.pages = new RunPages(database);
        this.scopes = scopes;
        this.clusters = clusters;
        this.site = site;
        this.tariffs = tariffs;
        this.json = json;
    }

    @GET
    @Path("runs")
    @Operation(summary = "Every run that touches the period, or those that have changed since a cursor")
    @APIResponse(
            responseCode = "200",
            description = "A line for each run or removal, and a last one with the next cursor",
            content = {@Content(mediaType = "application/x-ndjson"), @Content(mediaType = "text/csv")})
    public Response exportRuns(
            @BeanParam Filter filter,
            @Parameter(description = "The cursor of an earlier export") @QueryParam("since") @Nullable String since,
            @Parameter(description = "ndjson or csv") @QueryParam("format") @DefaultValue("ndjson") String formatName,
            @Context HttpServerResponse response) {
        ExportWriter.Format format = switch (formatName) {
            case "ndjson" -> ExportWriter.Format.NDJSON;
            case "csv" -> ExportWriter.Format.CSV;
            default -> throw Problem.badRequest("'format' is ndjson or csv");
        };
        Scope ofUse = scopes.forRunsBesideCharges();
        Where selection = filter.where(scopes.forCharges(), clusters);
        long to = filter.toSecond(site.timezone());
        Where period = RunTable.touching(filter.fromSecond(site.timezone()), to);
        String settings = ExportCursor.settings(tariffs.fingerprint(), selection, period, ofUse.where());
        ExportCursor earlier = since == null ? null : ExportCursor.parse(since);
        ExportCursor now = database.transaction(sql -> ExportCursor.now(sql, settings));
        if (earlier != null && earlier.isAheadOf(now)) {
            throw Problem.conflict("the cursor is of another or a later database; export all runs again, without it");
        }
        boolean all = earlier == null || !earlier.settings().equals(settings);
        boolean hasChanges = earlier != null && now.isAheadOf(earlier);
        Where changes = earlier == null ? new Where() : earlier.later();
        Where wanted = new Where().and(selection).and(period).and(all ? new Where() : changes);
        Where outside =
                new Where().and(selection).and(changes).and("submit < ?", to).andNot(period);
        boolean hasPeriod = filter.hasPeriod();
        TextStream.Content body = out -> {
            ExportWriter writer = new ExportWriter(format, json, out);
            if (hasChanges) {
                pages.gone(selection, changes, writer::removed);
            }
            if (hasChanges && hasPeriod) {
                pages.keys(outside, writer::removed);
            }
            if (all || hasChanges) {
                pages.runs(wanted, runs -> write(runs, ofUse, writer));
            }
            writer.end(now.text(), all);
        };
        return Response.ok(new TextStream(response, body), format.mediaType).build();
    }

    @GET
    @Path("xdmod")
    @Operation(summary = "One cluster's runs that ended in the period, for Open XDMoD's Slurm shredder")
    @APIResponse(
            responseCode = "200",
            description = "A line for each run, and an empty one at the end",
            content = @Content(mediaType = "text/plain"))
    public Response exportXdmod(@BeanParam Filter filter, @Context HttpServerResponse response) {
        if (filter.cluster() == null) {
            throw Problem.badRequest("name the 'cluster', as XDMoD takes a file for one resource");
        }
        Where where = filter.where(scopes.forCharges(), clusters)
                .and(
                        "start is not null and finish >= ? and finish < ?",
                        filter.fromSecond(site.timezone()),
                        filter.toSecond(site.timezone()));
        TextStream.Content body = lines -> {
            pages.runs(where, runs -> {
                for (Run run : runs) {
                    lines.write(XdmodLine.of(run));
                }
            });
            lines.write('\n');
        };
        return Response.ok(new TextStream(response, body), "text/plain;charset=UTF-8")
                .build();
    }

    private void write(List<Run> runs, Scope ofUse, ExportWriter writer) throws IOException {
        Function<Run, RunUse> uses = database.snapshot(sql -> JobUses.of(sql, runs, site.telemetry()));
        Presence presence = clusters.presence();
        Prices prices = tariffs.prices();
        for (Run run : runs) {
            writer.run(
                    ofUse.sees(run.cluster(), run.account(), run.user())
                            ? RunRow.of(run, prices, presence, uses.apply(run), null)
                            : RunRow.of(
                                    run.with(run.extras().measured(0, 0, 0)), prices, presence, RunUse.HIDDEN, null));
        }
    }
}
