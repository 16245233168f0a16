package io.sluice.telemetry.agents;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.contracts.NodeSample;
import io.sluice.contracts.Observations;
import io.sluice.contracts.Samples;
import io.sluice.contracts.StorageReport;
import io.sluice.contracts.Topic;
import io.sluice.formats.FormatException;
import io.sluice.formats.Reading;
import io.sluice.formats.SlurmFile;
import io.sluice.kit.api.Announces;
import io.sluice.kit.api.Problem;
import io.sluice.kit.messaging.Broker;
import io.sluice.telemetry.Gatherer;
import io.smallrye.common.annotation.Blocking;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jboss.resteasy.reactive.ResponseHeader;
import org.jspecify.annotations.Nullable;

/** Where agents post. Their credential is checked before any of the body is read. */
@Announces({})
@Path("/api/v1/ingest")
@PermitAll
@Consumes(MediaType.WILDCARD)
public class IngestResource {
    private static final int MAX_BATCH_BYTES = 2 << 20;
    private static final int MAX_REPORT_BYTES = 16 << 20;

    /** A batch that has waited in a queue must not be taken for one of a wrong clock. */
    private static final long CLOCK_TOLERANCE_SECONDS = 60;

    private static final String NO_LISTING = "this is no output of zfs, lfs quota, mmrepquota -Y, repquota or quota";

    public record Stored(long reports) {}

    private final Credentials credentials;
    private final Gatherer gatherer;
    private final Broker broker;
    private final ObjectMapper json;

    IngestResource(Credentials credentials, Gatherer gatherer, Broker broker, ObjectMapper json) {
        this.credentials = credentials;
        this.gatherer = gatherer;
        this.broker = broker;
        this.json = json;
    }

    @POST
    @Path("samples")
    @Blocking
    @ResponseHeader(name = "Keep-Alive", value = "timeout=90")
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = Samples.Batch.class)))
    @Operation(summary = "Send one node's samples, with an agent's credential. It answers when Kafka has them")
    public CompletionStage<Samples.Receipt> samples(
            @HeaderParam("Authorization") @Parameter(hidden = true) @Nullable String authorization, InputStream body)
            throws IOException {
        Credentials.Grant grant = credentials.check(authorization);
        Samples.Batch batch = read(body, MAX_BATCH_BYTES, Samples.Batch.class);
        if (!grant.nodes().contains(batch.node())) {
            throw Problem.forbidden("the credential is not for this node; set 'node' to Slurm's name for it");
        }
        long now = Instant.now().getEpochSecond();
        Samples.Receipt receipt = new Samples.Receipt(now, Math.abs(batch.sentAt() - now) <= CLOCK_TOLERANCE_SECONDS);
        List<NodeSample> samples = batch.samples().stream()
                .filter(sample -> sample.at() <= now + CLOCK_TOLERANCE_SECONDS)
                .toList();
        return samples.isEmpty() || !receipt.taken()
                ? CompletableFuture.completedFuture(receipt)
                : gatherer.add(new Samples.OfNode(grant.cluster(), batch.node(), samples))
                        .thenApply(published -> receipt);
    }

    @POST
    @Path("listings")
    @Operation(summary = "Send what a quota command has printed, plain or gzip, with an agent's credential for storage")
    public Stored listing(
            @HeaderParam("Authorization") @Parameter(hidden = true) @Nullable String authorization,
            @QueryParam("filesystem") @Nullable String filesystem,
            InputStream body)
            throws IOException {
        SlurmFile.Options options = SlurmFile.Options.parse(null, "UTC", null, false)
                .from(new SlurmFile.Origin(allowed(authorization, filesystem), "", null));
        List<StorageReport> reports = new ArrayList<>();
        try {
            Reading reading = SlurmFile.read(
                    new ByteArrayInputStream(bytes(body, MAX_REPORT_BYTES)),
                    options,
                    SlurmFile.Parents.UNKNOWN,
                    run -> refuse(),
                    fact -> refuse(),
                    reports::add);
            publish(reports);
            if (reading.rejected() > 0) {
                throw Problem.badRequest(reading.rejected() + " lines were rejected, and the others kept. Line "
                        + reading.rejections().get(0).line() + ": "
                        + reading.rejections().get(0).cause());
            }
            return new Stored(reports.size());
        } catch (FormatException e) {
            throw Problem.badRequest(
                    String.valueOf(e.getMessage()).startsWith(SlurmFile.NOT_SLURMS)
                            ? NO_LISTING
                            : String.valueOf(e.getMessage()));
        }
    }

    @POST
    @Path("scans")
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = StorageReport.Scan.class)))
    @Operation(summary = "Send the findings of a scan, with an agent's credential for storage")
    public Stored scan(
            @HeaderParam("Authorization") @Parameter(hidden = true) @Nullable String authorization,
            @QueryParam("filesystem") @Nullable String filesystem,
            InputStream body)
            throws IOException {
        String name = allowed(authorization, filesystem);
        StorageReport.Scan scan = read(body, MAX_REPORT_BYTES, StorageReport.Scan.class);
        publish(List.of(Problem.ifWrong(
                () -> new StorageReport(name, Instant.now().getEpochSecond(), List.of(), false, scan))));
        return new Stored(1);
    }

    private String allowed(@Nullable String authorization, @Nullable String filesystem) {
        if (!credentials.check(authorization).storage()) {
            throw Problem.forbidden(
                    "the credential is not for storage; 'sluice agents add --storage' gives one that is");
        }
        if (filesystem == null) {
            throw Problem.badRequest("say which 'filesystem'");
        }
        return filesystem;
    }

    private void publish(List<StorageReport> reports) {
        reports.forEach(report -> Broker.await(broker.send(Topic.OBSERVATIONS, 0, Observations.of(report))));
    }

    private <T> T read(InputStream body, int mostBytes, Class<T> type) throws IOException {
        try {
            return Optional.ofNullable(json.readValue(bytes(body, mostBytes), type))
                    .orElseThrow(() -> Problem.badRequest("the body is null"));
        } catch (JsonProcessingException e) {
            throw Problem.badRequest("the body is not the JSON that /q/openapi describes: "
                    + (e.getCause() instanceof IllegalArgumentException wrong
                            ? wrong.getMessage()
                            : e.getOriginalMessage()));
        }
    }

    private static byte[] bytes(InputStream body, int most) throws IOException {
        byte[] bytes = body.readNBytes(most + 1);
        if (bytes.length > most) {
            throw new Problem(413, "the body is limited to " + (most >> 20) + " MiB");
        }
        return bytes;
    }

    private static void refuse() {
        throw Problem.badRequest(NO_LISTING);
    }
}
