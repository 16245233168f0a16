package io.sluice.collector.imports;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.sluice.collector.publish.Publication;
import io.sluice.collector.publish.Publisher;
import io.sluice.contracts.Role;
import io.sluice.formats.FormatException;
import io.sluice.formats.Reading;
import io.sluice.formats.SlurmFile;
import io.sluice.kit.api.Moments;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.cluster.Clusters;
import io.sluice.site.Site;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/imports")
@RolesAllowed(Role.ADMIN)
public class ImportsResource {
    /** An import that Kafka has taken. */
    public record Import(String id, @JsonUnwrapped Reading reading) {}

    private final Publisher publisher;
    private final ImportTracker tracker;
    private final ZoneId siteZone;
    private final Clusters clusters;

    ImportsResource(Publisher publisher, ImportTracker tracker, Site site, Clusters clusters) {
        this.clusters = clusters;
        this.publisher = publisher;
        this.tracker = tracker;
        this.siteZone = site.timezone();
    }

    @POST
    @Consumes(MediaType.WILDCARD)
    @ResponseStatus(202)
    @APIResponse(
            responseCode = "202",
            description = "Kafka has the file",
            content = @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = Import.class)))
    @Operation(summary = "Import a file of Slurm's output, plain or gzip, sent as the body")
    public Import importFile(
            @Parameter(description = "Replaces the cluster that the file names") @QueryParam("cluster") @Nullable
                    String cluster,
            @Parameter(description = "Of times without an offset; the site's unless given")
                    @QueryParam("timezone")
                    @Nullable
                    String timezone,
            @Parameter(description = "sacct's columns, for a file without a header") @QueryParam("columns") @Nullable
                    String columns,
            @Parameter(description = "For a listing of storage, in place of any that it names")
                    @QueryParam("filesystem")
                    @Nullable
                    String filesystem,
            @Parameter(description = "The file's name, which stands in if there is no other for its file system")
                    @QueryParam("name")
                    @Nullable
                    String fileName,
            @Parameter(description = "When a listing of storage or shares was printed: now unless given")
                    @QueryParam("at")
                    @Nullable
                    String at,
            InputStream file)
            throws IOException {
        String id = UUID.randomUUID().toString();
        try {
            Publication publication = publisher.beginImport(id);
            Reading reading = SlurmFile.read(
                    file,
                    SlurmFile.Options.parse(cluster, requireNonNullElse(timezone, siteZone.getId()), columns, false)
                            .from(new SlurmFile.Origin(
                                    filesystem,
                                    requireNonNullElse(fileName, ""),
                                    at == null ? null : Moments.past("at", at, siteZone))),
                    (name, account) -> clusters.tree(name).parent(account),
                    publication::run,
                    publication::fact,
                    publication::storage);
            publication.finish();
            tracker.forgetOld();
            return new Import(id, reading);
        } catch (FormatException e) {
            throw Problem.badRequest(String.valueOf(e.getMessage()));
        } finally {
            // A client that is still sending would see a broken connection instead of the answer.
            file.transferTo(OutputStream.nullOutputStream());
        }
    }

    @GET
    @Path("{id}")
    @Operation(summary = "How far each service has come with an import of the last week")
    public Report<ImportTracker.ServiceProgress, ImportTracker.ImportTotal> progress(@PathParam("id") String id) {
        return tracker.progress(id);
    }
}
