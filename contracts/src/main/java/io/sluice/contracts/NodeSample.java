package io.sluice.contracts;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one node was doing. A figure that was not measured, or that no hardware could give, is null.
 *
 * @param at in seconds since 1970, by Sluice's clock
 * @param seconds the time since the sample before, which this one stands for; zero if there was none
 * @param heavy on a login node, the processes that take most
 * @param faults why something could not be read
 */
public record NodeSample(
        long at, int seconds, Host host, List<Gpu> gpus, List<Job> jobs, List<Task> heavy, List<String> faults) {
    public static final int MAX_SECONDS = 3600;
    private static final int LEAST_SILENCE_SECONDS = 120;
    private static final int MISSED_FOR_SILENCE = 3;
    private static final int MAX_ENTRIES = 4096;
    private static final int MAX_TEXT = 255;
    private static final double MAX_MIB = 1e12;
    private static final double MAX_CPUS = 100_000;

    /**
     * The node itself.
     *
     * @param busyCpus the mean number that were busy over the sample's seconds
     * @param watts the mean of its processors and their memory, likewise
     */
    public record Host(
            @Nullable Long cpus,
            @Nullable Double busyCpus,
            @Nullable Double load,
            @Nullable Long memoryUsedMib,
            @Nullable Long memoryTotalMib,
            @Nullable Long diskUsedMib,
            @Nullable Long diskTotalMib,
            @Nullable Double watts) {
        public static final Host UNKNOWN = new Host(null, null, null, null, null, null, null, null);

        public Host {
            cpus = upTo(cpus, MAX_CPUS);
            busyCpus = upTo(busyCpus, MAX_CPUS);
            load = upTo(load, 10 * MAX_CPUS);
            memoryUsedMib = upTo(memoryUsedMib, MAX_MIB);
            memoryTotalMib = upTo(memoryTotalMib, MAX_MIB);
            diskUsedMib = upTo(diskUsedMib, MAX_MIB);
            diskTotalMib = upTo(diskTotalMib, MAX_MIB);
            watts = upTo(watts, 20_000);
        }
    }

    /**
     * A card, or a MIG slice of one.
     *
     * @param index the card's, as nvidia-smi counts
     * @param slice the id of a GPU instance; null for a card
     * @param job the raw id of the one job that holds it; null if none does, or several
     */
    public record Gpu(
            int index,
            @Nullable Long slice,
            String uuid,
            String model,
            @Nullable Long job,
            GpuState state,
            List<Task> tasks) {
        public Gpu {
            require(
                    index >= 0 && index < MAX_ENTRIES && (slice == null || (slice >= 0 && slice < MAX_ENTRIES)),
                    "a GPU's index is out of range");
            require(state != null, "a GPU needs a state");
            uuid = text(uuid);
            model = text(model);
            job = upTo(job, MAX_MIB);
            tasks = few(tasks);
        }

        public Gpu with(@Nullable Long otherJob, List<Task> otherTasks) {
            return new Gpu(index, slice, uuid, model, otherJob, state, otherTasks);
        }

        /** Such as 0, or 0.3 for a slice. */
        public String label() {
            return slice == null ? Integer.toString(index) : index + "." + slice;
        }
    }

    /**
     * What a GPU's sensors say.
     *
     * @param percent of the last moment in which a kernel ran
     * @param throttling NVML's bits of the reasons for lowered clocks
     * @param eccErrors those that could not be corrected, since the driver was loaded
     */
    public record GpuState(
            @Nullable Double percent,
            @Nullable Long memoryUsedMib,
            @Nullable Long memoryTotalMib,
            @Nullable Double watts,
            @Nullable Double celsius,
            @Nullable Double fanPercent,
            @Nullable Long throttling,
            @Nullable Long eccErrors) {
        public GpuState {
            percent = upTo(percent, 100);
            memoryTotalMib = upTo(memoryTotalMib, 1 << 24);
            memoryUsedMib = upTo(memoryUsedMib, memoryTotalMib == null ? 1 << 24 : memoryTotalMib.doubleValue());
            watts = upTo(watts, 5000);
            celsius = upTo(celsius, 150);
            fanPercent = upTo(fanPercent, 200);
            throttling = upTo(throttling, 1 << 30);
            eccErrors = upTo(eccErrors, 2e9);
        }

        /** Known to do nothing. */
        public boolean idle() {
            return percent != null && percent < 1;
        }
    }

    /**
     * One job's part on the node.
     *
     * @param id Slurm's raw one
     * @param since the first of the samples that have listed it without a break, which tells a job's runs apart
     */
    public record Job(
            long id,
            long since,
            @Nullable Double busyCpus,
            @Nullable Long memoryMib) {
        public Job {
            require(id > 0 && id < MAX_MIB && since > 0, "a job needs its id, and since when it is listed");
            busyCpus = upTo(busyCpus, MAX_CPUS);
            memoryMib = upTo(memoryMib, MAX_MIB);
        }
    }

    /**
     * A process that computes. Its arguments are left out, as they can hold secrets.
     *
     * @param job null if it belongs to none
     * @param memoryMib on the GPU, where a GPU lists it
     */
    public record Task(
            long pid,
            String name,
            String user,
            @Nullable Long job,
            @Nullable Double busyCpus,
            @Nullable Long memoryMib) {
        public Task {
            name = text(name);
            user = text(user);
            busyCpus = upTo(busyCpus, MAX_CPUS);
            memoryMib = upTo(memoryMib, MAX_MIB);
        }
    }

    /** Throws {@link IllegalArgumentException} with the cause. */
    public NodeSample {
        require(
                at > 0 && seconds >= 0 && seconds <= MAX_SECONDS,
                "a sample needs its time, and stands for at most an hour");
        host = requireNonNullElse(host, Host.UNKNOWN);
        gpus = few(gpus);
        jobs = few(jobs);
        heavy = few(heavy);
        faults = few(faults).stream().map(NodeSample::text).toList();
        require(
                gpus.stream().map(Gpu::label).distinct().count() == gpus.size()
                        && jobs.stream().mapToLong(Job::id).distinct().count() == jobs.size(),
                "a sample lists a GPU or a job twice");
        require(jobs.stream().allMatch(job -> job.since() <= at), "a job is listed since after its sample");
    }

    /** Whether it is too old to tell of this second. */
    public boolean staleAt(long now) {
        return now - at > Math.max(LEAST_SILENCE_SECONDS, (long) MISSED_FOR_SILENCE * seconds);
    }

    /** Whether nothing could be read. */
    public boolean tellsNothing() {
        return host.equals(Host.UNKNOWN) && gpus.isEmpty();
    }

    /** How many things it tells of, to bound a batch by. */
    public int entries() {
        return 1
                + gpus.size()
                + jobs.size()
                + heavy.size()
                + gpus.stream().mapToInt(gpu -> gpu.tasks().size()).sum();
    }

    /** The same, by a clock that is so far ahead. */
    public NodeSample later(long by) {
        return new NodeSample(
                at + by,
                seconds,
                host,
                gpus,
                jobs.stream()
                        .map(job -> new Job(job.id(), job.since() + by, job.busyCpus(), job.memoryMib()))
                        .toList(),
                heavy,
                faults);
    }

    /** Drivers and exporters mark a missing value with a huge or negative one. */
    private static <T extends Number> @Nullable T upTo(@Nullable T value, double most) {
        return value != null && value.doubleValue() >= 0 && value.doubleValue() <= most ? value : null;
    }

    private static String text(@Nullable String text) {
        return text == null
                ? ""
                : text.substring(0, Math.min(MAX_TEXT, text.length())).replace('\0', '?');
    }

    private static <T> List<T> few(@Nullable List<T> entries) {
        require(
                entries == null
                        || (entries.size() <= MAX_ENTRIES && entries.stream().allMatch(Objects::nonNull)),
                "a list in a sample is limited to " + MAX_ENTRIES + " entries, none of them null");
        return requireNonNullElse(entries, List.of());
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
