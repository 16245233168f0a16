package io.sluice.fairshare.priority;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Partition;
import io.sluice.contracts.PrioritySettings;
import io.sluice.contracts.Qos;
import io.sluice.contracts.Run;
import io.sluice.contracts.Tres;
import io.sluice.fairshare.tree.Standings;
import io.sluice.fairshare.tree.Tree;
import io.sluice.pricing.Tariff;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Slurm's priority of a waiting job: the sum of weight x factor for each term, less nice, cut to a whole number from 1 to 2^32 - 1. */
public final class Multifactor {
    private static final long HIGHEST = 0xFFFF_FFFFL;
    private static final long NO_LIMIT_SECONDS = 365 * 86_400L;
    private static final int JOBS_FITTED = 200;

    /** The terms that a flag NO_NORMAL_* leaves undivided. */
    private enum Normalised {
        ASSOC(1),
        PART(2),
        QOS(4),
        TRES(8);

        static final int ALL = 15;

        final int bit;

        Normalised(int bit) {
            this.bit = bit;
        }
    }

    /** Each already times its weight. */
    public record Terms(
            double age,
            double association,
            double fairShare,
            double jobSize,
            double partition,
            double qos,
            double tres,
            long nice) {
        public long priority() {
            return Math.max(1, Math.min(HIGHEST, (long)
                    (age + association + fairShare + jobSize + partition + qos + tres - nice)));
        }
    }

    private final PrioritySettings settings;
    private final Standings standings;
    private final Map<String, Partition> partitions;
    private final Map<String, Qos> qos;
    private final Map<String, Double> tresWeights;
    private final long[] priorities;
    private final long highestAssociation;
    private final long highestPartition;
    private final long highestQos;
    private final double nodes;
    private final double cpus;
    private Set<Normalised> undivided;

    public Multifactor(
            PrioritySettings settings,
            Standings standings,
            Map<String, Partition> partitions,
            Map<String, Qos> qos,
            List<ClusterFact.Node> nodes) {
        this.settings = settings;
        this.standings = standings;
        this.partitions = partitions;
        this.qos = qos;
        this.tresWeights = Tariff.weights(settings.tresWeights());
        Tree tree = standings.tree();
        this.priorities = new long[tree.size()];
        for (int member = 0; member < priorities.length; member++) {
            priorities[member] = requireNonNullElse(tree.get(member).priority(), priorities[tree.parent(member)]);
        }
        this.highestAssociation = LongStream.of(priorities).max().orElse(0);
        this.highestPartition = partitions.values().stream()
                .mapToLong(one -> one.precedence().jobFactor())
                .max()
                .orElse(0);
        this.highestQos = qos.values().stream().mapToLong(Qos::priority).max().orElse(0);
        this.nodes = Math.max(1, nodes.size());
        this.cpus = Math.max(1, nodes.stream().mapToInt(ClusterFact.Node::cpus).sum());
        this.undivided = kinds(kind -> isAllUndivided() || settings.flags().contains("NO_NORMAL_" + kind));
    }

    /** scontrol prints NO_NORMAL_ALL if any one of the four flags is set, in 24.11 and before. The priorities that Slurm gave to waiting jobs tell which are. */
    public void fitTo(List<Run> waiting, long now) {
        if (!isAllUndivided()) {
            return;
        }
        List<Run> sample = waiting.stream()
                .filter(run -> slurms(run) > 0 && !run.partition().contains(","))
                .limit(JOBS_FITTED)
                .toList();
        Set<Normalised> best = undivided;
        double least = Double.POSITIVE_INFINITY;
        for (int bits = Normalised.ALL; bits > 0; bits--) {
            int chosen = bits;
            undivided = kinds(kind -> (chosen & kind.bit) != 0);
            double error = sample.stream()
                    .mapToDouble(run ->
                            Math.abs(Math.log((double) terms(run, requireNonNull(run.waiting()), run.partition(), now)
                                            .priority()
                                    / slurms(run))))
                    .sum();
            if (error < least) {
                least = error;
                best = undivided;
            }
        }
        undivided = best;
    }

    /** In one of the partitions that it asks for. */
    public Terms terms(Run run, Run.Waiting waiting, String partition, long now) {
        int member = standings.tree().chargedFor(run.account(), run.user(), partition);
        Partition.Precedence place = precedence(partition);
        Qos own = qos.get(run.qos());
        long waited = waiting.accruesFrom() == null ? 0 : Math.max(0, now - waiting.accruesFrom());
        return new Terms(
                settings.weight("age")
                        * (waiting.accruesFrom() != null && waited >= settings.maxAgeSeconds()
                                ? 1
                                : (double) waited / Math.max(1, settings.maxAgeSeconds())),
                settings.weight("assoc") * normal(Normalised.ASSOC, priorities[member], highestAssociation),
                settings.weight("fairshare") * (standings.tree().isUser(member) ? standings.factorForJobs(member) : 0),
                settings.weight("jobsize") * size(run),
                settings.weight("partition") * normal(Normalised.PART, place.jobFactor(), highestPartition),
                settings.weight("qos") * normal(Normalised.QOS, own == null ? 0 : own.priority(), highestQos),
                tresWeights.entrySet().stream()
                        .mapToDouble(weight -> weight.getValue()
                                * normal(
                                        Normalised.TRES,
                                        run.requested().count(weight.getKey()),
                                        place.tres().count(weight.getKey())))
                        .sum(),
                waiting.nice());
    }

    public Partition.Precedence precedence(String partition) {
        Partition known = partitions.get(partition);
        return known == null ? Partition.Precedence.NONE : known.precedence();
    }

    /** The value over the highest, unless PriorityFlags says to take it as it is. */
    private double normal(Normalised kind, long value, long highest) {
        return undivided.contains(kind) ? (double) value : highest == 0 ? 0 : (double) value / highest;
    }

    private double size(Run run) {
        long askedNodes = Math.max(1, run.requested().count(Tres.NODE));
        long askedCpus = run.requested().cpus();
        double minutes = Math.max(1, requireNonNullElse(run.timeLimitSeconds(), NO_LIMIT_SECONDS) / 60.0);
        double size = settings.flags().contains("SMALL_RELATIVE_TO_TIME")
                ? Math.max((double) askedCpus, askedNodes * cpus / nodes) / minutes / cpus
                : (askedNodes / nodes + askedCpus / cpus) / 2;
        return Math.clamp(settings.favorsSmall() ? 1 - size : size, 0, 1);
    }

    private boolean isAllUndivided() {
        return settings.flags().contains("NO_NORMAL_ALL");
    }

    private static Set<Normalised> kinds(Predicate<Normalised> isChosen) {
        return Stream.of(Normalised.values()).filter(isChosen).collect(Collectors.toSet());
    }

    private static long slurms(Run run) {
        return requireNonNullElse(requireNonNull(run.waiting()).priority(), 0L);
    }
}
