package io.sluice.rules;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Extras;
import io.sluice.contracts.FileSystemState;
import io.sluice.contracts.NodeSample;
import io.sluice.contracts.Plan;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Sampled;
import io.sluice.contracts.Samples;
import io.sluice.contracts.StorageReport;
import io.sluice.contracts.Tres;
import io.sluice.formats.Drafts;
import io.sluice.formats.NodeDraft;
import io.sluice.formats.RunDraft;
import io.sluice.site.Section;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A cluster to be judged, which a test builds up. Its nodes have 64 CPUs in two sockets of two-thread cores, and 256 GiB; g1 and g2 have four GPUs. */
final class Scene {
    static final long START = 1_800_000_000;
    static final long HOUR = 3600;

    final Sensors sensors = new Sensors();
    final Map<String, ClusterFact.Node> nodes = new TreeMap<>();
    final List<Run> runs = new ArrayList<>();
    final List<FileSystemState> storage = new ArrayList<>();
    final List<Plan> plans = new ArrayList<>();

    /** The seconds from the start at which a job was warned of its cancellation. */
    final List<Long> warnings = new ArrayList<>();

    long now = START + 2 * HOUR;
    long listeningSince = START;
    Long lastPoll;
    Predicate<Docket.Found> isExempt = found -> false;

    private final Rulebook rules;
    private final Episodes episodes = new Episodes(List.of());
    private final Cancellations cancellations = new Cancellations();

    Scene(String policy) {
        this.rules = read(policy);
        List.of("c1", "c2", "g1", "g2").forEach(name -> node(name, "IDLE"));
    }

    static Rulebook read(String policy) {
        return Rulebook.read(Section.read(Path.of("site.yaml"), new StringReader(policy)));
    }

    Scene node(String name, String states) {
        return node(name, states, "gpu:a100:4");
    }

    Scene node(String name, String states, String gres) {
        NodeDraft node = new NodeDraft();
        boolean hasGpus = name.startsWith("g");
        node.name = name;
        node.states = states;
        node.reason = "asha's job filled the disk";
        node.partitions = List.of(hasGpus ? "gpu" : "cpu");
        node.cpus = 64;
        node.sockets = 2;
        node.threadsPerCore = 2;
        node.memoryMib = 256 << 10;
        node.gres = hasGpus ? gres : "";
        node.configuredTres = hasGpus ? "gres/gpu=4,gres/gpu:a100=4" : "";
        nodes.put(name, node.toNode("lab"));
        return this;
    }

    /** One of asha's that completed after two hours, and got what it asked for. */
    Scene job(String tres, Consumer<RunDraft> edit) {
        RunDraft run = Drafts.completed("lab", runs.size() + 1, START, START + 2 * HOUR);
        run.user = "asha";
        run.account = "vision";
        run.name = "train";
        run.allocated = Tres.parse(tres.contains("node=") ? tres : tres + ",node=1");
        run.requested = run.allocated;
        run.partition = run.allocated.gpus() > 0 ? "gpu" : "cpu";
        run.nodes = run.partition.charAt(0) + (tres.contains("node=") ? "[1-2]" : "1");
        edit.accept(run);
        runs.add(run.toRun());
        return this;
    }

    Scene job(String tres) {
        return job(tres, run -> {});
    }

    Scene running(String tres, String name) {
        return job(tres, run -> {
            run.name = name;
            run.state = RunState.RUNNING;
            run.elapsed = 2 * HOUR;
        });
    }

    Scene waiting(String tres, String reason, String... partitions) {
        return job(tres, run -> {
            run.partition = partitions.length == 0 ? run.partition : partitions[0];
            run.state = RunState.PENDING;
            run.waiting = new Run.Waiting(reason, 1L, null, null, 0);
        });
    }

    /** What Slurm measured of the last job. */
    Scene used(double busyCpus, long peakGib, long sumOfPeaksGib) {
        return extras(
                extras -> extras.measured((long) (busyCpus * 2 * HOUR * 1000), peakGib << 20, sumOfPeaksGib << 20));
    }

    Scene used(double busyCpus, long peakGib) {
        return used(busyCpus, peakGib, 0);
    }

    /** The sums of the last job's samples, for so many seconds, with each GPU's mean utilisation. */
    Scene sampled(long seconds, long peakGpuMib, double... percents) {
        long unused = Arrays.stream(percents).filter(percent -> percent == 0).count();
        return extras(extras -> extras.with(new Sampled(
                1000 * now,
                0,
                null,
                null,
                0,
                seconds * percents.length,
                Arrays.stream(percents).sum() / 100 * seconds,
                unused,
                unused * seconds,
                peakGpuMib,
                null,
                null)));
    }

