package io.sluice.usage.telemetry;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.quarkus.security.Authenticated;
import io.sluice.contracts.NodeSample;
import io.sluice.contracts.Role;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Report;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Where;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/telemetry")
@Authenticated
public class TelemetryResource {

    /** NVML's bits for clocks that heat or the power supply have lowered. Reaching the card's own power cap is no fault. */
    private static final SortedMap<Long, String> FAULTY_THROTTLING =
            new TreeMap<>(Map.of(0x8L, "hardware", 0x20L, "heat", 0x40L, "heat (hardware)", 0x80L, "power brake"));

    /**
     * One cluster now. Its figures are of the nodes that report.
     *
     * @param slurmNodes those that Slurm has, which login nodes are not among
     * @param silent nodes that have reported, and no longer do
     * @param faulty nodes that report, but could not read something
     */
    public record SummaryRow(
            String cluster,
            int slurmNodes,
            long silent,
            long faulty,
            @Nullable BigDecimal cpus,
            @Nullable BigDecimal cpuPercent,
            @Nullable BigDecimal memoryPercent,
            long gpus,
            @JsonUnwrapped HeldGpus held,
            @JsonUnwrapped Point now) {}

    /**
     * The GPUs that jobs hold.
     *
     * @param heldGpus null if no sample names the job of a GPU, as exporters need not
     * @param idleHeldGpus those of them that do nothing; null if none tells its utilisation
     * @param busyHeldGpus those that are known to do something
     */
    public record HeldGpus(
            @Nullable Integer heldGpus,
            @Nullable Long idleHeldGpus,
            @Nullable Long busyHeldGpus) {
        static HeldGpus of(Stream<NodeSample.Gpu> gpus) {
            List<NodeSample.GpuState> held = gpus.filter(gpu -> gpu.job() != null)
                    .map(NodeSample.Gpu::state)
                    .toList();
            long measured =
                    held.stream().filter(state -> state.percent() != null).count();
            long idle = held.stream().filter(NodeSample.GpuState::idle).count();
            return new HeldGpus(
                    held.isEmpty() ? null : held.size(),
                    measured == 0 ? null : idle,
                    measured == 0 ? null : measured - idle);
        }
    }

    public record HeldOnNode(
            String cluster, String node, @JsonUnwrapped HeldGpus held) {}

    /**
     * A node's latest sample.
     *
     * @param stale whether it is too old to tell of now
     */
    public record SampledNode(
            String cluster,
            String node,
            boolean stale,
            @Nullable BigDecimal cpuPercent,
            @Nullable BigDecimal memoryPercent,
            @Nullable BigDecimal diskPercent,
            long gpus,
            @JsonUnwrapped Point latest,
            List<NodeSample.Task> heavy,
            List<String> faults) {}

    /**
     * A GPU's latest reading.
     *
     * @param throttled why its clocks are lowered, if that is a fault
     */
    public record SampledGpu(
            String cluster,
            String node,
            String gpu,
            Instant at,
            boolean stale,
            String uuid,
            String model,
            @Nullable Long job,
            @JsonUnwrapped NodeSample.GpuState state,
            List<String> throttled,
            List<NodeSample.Task> tasks) {}

    public record SampledTotal(int rows) {}

    private final Database database;
    private final Scopes scopes;
    private final Clusters clusters;

    private final LatestSamples samples;

    TelemetryResource(Kit kit, Scopes scopes, Clusters clusters, LatestSamples samples) {
        this.samples = samples;
        this.database = kit.service("usage").database();
        this.scopes = scopes;
        this.clusters = clusters;
    }

    @GET
    @Operation(summary = "Each cluster's CPUs, memory and GPUs as its nodes report them now")
    public Report<SummaryRow, SampledTotal> summary(@QueryParam("cluster") @Nullable String cluster) {
        Predicate<String> isVisible = scopes.forNodes();
        long now = Instant.now().getEpochSecond();
        List<SummaryRow> rows = latest(cluster, null).stream()
                .filter(node -> isVisible.test(node.cluster()))
                .collect(Collectors.groupingBy(
                        LatestSamples.Latest::cluster,
                        TreeMap::new,
                        Collectors.mapping(LatestSamples.Latest::sample, Collectors.toList())))
                .entrySet()
                .stream()
                .map(one -> summary(one.getKey(), one.getValue(), now))
                .toList();
        return new Report<>(rows, new SampledTotal(rows.size()));
    }

