package io.sluice.fairshare.runs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Association;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.PrioritySettings;
import io.sluice.contracts.Run;
import io.sluice.fairshare.tree.Algorithm;
import io.sluice.fairshare.tree.Standings;
import io.sluice.fairshare.tree.Tree;
import io.sluice.fairshare.usage.Accrual;
import io.sluice.fairshare.usage.Carry;
import io.sluice.fairshare.usage.Decay;
import io.sluice.fairshare.usage.Rates;
import io.sluice.fairshare.usage.Spans;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One cluster's tree, settings and runs as of now, from which usage at any moment follows. Usage is each association's own, by its place in the tree. For one thread. */
public final class Book {
    private final Sql sql;
    private final Memory.State state;
    private final @Nullable PrioritySettings settings;
    private final ClusterFact.@Nullable Shares sshare;
    private final Rates rates;
    private final long now;
    private double @Nullable [] atSshare;
    private double @Nullable [] carried;

    Book(
            Sql sql,
            Memory.State state,
            @Nullable PrioritySettings settings,
            ClusterFact.@Nullable Shares sshare,
            Rates rates,
            long now) {
        this.sql = sql;
        this.state = state;
        this.settings = settings;
        this.sshare = sshare;
        this.rates = rates;
        this.now = now;
    }

    public String cluster() {
        return state.cluster();
    }

    public long now() {
        return now;
    }

    public Tree tree() {
        return state.tree();
    }

    public List<Association> associations() {
        return state.associations().associations();
    }

    public Decay decay() {
        return state.ended().decay();
    }

    public Rates rates() {
        return rates;
    }

    /** Slurm's defaults, if the cluster has not told its own. */
    public PrioritySettings settings() {
        return requireNonNullElse(settings, PrioritySettings.DEFAULTS);
    }

    public Optional<ClusterFact.Shares> sshare() {
        return Optional.ofNullable(sshare);
    }

    public List<Run> waiting() {
        return state.unended().stream().filter(run -> run.waiting() != null).toList();
    }

    /** What a reader of its figures should know. */
    public List<String> notes() {
        if (settings == null) {
            return List.of("the priority settings of " + cluster()
                    + " are not known, so Slurm's defaults stand in; import what 'scontrol show config' prints");
        }
        return settings.multifactor()
                ? List.of()
                : List.of(cluster() + " has PriorityType=priority/basic, so fairshare has no say in it");
    }

    public Standings standings(double[] usage) {
        return new Standings(
                tree(), usage, Algorithm.of(settings()), (double) settings().dampening());
    }

    public Standings standingsNow() {
        return standings(usage(decay(), now).get(0));
    }

    /** At ascending moments, with what is carried over from sshare. */
    public List<double[]> usage(Decay decay, long... moments) {
        List<double[]> ofRuns = ofRuns(decay, moments);
        return IntStream.range(0, moments.length)
                .mapToObj(i -> withCarried(ofRuns.get(i), decay, moments[i]))
                .toList();
    }

    public double[] withCarried(double[] ofRuns, Decay decay, long moment) {
        double left = carriedLeft(decay, moment);
        double[] more = carried();
        double[] usage = new double[ofRuns.length];
        Arrays.setAll(usage, member -> Math.max(0, ofRuns[member] + left * more[member]));
        return usage;
    }

    /** From that moment to now, with no decay and no reset. */
    public double[] usedSince(long moment) {
        double[] used = new double[tree().size()];
        Spans byMember = (member, start, end, perSecond) ->
                used[member] += perSecond * Math.max(0, Math.min(end, now) - Math.max(start, moment));
        RunFollower.readSpans(
                sql,
                new Where().and("cluster = ? and last > ?", cluster(), moment),
                state.heirs()
                        .byKey((key, start, end, perSecond) ->
                                byMember.add(state.heirs().member(key), start, end, perSecond)));
        addHolders(byMember);
        return used;
    }

    /** From runs alone. */
    public List<double[]> ofRuns(Decay decay, long... moments) {
        boolean continues = decay.equals(decay()) && moments[0] >= state.ended().moment();
        Accrual ended = continues ? state.ended().at(moments) : new Accrual(decay, moments);
        RunFollower.readSpans(
                sql,
                (continues ? state.otherRows() : new Where().and("cluster = ?", cluster()))
                        .and("last > ? and first < ?", decay.lastReset(moments[0]), moments[moments.length - 1]),
                state.heirs().byKey(ended));
        Accrual holding = new Accrual(decay, moments);
        addHolders(holding);
        List<double[]> byKey = ended.results();
        List<double[]> usage = new ArrayList<>();
        for (double[] held : holding.results()) {
            double[] own = Arrays.copyOf(held, tree().size());
            state.heirs().handOver(byKey.get(usage.size()), own);
            usage.add(own);
        }
        return usage;
    }

    /** From runs alone, at the moment of {@link #sshare()}. */
    public double[] ofRunsAtSshare() {
        if (atSshare == null) {
            atSshare = ofRuns(decay(), requireNonNull(sshare).at()).get(0);
        }
        return atSshare;
    }

    /** The runs that hold nodes, from when they were last seen up to their time limits. The keys are associations. */
    public void restOfRunning(Spans spans) {
        for (Memory.Holder one : state.holders()) {
            Run run = one.run();
            long left = requireNonNullElse(run.timeLimitSeconds(), 0L) - run.activeSeconds();
            spans.add(one.member(), run.lastHeld(), run.lastHeld() + Math.max(0, left), one.perSecond());
        }
    }

    private void addHolders(Spans spans) {
        state.holders()
                .forEach(one -> spans.add(
                        one.member(),
                        one.run().lastHeld() - one.run().wallSeconds(),
                        one.run().lastHeld(),
                        one.perSecond()));
    }

    private double[] carried() {
        if (carried == null) {
            carried = sshare == null || state.firstStart() <= decay().rememberedSince(sshare.at())
                    ? new double[tree().size()]
                    : Carry.of(tree(), ofRunsAtSshare(), sshare, state.removals());
        }
        return carried;
    }

    /** Before the listing it was more, but nothing tells how much. */
    private double carriedLeft(Decay decay, long moment) {
        if (sshare == null
                || decay.lastReset(moment) != decay.lastReset(sshare.at())
                || (moment < sshare.at() && moment < state.firstStart())) {
            return 0;
        }
        return decay.left(sshare.at(), Math.max(moment, sshare.at()));
    }
}