    Scene extras(UnaryOperator<Extras> edit) {
        Run run = runs.removeLast();
        runs.add(run.with(edit.apply(run.extras())));
        return this;
    }

    /** Samples of job 1 on g1 or c1, each 30 s from one second to another. */
    Scene samples(long from, long to, double busyCpus, double... percents) {
        for (long at = from; at <= to; at += 30) {
            List<NodeSample.Gpu> gpus = IntStream.range(0, percents.length)
                    .mapToObj(index -> new NodeSample.Gpu(
                            index, null, "", "", 1L, state(percents[index], 50, null, 0, 0), List.of()))
                    .toList();
            sample(
                    percents.length > 0 ? "g1" : "c1",
                    at,
                    gpus,
                    List.of(new NodeSample.Job(1, START, busyCpus, 100L)),
                    List.of());
        }
        return this;
    }

    Scene card(NodeSample.GpuState state, NodeSample.Task... tasks) {
        return sample(
                "g1",
                now,
                List.of(new NodeSample.Gpu(0, null, "", "", null, state, List.of(tasks))),
                List.of(),
                List.of());
    }

    Scene sample(
            String node, long at, List<NodeSample.Gpu> gpus, List<NodeSample.Job> jobs, List<NodeSample.Task> heavy) {
        sensors.add(new Samples.OfNode(
                "lab", node, List.of(new NodeSample(at, 30, NodeSample.Host.UNKNOWN, gpus, jobs, heavy, List.of()))));
        return this;
    }

    static NodeSample.GpuState state(double percent, double celsius, Double fan, long throttling, long eccErrors) {
        return new NodeSample.GpuState(percent, 1L, 80_000L, 100.0, celsius, fan, throttling, eccErrors);
    }

    Scene quota(long bytes, long files) {
        storage.add(new FileSystemState(
                "home",
                List.of(new FileSystemState.Listed(
                        now,
                        new StorageReport.Holding(
                                StorageReport.Kind.USER,
                                "",
                                "asha",
                                new StorageReport.Amount(bytes, 1000L, 2000L),
                                new StorageReport.Amount(files, null, 100L)))),
                null));
        return this;
    }

    Scene scan(String filesystem, StorageReport.Sign sign) {
        storage.add(new FileSystemState(
                filesystem,
                List.of(),
                new StorageReport(
                        filesystem,
                        now,
                        List.of(),
                        false,
                        new StorageReport.Scan(
                                "/" + filesystem,
                                60L,
                                9,
                                0,
                                List.of(new StorageReport.Finding(sign, "asha", "/" + filesystem + "/a", 7, 2048))))));
        return this;
    }

    Scene with(Consumer<Scene> edit) {
        edit.accept(this);
        return this;
    }

    /** By every rule, with the runs that have ended too. */
    Docket judge() {
        List<ClusterFact.Node> all = List.copyOf(nodes.values());
        Docket docket = new Docket(
                rules,
                new Surroundings(
                        new TreeMap<>(Map.of("lab", Hardware.of(all, Map.of()))),
                        new TreeMap<>(Map.of(
                                "lab", new TreeMap<>(Map.of("faculty", new TreeSet<>(Set.of("faculty", "vision"))))))),
                episodes.spots());
        docket.judge(new ClusterCase(
                "lab",
                true,
                new ClusterFact.Poll("lab", requireNonNullElse(lastPoll, now), 10),
                all,
                sensors.of("lab", now),
                runs,
                new ClusterCase.Listening(listeningSince, now),
                now));
        storage.forEach(state -> docket.judge(new StorageCase(state, "asha"::equals), now));
        return docket;
    }

    List<String> found() {
        return judge().found().stream()
                .map(found -> found.spot().rule() + ": " + found.finding().evidence() + " | "
                        + found.finding().advice())
                .toList();
    }

    /** Judges at this second, and tells what people would hear of one rule. */
    List<String> told(String rule, long at) {
        now = at;
        Docket docket = judge();
        List<Episodes.Event> events = episodes.update(docket, isExempt, now);
        Cancellations.Due due = cancellations.due(docket, episodes, now);
        plans.addAll(due.plans());
        due.warnings().forEach(warning -> warnings.add(now - START));
        return events.stream()
                .filter(event -> event.episode().spot().rule().equals(rule)
                        && event.episode().told()
                        && event.turn() != Episodes.Turn.QUIET)
                .map(event ->
                        event.isOver() ? event.ending() : event.episode().urgentSince() == null ? "warning" : "urgent")
                .toList();
    }
}
