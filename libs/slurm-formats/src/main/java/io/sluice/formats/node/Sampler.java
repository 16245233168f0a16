package io.sluice.formats.node;

import io.sluice.contracts.NodeSample;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one node's readings, one after the other, into samples. A counter that goes back gives no rate, and neither does a gap. */
public final class Sampler {
    private static final int MISSED_FOR_A_GAP = 3;

    /**
     * The node as read at one moment. Each counter is known by any name.
     *
     * @param now without its rates
     */
    public record HostCounters(NodeSample.Host now, Map<String, Double> busySeconds, Map<String, Double> joules) {
        public static final HostCounters UNKNOWN = new HostCounters(NodeSample.Host.UNKNOWN, Map.of(), Map.of());
    }

    /** A job as read at one moment. It has a counter for each of its parts, which come and go. */
    public record JobCounters(
            Map<String, Double> busySeconds, @Nullable Long memoryMib) {
        public static final JobCounters UNKNOWN = new JobCounters(Map.of(), null);
    }

    /**
     * All that was read at one moment.
     *
     * @param nanos by a clock that nobody sets
     * @param jobs by raw id; those that only a GPU names need not be here
     */
    public record Readings(
            long nanos,
            HostCounters host,
            List<NodeSample.Gpu> gpus,
            Map<Long, JobCounters> jobs,
            List<NodeSample.Task> heavy,
            List<String> faults) {}

    private final Duration interval;
    private @Nullable Readings before;
    private @Nullable NodeSample last;

    public Sampler(Duration interval) {
        this.interval = interval;
    }

    public NodeSample next(long at, Readings now) {
        double seconds = before == null ? 0 : (now.nanos() - before.nanos()) / 1e9;
        Readings earlier = seconds <= Math.min(NodeSample.MAX_SECONDS - 2, MISSED_FOR_A_GAP * interval.toSeconds())
                ? before
                : null;
        long byClock = last == null ? 0 : at - last.at();
        boolean clockWasSet = Math.abs(byClock - seconds) > 1.5;
        Map<Long, Long> since = new HashMap<>();
        if (last != null && earlier != null && !clockWasSet) {
            last.jobs().forEach(job -> since.put(job.id(), job.since()));
        }
        SortedMap<Long, JobCounters> jobs = new TreeMap<>(now.jobs());
        now.gpus().stream()
                .flatMap(gpu -> Stream.ofNullable(gpu.job()))
                .forEach(job -> jobs.putIfAbsent(job, JobCounters.UNKNOWN));
        HostCounters hostBefore = earlier == null ? HostCounters.UNKNOWN : earlier.host();
        NodeSample.Host host = now.host().now();
        before = now;
        last = new NodeSample(
                at,
                earlier == null || clockWasSet ? 0 : (int) Math.max(0, byClock),
                new NodeSample.Host(
                        host.cpus(),
                        rate(hostBefore.busySeconds(), now.host().busySeconds(), seconds, false),
                        host.load(),
                        host.memoryUsedMib(),
                        host.memoryTotalMib(),
                        host.diskUsedMib(),
                        host.diskTotalMib(),
                        rate(hostBefore.joules(), now.host().joules(), seconds, false)),
                now.gpus(),
                jobs.entrySet().stream()
                        .map(job -> new NodeSample.Job(
                                job.getKey(),
                                Math.min(at, since.getOrDefault(job.getKey(), at)),
                                earlier == null
                                        ? null
                                        : rate(
                                                earlier.jobs()
                                                        .getOrDefault(job.getKey(), JobCounters.UNKNOWN)
                                                        .busySeconds(),
                                                job.getValue().busySeconds(),
                                                seconds,
                                                true),
                                job.getValue().memoryMib()))
                        .toList(),
                now.heavy(),
                now.faults());
        return last;
    }

    private static @Nullable Double rate(
            Map<String, Double> before, Map<String, Double> now, double seconds, boolean newOnesBeginAtZero) {
        if (before.isEmpty()
                || now.isEmpty()
                || seconds <= 0
                || !(newOnesBeginAtZero || before.keySet().equals(now.keySet()))) {
            return null;
        }
        double sum = 0;
        for (Map.Entry<String, Double> counter : now.entrySet()) {
            double more = counter.getValue() - before.getOrDefault(counter.getKey(), 0.0);
            if (more < 0) {
                return null;
            }
            sum += more;
        }
        return Math.rint(1000 * sum / seconds) / 1000;
    }
}
