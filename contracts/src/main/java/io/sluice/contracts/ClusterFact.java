package io.sluice.contracts;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The latest word on one part of a cluster. Each has its own key on a compacted topic. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = ClusterFact.Node.class, name = "node"),
    @JsonSubTypes.Type(value = ClusterFact.Partitions.class, name = "partitions"),
    @JsonSubTypes.Type(value = ClusterFact.QosList.class, name = "qos"),
    @JsonSubTypes.Type(value = ClusterFact.DefaultAccounts.class, name = "default-accounts"),
    @JsonSubTypes.Type(value = ClusterFact.Associations.class, name = "associations"),
    @JsonSubTypes.Type(value = ClusterFact.Removals.class, name = "removals"),
    @JsonSubTypes.Type(value = ClusterFact.Moves.class, name = "moves"),
    @JsonSubTypes.Type(value = ClusterFact.Coverage.class, name = "coverage"),
    @JsonSubTypes.Type(value = ClusterFact.Coordinators.class, name = "coordinators"),
    @JsonSubTypes.Type(value = ClusterFact.Addresses.class, name = "addresses"),
    @JsonSubTypes.Type(value = ClusterFact.Settings.class, name = "settings"),
    @JsonSubTypes.Type(value = ClusterFact.Shares.class, name = "shares"),
    @JsonSubTypes.Type(value = ClusterFact.Queue.class, name = "queue"),
    @JsonSubTypes.Type(value = ClusterFact.Poll.class, name = "poll")
})
public sealed interface ClusterFact {
    String cluster();

    default String key() {
        return key(cluster(), getClass());
    }

    static String key(String cluster, Class<? extends ClusterFact> kind) {
        return cluster + "/" + kind.getSimpleName().toLowerCase(Locale.ROOT);
    }

    /**
     * A compute node.
     *
     * @param states Slurm's base state and flags, in capitals; UNKNOWN for a node that only slurm.conf has told of
     * @param reason why it is down or drained
     * @param systemCpus those of {@code cpus} that no job can get; memory likewise
     * @param gpus by type, as Slurm counts them: a MIG slice is a GPU of its own type
     * @param allocatedGpus with any of which a job holds a shard or an MPS share; null if the source did not tell
     * @param trackedGpus the node's TRES of GPUs, such as gres/gpu and gres/gpu:a100
     */
    record Node(
            String cluster,
            String name,
            List<String> states,
            String reason,
            List<String> partitions,
            int cpus,
            int systemCpus,
            int allocatedCpus,
            long memoryMib,
            long systemMemoryMib,
            long allocatedMemoryMib,
            SortedMap<String, Integer> gpus,
            @Nullable SortedMap<String, Integer> allocatedGpus,
            List<String> trackedGpus,
            Scheduling scheduling)
            implements ClusterFact {
        public static final String UNKNOWN = "UNKNOWN";

        private static final Set<String> TAKES_NO_JOBS = Set.of(
                "DOWN",
                "DRAIN",
                "FAIL",
                "ERROR",
                "FUTURE",
                UNKNOWN,
                "INVALID",
                "INVALID_REG",
                "MAINTENANCE",
                "RESERVED",
                "NOT_RESPONDING",
                "REBOOT_REQUESTED",
                "REBOOT_ISSUED");

        @Override
        public String key() {
            return ClusterFact.key(cluster, Node.class) + "/" + name;
        }

        /** Whether the controller has told what it is doing. */
        public boolean hasState() {
            return !states.equals(List.of(UNKNOWN));
        }

        public boolean takesJobs() {
            return states.stream().noneMatch(TAKES_NO_JOBS::contains);
        }

        /** The TRES that AccountingStorageTRES would have to list for slurmdbd to record these GPUs by type. */
        public List<String> untrackedGpus() {
            return gpus.keySet().stream()
                    .flatMap(type -> Stream.of(Tres.GPU, type.equals(Tres.UNTYPED) ? Tres.GPU : Tres.TYPED_GPU + type))
                    .filter(tres -> !trackedGpus.contains(tres))
                    .distinct()
                    .toList();
        }
    }

    /**
     * What else decides which jobs a node gets.
     *
     * @param sockets zero if that is not known
     * @param owned whether a job with --exclusive=user keeps other users out
     * @param version of its slurmd; empty if it is not known
     */
    record Scheduling(long weight, int sockets, int threadsPerCore, boolean owned, String version) {
        public static final Scheduling USUAL = new Scheduling(1, 0, 1, false, "");
    }