    @GET
    @Path("nodes")
    @RolesAllowed(Role.ADMIN)
    @Operation(summary = "Each node's latest sample, with a login node's heavy processes and what could not be read")
    public Report<SampledNode, SampledTotal> sampledNodes(
            @QueryParam("cluster") @Nullable String cluster, @QueryParam("node") @Nullable String node) {
        long now = Instant.now().getEpochSecond();
        List<SampledNode> rows = latest(cluster, node).stream()
                .map(one -> {
                    NodeSample sample = one.sample();
                    NodeSample.Host host = sample.host();
                    return new SampledNode(
                            one.cluster(),
                            one.name(),
                            sample.staleAt(now),
                            Tally.percent(host.busyCpus(), host.cpus()),
                            Tally.percent(host.memoryUsedMib(), host.memoryTotalMib()),
                            Tally.percent(host.diskUsedMib(), host.diskTotalMib()),
                            Point.withoutCutCards(sample).count(),
                            Point.of(sample.at(), List.of(sample)),
                            sample.heavy(),
                            sample.faults());
                })
                .toList();
        return new Report<>(rows, new SampledTotal(rows.size()));
    }

    @GET
    @Path("held")
    @RolesAllowed(Role.ADMIN)
    @Operation(summary = "For each node that reports now, how many GPUs its jobs hold, and how many of those are idle")
    public Report<HeldOnNode, SampledTotal> heldGpus(
            @QueryParam("cluster") @Nullable String cluster, @QueryParam("node") @Nullable String node) {
        long now = Instant.now().getEpochSecond();
        List<HeldOnNode> rows = latest(cluster, node).stream()
                .filter(one -> !one.sample().staleAt(now))
                .map(one -> new HeldOnNode(one.cluster(), one.name(), HeldGpus.of(Point.withoutCutCards(one.sample()))))
                .toList();
        return new Report<>(rows, new SampledTotal(rows.size()));
    }

    @GET
    @Path("gpus")
    @RolesAllowed(Role.ADMIN)
    @Operation(summary = "Each GPU's latest reading, with its job and processes")
    public Report<SampledGpu, SampledTotal> sampledGpus(
            @QueryParam("cluster") @Nullable String cluster, @QueryParam("node") @Nullable String node) {
        long now = Instant.now().getEpochSecond();
        List<SampledGpu> rows = latest(cluster, node).stream()
                .flatMap(one -> one.sample().gpus().stream()
                        .map(gpu -> new SampledGpu(
                                one.cluster(),
                                one.name(),
                                gpu.label(),
                                Instant.ofEpochSecond(one.sample().at()),
                                one.sample().staleAt(now),
                                gpu.uuid(),
                                gpu.model(),
                                gpu.job(),
                                gpu.state(),
                                FAULTY_THROTTLING.entrySet().stream()
                                        .filter(reason -> (reason.getKey()
                                                        & requireNonNullElse(
                                                                gpu.state().throttling(), 0L))
                                                != 0)
                                        .map(Map.Entry::getValue)
                                        .toList(),
                                gpu.tasks())))
                .toList();
        return new Report<>(rows, new SampledTotal(rows.size()));
    }

    private SummaryRow summary(String cluster, List<NodeSample> all, long now) {
        List<NodeSample> fresh = all.stream()
                .filter(sample -> !sample.staleAt(now) && !sample.tellsNothing())
                .toList();
        List<NodeSample.Gpu> gpus =
                fresh.stream().flatMap(Point::withoutCutCards).toList();
        return new SummaryRow(
                cluster,
                clusters.nodes(cluster).size(),
                all.size() - fresh.size(),
                fresh.stream().filter(sample -> !sample.faults().isEmpty()).count(),
                Tally.rounded(Tally.of(fresh, sample -> sample.host().cpus()).sum(), 0),
                percent(fresh, NodeSample.Host::busyCpus, NodeSample.Host::cpus),
                percent(fresh, NodeSample.Host::memoryUsedMib, NodeSample.Host::memoryTotalMib),
                gpus.size(),
                HeldGpus.of(gpus.stream()),
                Point.of(now, fresh));
    }

    /** Of the nodes that tell the part. */
    private static @Nullable BigDecimal percent(
            List<NodeSample> samples,
            Function<NodeSample.Host, @Nullable Number> part,
            Function<NodeSample.Host, @Nullable Number> whole) {
        List<NodeSample.Host> telling = samples.stream()
                .map(NodeSample::host)
                .filter(host -> part.apply(host) != null)
                .toList();
        return Tally.percent(
                Tally.of(telling, part).sum(), Tally.of(telling, whole).sum());
    }

    private List<LatestSamples.Latest> latest(@Nullable String cluster, @Nullable String node) {
        return database.snapshot(sql ->
                samples.read(sql, new Where().andIf("cluster = ?", cluster).andIf("name = ?", node)));
    }
}
