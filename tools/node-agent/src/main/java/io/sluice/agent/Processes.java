package io.sluice.agent;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.NodeSample;
import io.sluice.formats.node.Sampler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;

/** Reads the table of processes: for the heavy ones and, where Slurm keeps no cgroups, for jobs, which are all below a slurmstepd. */
final class Processes {
    private static final long KERNEL_THREAD_FLAG = 0x0020_0000;
    private static final int FIRST_PERSON_UID = 1000;
    private static final double HEAVY_CPUS = 0.5;
    private static final long HEAVY_MIB = 4096;
    private static final int MAX_HEAVY = 20;
    private static final int MAX_DEPTH = 1000;

    /** Its children's ticks are of those that it has waited for. */
    record Entry(
            long pid, String name, long parent, long ownTicks, long childrensTicks, long started, long residentKib) {}

    private final Path proc;
    private final long pageKib;
    private Set<Long> kernelThreads = Set.of();
    private Map<String, Double> stepSeconds = Map.of();
    private Map<Long, Entry> before = Map.of();
    private long nanosBefore;

    Processes(Path proc) {
        this.proc = proc;
        this.pageKib =
                requireNonNullElse(Folders.number(Folders.text(proc.resolve("self/smaps")), "KernelPageSize"), 4L);
    }

    /** But for the kernel's threads, of which a large node has thousands. */
    Map<Long, Entry> list() {
        Map<Long, Entry> all = new HashMap<>();
        Set<Long> kernels = new HashSet<>();
        for (Path folder : Folders.list(proc, "[0-9]*")) {
            long pid = Long.parseLong(folder.getFileName().toString());
            String stat = kernelThreads.contains(pid) ? "" : Folders.text(folder.resolve("stat"));
            int end = stat.lastIndexOf(')');
            String[] fields = stat.substring(end + 1).strip().split(" ", 23);
            if (end < 0 || (Long.parseLong(fields[6]) & KERNEL_THREAD_FLAG) != 0) {
                kernels.add(pid);
            } else {
                IntToLongFunction field = index -> Long.parseLong(fields[index]);
                all.put(
                        pid,
                        new Entry(
                                pid,
                                stat.substring(stat.indexOf('(') + 1, end),
                                field.applyAsLong(1),
                                field.applyAsLong(11) + field.applyAsLong(12),
                                field.applyAsLong(13) + field.applyAsLong(14),
                                field.applyAsLong(19),
                                field.applyAsLong(21) * pageKib));
            }
        }
        kernelThreads = kernels;
        return all;
    }

    Jobs jobs(Map<Long, Entry> all) {
        Map<Long, Long> jobOfDaemon = new HashMap<>();
        for (Entry one : all.values()) {
            // Anybody can give a process that name, but only root's are Slurm's.
            Long job = one.name().equals("slurmstepd") && uid(one.pid()) == 0
                    ? Jobs.ofStepDaemon(proc.resolve(Long.toString(one.pid())))
                    : null;
            if (job != null) {
                jobOfDaemon.put(one.pid(), job);
            }
        }
        Map<Long, Long> jobOf = new HashMap<>();
        Map<Long, Map<String, Double>> seconds = new HashMap<>();
        Map<Long, Long> kib = new HashMap<>();
        for (Entry one : jobOfDaemon.isEmpty() ? List.<Entry>of() : all.values()) {
            Stream.iterate(one, Objects::nonNull, child -> all.get(child.parent()))
                    .limit(MAX_DEPTH)
                    .filter(above -> jobOfDaemon.containsKey(above.pid()))
                    .findFirst()
                    .ifPresent(daemon -> {
                        long job = requireNonNull(jobOfDaemon.get(daemon.pid()));
                        boolean isDaemon = one.pid() == daemon.pid();
                        jobOf.put(one.pid(), job);
                        seconds.computeIfAbsent(job, id -> new HashMap<>())
                                .merge(
                                        daemon.pid() + "." + daemon.started(),
                                        (one.childrensTicks() + (isDaemon ? 0 : one.ownTicks()))
                                                / Machine.TICKS_A_SECOND,
                                        Double::sum);
                        kib.merge(job, isDaemon ? 0 : one.residentKib(), Long::sum);
                    });
        }
        Map<String, Double> highest = new HashMap<>();
        Map<Long, Sampler.JobCounters> counters = new HashMap<>();
        seconds.forEach((job, steps) -> {
            // A process that ends while the table is read is missed once.
            steps.replaceAll((step, used) -> Math.max(used, stepSeconds.getOrDefault(step, 0.0)));
            highest.putAll(steps);
            counters.put(job, new Sampler.JobCounters(steps, kib.getOrDefault(job, 0L) >> 10));
        });
        stepSeconds = highest;
        return new Jobs(counters, jobOf::get);
    }

    /** People's processes outside jobs that have taken half a CPU since the last call, or hold 4 GiB. */
    List<NodeSample.Task> heavy(Map<Long, Entry> all, long nanos, Jobs jobs) {
        List<NodeSample.Task> heavy = new ArrayList<>();
        for (Entry one : all.values()) {
            Entry earlier = before.get(one.pid());
            long ticks =
                    one.ownTicks() - (earlier != null && earlier.started() == one.started() ? earlier.ownTicks() : 0);
            Double cpus = before.isEmpty()
                    ? null
                    : Math.rint(ticks * 1e11 / Machine.TICKS_A_SECOND / (nanos - nanosBefore)) / 100;
            if (((cpus != null && cpus >= HEAVY_CPUS) || one.residentKib() >> 10 >= HEAVY_MIB)
                    && uid(one.pid()) >= FIRST_PERSON_UID
                    && jobs.ofProcess().apply(one.pid()) == null) {
                heavy.add(new NodeSample.Task(
                        one.pid(), one.name(), user(one.pid()), null, cpus, one.residentKib() >> 10));
            }
        }
        before = all;
        nanosBefore = nanos;
        return heavy.stream()
                .sorted(Comparator.comparingDouble(task -> -Math.max(
                        requireNonNullElse(task.busyCpus(), 0.0) / HEAVY_CPUS,
                        (double) requireNonNullElse(task.memoryMib(), 0L) / HEAVY_MIB)))
                .limit(MAX_HEAVY)
                .toList();
    }

    /** Empty if the process is gone. */
    String user(long pid) {
        try {
            return Files.getOwner(proc.resolve(Long.toString(pid))).getName();
        } catch (IOException e) {
            return "";
        }
    }

    /** Negative if the process is gone. */
    private long uid(long pid) {
        return requireNonNullElse(Folders.number(Folders.text(proc.resolve(pid + "/status")), "Uid"), -1L);
    }
}