    /** Every partition that the cluster has had. */
    record Partitions(String cluster, SortedMap<String, Partition> byName) implements ClusterFact {}

    /** Those of slurm.conf's settings on which figures and privacy depend. One that is unset has Slurm's default. */
    record Settings(String cluster, PrioritySettings priority, SortedSet<String> privateData) implements ClusterFact {}

    /** The associations that polls have found gone, each as of its last removal. */
    record Removals(String cluster, List<Removal> removals) implements ClusterFact {
        /** With those that one tree had and the next lacks. */
        public Removals and(Associations before, Associations now, long at) {
            Map<List<String>, Removal> gone = new LinkedHashMap<>();
            before.associations().stream().map(one -> Removal.of(one, at)).forEach(one -> gone.put(one.key(), one));
            now.associations().forEach(one -> gone.remove(Removal.of(one, at).key()));
            removals.forEach(one -> gone.putIfAbsent(one.key(), one));
            return new Removals(cluster, List.copyOf(gone.values()));
        }
    }

    /** An association that was found gone at this time, and the account above it. */
    record Removal(String account, String user, String partition, String above, long at) {
        static Removal of(Association one, long at) {
            return new Removal(
                    one.account(), one.user(), one.partition(), one.isUser() ? one.account() : one.parent(), at);
        }

        public List<String> key() {
            return List.of(account, user, partition);
        }
    }

    /** Every time that an account was found under another parent, or gone, in order. */
    record Moves(String cluster, List<Move> moves) implements ClusterFact {
        /** With those from one tree to the next. */
        public Moves and(Associations before, Associations now, long at) {
            Map<String, String> parents = new HashMap<>();
            now.associations().stream()
                    .filter(one -> !one.isUser())
                    .forEach(one -> parents.put(one.account(), one.parent()));
            return new Moves(
                    cluster,
                    Stream.concat(
                                    moves.stream(),
                                    before.associations().stream()
                                            .filter(one -> !one.parent().isEmpty()
                                                    && !one.parent().equals(parents.get(one.account())))
                                            .map(one -> new Move(one.account(), one.parent(), at)))
                            .toList());
        }
    }

    record Move(String account, String formerParent, long at) {}

    /** Every run that ended between these times, in seconds since 1970, has been read from slurmdbd. */
    record Coverage(String cluster, long since, long until) implements ClusterFact {}

    /** Slurm's own fairshare figures, as read at this time in seconds since 1970. */
    record Shares(String cluster, long at, List<SlurmShare> rows) implements ClusterFact {}

    /**
     * The raw ids of the jobs that the controller lists as not ended, in order.
     *
     * @param idSteps from each id to the next, starting at zero, which takes a byte or two for each job
     */
    record Queue(String cluster, List<Long> idSteps) implements ClusterFact {
        public static Queue of(String cluster, SortedSet<Long> jobIds) {
            List<Long> steps = new ArrayList<>();
            long last = 0;
            for (long id : jobIds) {
                steps.add(id - last);
                last = id;
            }
            return new Queue(cluster, steps);
        }

        public Set<Long> jobIds() {
            Set<Long> ids = new HashSet<>();
            long id = 0;
            for (long step : idSteps) {
                id += step;
                ids.add(id);
            }
            return ids;
        }
    }

    /** Every QOS that the cluster has had. */
    record QosList(String cluster, SortedMap<String, Qos> byName) implements ClusterFact {}

    record DefaultAccounts(String cluster, SortedMap<String, String> byUser) implements ClusterFact {}

    /** The whole account tree in one record, so that nobody sees half of a change. */
    record Associations(String cluster, List<Association> associations) implements ClusterFact {}

    record Coordinators(String cluster, SortedMap<String, List<String>> usersByAccount) implements ClusterFact {}

    /** The mail addresses that its sheet of groups gives. */
    record Addresses(String cluster, SortedMap<String, String> byUser) implements ClusterFact {}

    /** Follows the facts of a poll: they were all true at this time, in seconds since 1970. */
    record Poll(String cluster, long at, long intervalSeconds) implements ClusterFact {
        /** Whether several polls have failed since. */
        public boolean staleAt(Instant now) {
            return now.getEpochSecond() - at > staleAfterSeconds();
        }

        public long staleAfterSeconds() {
            return Math.max(60, 3 * intervalSeconds);
        }
    }
}
