package io.sluice.agent;

import io.sluice.contracts.NodeSample;
import io.sluice.formats.node.Sampler;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads all of one node. What cannot be read is left out and named, and holds up nothing else for long. */
final class NodeReader {
    private final Settings settings;
    private final Path root;
    private final Processes processes;
    private final Energy energy;
    private final Cgroups cgroups;
    private final Allocations allocations;
    private final Guarded<List<NodeSample.Gpu>> nvidiaSmi;
    private final Guarded<Map<Long, Optional<List<Integer>>>> scontrol;
    private final Guarded<Machine.Disk> disk;

    /** The root holds proc, sys, dev and etc. */
    NodeReader(Settings settings, Path root) {
        this.settings = settings;
        this.root = root;
        this.processes = new Processes(root.resolve("proc"));
        this.energy = new Energy(root, settings.interval());
        this.cgroups = new Cgroups(root, settings.node());
        this.allocations = new Allocations(settings, root);
        Duration patience = settings.interval().dividedBy(2);
        this.nvidiaSmi = new Guarded<>("nvidia-smi", patience);
        this.scontrol = new Guarded<>("scontrol", patience);
        this.disk = new Guarded<>("the disk of " + settings.disk(), patience);
    }

    Sampler.Readings read() throws InterruptedException {
        List<String> faults = new ArrayList<>();
        Optional<Machine.Disk> space = disk.get(() -> Machine.Disk.of(settings.disk()), faults);
        long nanos = System.nanoTime();
        Sampler.HostCounters host = Machine.counters(root, space.orElse(null), energy.joules());
        Optional<Jobs> ofCgroups = cgroups.jobs();
        Map<Long, Processes.Entry> all = settings.login() || ofCgroups.isEmpty() ? processes.list() : Map.of();
        Jobs jobs = ofCgroups.orElseGet(() -> processes.jobs(all));
        List<NodeSample.Task> heavy = settings.login() ? processes.heavy(all, nanos, jobs) : List.of();
        List<NodeSample.Gpu> gpus = nvidiaSmi
                .get(() -> Cards.read(settings.nvidiaSmi(), root), faults)
                .orElse(List.of());

        // Without cgroups, only Slurm can tell whether a job is on this node or another of the same host.
        Set<Long> ids = Set.copyOf(jobs.counters().keySet());
        Map<Long, Optional<List<Integer>>> held = gpus.isEmpty() && ofCgroups.isPresent()
                ? Map.of()
                : scontrol.get(() -> allocations.of(ids), faults).orElseGet(allocations::known);
        Map<Long, Sampler.JobCounters> here = new HashMap<>(jobs.counters());
        held.forEach((job, indices) -> {
            if (indices.isEmpty()) {
                here.remove(job);
            }
        });

        Map<Integer, Long> holders = allocations.holders(gpus, held, ids, faults);
        List<NodeSample.Gpu> withJobs = new ArrayList<>();
        for (NodeSample.Gpu gpu : gpus) {
            List<NodeSample.Task> tasks = gpu.tasks().stream()
                    .map(task -> new NodeSample.Task(
                            task.pid(),
                            task.name(),
                            processes.user(task.pid()),
                            jobs.ofProcess().apply(task.pid()),
                            null,
                            task.memoryMib()))
                    .toList();
            List<Long> users = tasks.stream()
                    .flatMap(task -> Stream.ofNullable(task.job()))
                    .distinct()
                    .toList();
            boolean onlyProcessesTell =
                    users.size() == 1 && here.containsKey(users.get(0)) && allocations.isUnplaced(users.get(0), held);
            withJobs.add(gpu.with(
                    holders.containsKey(gpu.index())
                            ? holders.get(gpu.index())
                            : onlyProcessesTell ? users.get(0) : null,
                    tasks));
        }
        return new Sampler.Readings(nanos, host, withJobs, here, heavy, faults);
    }
}
