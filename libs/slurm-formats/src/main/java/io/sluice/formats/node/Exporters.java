package io.sluice.formats.node;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.NodeSample;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what dcgm-exporter and node_exporter serve. Each method throws {@link IllegalArgumentException} with the cause. */
public final class Exporters {
    private static final double MIB = 1 << 20;

    /** DCGM's markers for no value begin here, in fields of 32 bits, and are greater in others. */
    private static final double NO_VALUE = 0x7FFF_FFF0;

    private static final Set<String> IDLE_MODES = Set.of("idle", "iowait");

    private Exporters() {}

    /** A GPU's job is its label hpc_job or jobid. A GPU that several jobs share is listed for each, and counts once. */
    public static List<NodeSample.Gpu> gpus(String dcgm) {
        SortedMap<Integer, SortedMap<Long, List<Metric>>> cards = new TreeMap<>();
        for (Metric metric : Metric.read(dcgm, "DCGM_FI_")) {
            Long card = NvidiaSmi.whole(metric.label("gpu"));
            if (card != null) {
                cards.computeIfAbsent(card.intValue(), index -> new TreeMap<>())
                        .computeIfAbsent(
                                requireNonNullElse(NvidiaSmi.whole(metric.label("gpu_i_id")), -1L),
                                slice -> new ArrayList<>())
                        .add(metric);
            }
        }
        if (cards.isEmpty()) {
            throw new IllegalArgumentException("the reply has no metric of dcgm-exporter");
        }
        List<NodeSample.Gpu> gpus = new ArrayList<>();
        cards.forEach((index, parts) -> {

            // Each slice repeats its card's sensors.
            gpus.add(gpu(index, null, parts.values().iterator().next(), parts.firstKey() < 0, true));
            parts.tailMap(0L).forEach((slice, metrics) -> gpus.add(gpu(index, slice, metrics, true, false)));
        });
        return gpus;
    }

    /** With the disk that holds this folder. */
    public static Sampler.HostCounters host(String nodeExporter, String folder) {
        List<Metric> metrics = Metric.read(
                nodeExporter, "node_cpu_seconds", "node_load1", "node_memory_Mem", "node_filesystem_", "node_rapl_");
        if (metrics.isEmpty()) {
            throw new IllegalArgumentException("the reply has no metric of node_exporter");
        }
        List<Metric> cpus = named(metrics, "node_cpu_seconds_total").toList();
        Map<String, Double> joules = new HashMap<>();
        Stream.concat(named(metrics, "node_rapl_package_joules_total"), named(metrics, "node_rapl_dram_joules_total"))
                .forEach(zone -> joules.put(zone.name() + zone.label("index"), zone.value()));
        String mount = named(metrics, "node_filesystem_size_bytes")
                .map(one -> one.label("mountpoint"))
                .filter(point -> (folder + "/").startsWith(point.replaceFirst("/?$", "/")))
                .max(Comparator.comparingInt(String::length))
                .orElse("");
        List<Metric> disk = metrics.stream()
                .filter(one -> one.label("mountpoint").equals(mount))
                .toList();
        Double memory = value(metrics, "node_memory_MemTotal_bytes");
        Double size = value(disk, "node_filesystem_size_bytes");
        return new Sampler.HostCounters(
                new NodeSample.Host(
                        cpus.isEmpty()
                                ? null
                                : cpus.stream()
                                        .map(one -> one.label("cpu"))
                                        .distinct()
                                        .count(),
                        null,
                        value(metrics, "node_load1"),
                        mib(memory, value(metrics, "node_memory_MemAvailable_bytes")),
                        mib(memory, 0.0),
                        mib(size, value(disk, "node_filesystem_free_bytes")),
                        mib(size, 0.0),
                        null),
                cpus.isEmpty()
                        ? Map.of()
                        : Map.of(
                                "",
                                cpus.stream()
                                        .filter(one -> !IDLE_MODES.contains(one.label("mode")))
                                        .mapToDouble(Metric::value)
                                        .sum()),
                joules);
    }

    private static NodeSample.Gpu gpu(
            int index, @Nullable Long slice, List<Metric> all, boolean hasUse, boolean hasSensors) {
        List<Metric> known =
                all.stream().filter(metric -> metric.value() < NO_VALUE).toList();
        List<Metric> use = hasUse ? known : List.of();
        List<Metric> sensors = hasSensors ? known : List.of();
        List<Long> jobs = all.stream()
                .filter(metric -> hasUse)
                .flatMap(metric -> Stream.ofNullable(NvidiaSmi.whole(metric.label("hpc_job") + metric.label("jobid"))))
                .filter(job -> job > 0)
                .distinct()
                .toList();
        Double percent = value(slice == null ? use : List.of(), "DCGM_FI_DEV_GPU_UTIL");
        Double active = value(use, "DCGM_FI_PROF_GR_ENGINE_ACTIVE");
        Long used = whole(use, "DCGM_FI_DEV_FB_USED");
        Long free = whole(use, "DCGM_FI_DEV_FB_FREE");
        return new NodeSample.Gpu(
                index,
                slice,
                all.get(0).label("uuid"),
                all.get(0).label("modelname"),
                jobs.size() == 1 ? jobs.get(0) : null,
                new NodeSample.GpuState(
                        percent != null || active == null ? percent : Double.valueOf(100 * active),
                        used,
                        used == null || free == null
                                ? null
                                : used + free + requireNonNullElse(whole(use, "DCGM_FI_DEV_FB_RESERVED"), 0L),
                        value(sensors, "DCGM_FI_DEV_POWER_USAGE"),
                        value(sensors, "DCGM_FI_DEV_GPU_TEMP"),
                        value(sensors, "DCGM_FI_DEV_FAN_SPEED"),
                        whole(sensors, "DCGM_FI_DEV_CLOCKS_EVENT_REASONS", "DCGM_FI_DEV_CLOCK_THROTTLE_REASONS"),
                        whole(sensors, "DCGM_FI_DEV_ECC_DBE_VOL_TOTAL")),
                List.of());
    }

    private static Stream<Metric> named(List<Metric> metrics, String name) {
        return metrics.stream().filter(metric -> metric.name().equals(name));
    }

    private static @Nullable Double value(List<Metric> metrics, String... names) {
        return Stream.of(names)
                .flatMap(name -> named(metrics, name))
                .map(Metric::value)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Long whole(List<Metric> metrics, String... names) {
        Double value = value(metrics, names);
        return value == null ? null : Math.round(value);
    }

    private static @Nullable Long mib(@Nullable Double bytes, @Nullable Double less) {
        return bytes == null || less == null ? null : Math.round((bytes - less) / MIB);
    }
}
