package io.sluice.agent;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.NodeSample;
import io.sluice.formats.grammar.HostList;
import io.sluice.formats.scontrol.ScontrolJob;
import io.sluice.formats.text.Pairs;
import io.sluice.slurm.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which GPUs Slurm has given to each job here, whether or not the job uses them. slurmctld is asked once for each job.
 *
 * <p>It tells places in its list of the node's devices. That is in nvidia-smi's order under AutoDetect, and otherwise has the files
 * /dev/nvidiaN of gres.conf, whose numbers can be in another order. With MIG, the list is not known.
 */
final class Allocations {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Pattern DEVICE = Pattern.compile("nvidia(\\d{1,4})$");
    private static final Pattern UUID = Pattern.compile("GPU-[\\w-]+");

    private final Settings settings;
    private final Path root;
    private final Map<Long, Optional<List<Integer>>> known = new ConcurrentHashMap<>();
    private boolean knowsDevices;

    Allocations(Settings settings, Path root) {
        this.settings = settings;
        this.root = root;
    }

    /** By job, its places in the list, or nothing if it is not on this node. */
    Map<Long, Optional<List<Integer>>> of(Set<Long> jobs) throws IOException {
        known.keySet().retainAll(jobs);
        IOException failure = null;
        for (long job : jobs) {
            try {
                if (!known.containsKey(job)) {
                    known.put(job, ask(job));
                }
            } catch (IOException | IllegalArgumentException e) {
                failure = new IOException("job " + job + ": " + e.getMessage(), e);
            }
        }
        if (failure != null) {
            throw failure;
        }
        return known();
    }

    Map<Long, Optional<List<Integer>>> known() {
        return Map.copyOf(known);
    }

    /** The job of each card that one of these holds, by nvidia-smi's index. A job that is ending can still be listed beside the next, and then neither counts. */
    Map<Integer, Long> holders(
            List<NodeSample.Gpu> gpus, Map<Long, Optional<List<Integer>>> held, Set<Long> jobs, List<String> faults) {
        List<Integer> devices =
                gpus.isEmpty() || jobs.isEmpty() || gpus.stream().anyMatch(gpu -> gpu.slice() != null)
                        ? List.of()
                        : devices(gpus, faults);
        knowsDevices = !devices.isEmpty();
        Map<Integer, Long> holders = new HashMap<>();
        Set<Integer> doubtful = new HashSet<>();
        jobs.forEach(job -> held.getOrDefault(job, Optional.empty()).orElse(List.of()).stream()
                .filter(place -> place < devices.size())
                .map(devices::get)
                .forEach(card -> {
                    if (holders.put(card, job) != null) {
                        doubtful.add(card);
                    }
                }));
        holders.keySet().removeAll(doubtful);
        return holders;
    }

    /** Whether the last {@link #holders} could not tell which GPUs are the job's. */
    boolean isUnplaced(long job, Map<Long, Optional<List<Integer>>> held) {
        return !held.containsKey(job)
                || (!knowsDevices && !held.get(job).orElse(List.of()).isEmpty());
    }

    private Optional<List<Integer>> ask(long job) throws IOException {
        ProcessBuilder scontrol = new ProcessBuilder(settings.scontrol(), "-d", "show", "job", Long.toString(job));
        scontrol.environment().put("SLURM_BITSTR_LEN", "0");
        // The id of an array or a heterogeneous job also shows its other parts.
        String record = Stream.of(Program.text("scontrol", scontrol, PATIENCE).split("(?m)^(?=JobId=)"))
                .filter(one -> one.startsWith("JobId=" + job + " "))
                .findFirst()
                .orElseThrow(() -> new IOException("scontrol does not show it"));
        return ScontrolJob.heldOn(settings.node(), record)
                .map(list -> list.stream()
                        .filter(gres -> gres.name().equals("gpu"))
                        .flatMap(gres -> gres.indices().stream())
                        .toList());
    }

    /** The index of each device in Slurm's list, where one that is gone has -1. Empty if that cannot be told. */
    private List<Integer> devices(List<NodeSample.Gpu> gpus, List<String> faults) {
        Map<String, Long> minors = new HashMap<>();
        for (Path card : Folders.list(root.resolve("proc/driver/nvidia/gpus"), "*")) {
            String information = Folders.text(card.resolve("information"));
            UUID.matcher(information)
                    .results()
                    .forEach(uuid -> minors.put(
                            uuid.group(), requireNonNullElse(Folders.number(information, "Device Minor"), -1L)));
        }
        Map<Long, Integer> byMinor = new HashMap<>();
        gpus.forEach(gpu -> byMinor.put(minors.getOrDefault(gpu.uuid(), (long) gpu.index()), gpu.index()));
        List<Pairs> lines = gresConf();
        List<Integer> ofFiles = lines.stream()
                .filter(line -> line.text("name").equals("gpu"))
                .flatMap(line -> HostList.expand(line.text("file")).stream())
                .flatMap(file -> DEVICE.matcher(file).results())
                .map(device -> Long.valueOf(device.group(1)))
                .sorted()
                .map(minor -> byMinor.getOrDefault(minor, -1))
                .toList();
        boolean detects = lines.stream()
                .sorted(Comparator.comparing(line -> !line.has("nodename")))
                .filter(line -> line.has("autodetect"))
                .findFirst()
                .filter(line -> !line.text("autodetect").equals("off"))
                .isPresent();
        if (!ofFiles.isEmpty()) {
            return detects ? ofFiles.stream().sorted().toList() : ofFiles;
        }
        if (!detects && gpus.stream().anyMatch(gpu -> !Objects.equals(byMinor.get((long) gpu.index()), gpu.index()))) {
            faults.add("found no gres.conf that tells the order of the GPUs, so only their processes tell their jobs");
            return List.of();
        }
        return IntStream.rangeClosed(0, gpus.getLast().index()).boxed().toList();
    }

    /** Its lines for this node, in lower case. */
    private List<Pairs> gresConf() {
        return Stream.concat(
                        Stream.ofNullable(System.getenv("SLURM_CONF"))
                                .map(file -> Path.of(file).resolveSibling("gres.conf")),
                        Stream.of("etc/slurm", "run/slurm/conf", "etc/slurm-llnl")
                                .map(folder -> root.resolve(folder).resolve("gres.conf")))
                .map(Folders::text)
                .filter(text -> !text.isEmpty())
                .limit(1)
                .flatMap(String::lines)
                .map(line -> new Pairs(line.replaceFirst("#.*", "").toLowerCase(Locale.ROOT)))
                .filter(line -> !line.has("nodename")
                        || HostList.expand(line.text("nodename"))
                                .contains(settings.node().toLowerCase(Locale.ROOT)))
                .toList();
    }
}
