package io.sluice.agent;

import static java.util.Objects.requireNonNullElse;

import io.sluice.formats.node.Sampler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads jobs from Slurm's cgroups, of version 1 or 2. Memory is what is resident, without the page cache. */
final class Cgroups {
    private static final Pattern JOB_IN_PATH =
            Pattern.compile("/(?:slurm[^/]*/uid_\\d+|[^/]*slurmstepd\\.scope)/([^/\\n]+)");

    private final Path root;
    private final Path mount;
    private final String node;

    Cgroups(Path root, String node) {
        this.root = root;
        this.mount = root.resolve("sys/fs/cgroup");
        this.node = node;
    }

    /** Empty if Slurm keeps no cgroups that count CPU time. */
    Optional<Jobs> jobs() {
        List<Path> scopes = Folders.list(mount, "*.slice").stream()
                .flatMap(slice ->
                        Stream.of(slice.resolve("slurmstepd.scope"), slice.resolve(node + "_slurmstepd.scope")))
                .filter(Files::isDirectory)
                .toList();
        List<Path> old = Stream.of("slurm", "slurm_" + node)
                .map(mount.resolve("cpuacct")::resolve)
                .filter(Files::isDirectory)
                .toList();
        if (scopes.isEmpty() && old.isEmpty()) {
            return Optional.empty();
        }
        Map<Long, Sampler.JobCounters> counters = new HashMap<>();
        Map<String, Long> byFolder = new HashMap<>();
        BiConsumer<Path, Sampler.JobCounters> add = (folder, read) -> {
            Long job = job(folder);
            if (job != null) {
                counters.put(job, read);
                byFolder.put(folder.getFileName().toString(), job);
            }
        };
        scopes.stream()
                .flatMap(scope -> Folders.list(scope, "{job_*,s?????????????}").stream())
                .forEach(job -> add.accept(
                        job,
                        counters(
                                Folders.number(Folders.text(job.resolve("cpu.stat")), "usage_usec"),
                                1e6,
                                job,
                                "anon",
                                "file_mapped")));
        old.stream()
                .flatMap(top -> Folders.list(top, "uid_*").stream())
                .flatMap(user -> Folders.list(user, "job_*").stream())
                .forEach(job -> add.accept(
                        job,
                        counters(
                                Folders.number(Folders.text(job.resolve("cpuacct.usage")), ""),
                                1e9,
                                mount.resolve("memory")
                                        .resolve(mount.resolve("cpuacct").relativize(job)),
                                "total_rss",
                                "total_mapped_file")));
        return Optional.of(new Jobs(counters, pid -> {
            Matcher path = JOB_IN_PATH.matcher(Folders.text(root.resolve("proc/" + pid + "/cgroup")));
            return path.find() ? byFolder.get(path.group(1)) : null;
        }));
    }

    /** From Slurm 26.05 the folder can be named by an id of another kind. Null for a job with no step, which is over. */
    private @Nullable Long job(Path folder) {
        List<Path> steps = Folders.list(folder, "step_*");
        String name = folder.getFileName().toString();
        if (name.matches("job_\\d{1,12}")) {
            return steps.isEmpty() ? null : Long.valueOf(name.substring("job_".length()));
        }
        return steps.stream()
                .flatMap(
                        step -> Folders.text(step.resolve("slurm/cgroup.procs")).lines())
                .flatMap(pid -> Stream.ofNullable(Jobs.ofStepDaemon(root.resolve("proc/" + pid))))
                .findFirst()
                .orElse(null);
    }

    private static Sampler.JobCounters counters(
            @Nullable Long cpuTime, double unitsASecond, Path memoryFolder, String own, String mapped) {
        String memory = Folders.text(memoryFolder.resolve("memory.stat"));
        Long bytes = Folders.number(memory, own);
        return new Sampler.JobCounters(
                cpuTime == null ? Map.of() : Map.of("", cpuTime / unitsASecond),
                bytes == null ? null : (bytes + requireNonNullElse(Folders.number(memory, mapped), 0L)) >> 20);
    }
}
