package io.sluice.fairshare.runs;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.fairshare.usage.Rates;
import io.sluice.fairshare.usage.Spans;
import io.sluice.fairshare.yearly.Efficiency;
import io.sluice.kit.Kit;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.kit.ledger.Line;
import io.sluice.kit.ledger.LineIds;
import io.sluice.kit.projection.Projection;
import io.sluice.kit.projection.Projector;
import io.sluice.kit.projection.Projectors;
import io.sluice.kit.projection.UnendedRuns;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Keeps what this service needs of runs: the spans of those that have ended, how well completed ones used what they asked for, and all that go on. */
@Startup
@Singleton
public class RunFollower implements Projection<Rates> {
    static final RunLog SPANS = new RunLog("fairshare.span", 24);
    static final RunLog COMPLETIONS = new RunLog("fairshare.completion", 29);
    static final UnendedRuns UNENDED =
            new UnendedRuns("fairshare.unended", run -> run.holdsNodes() || run.waiting() != null);

    final Projector<Rates> projector;
    final LineIds lines;
    private final Clusters clusters;

    RunFollower(Kit kit, Clusters clusters, Projectors projectors) {
        Kit.Service service = kit.service("fairshare");
        this.clusters = clusters;
        this.lines = new LineIds(service.database());
        this.projector = projectors.start(service, this, "fairshare", "priorities", "share-policy");
    }

    @Incoming("fairshare-runs")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        projector.accept(record);
    }

    /** Of the runs that were COMPLETED on any cluster from one moment to before another, by user. */
    public SortedMap<String, Efficiency> efficiencies(long from, long to, Predicate<Line> isWanted) {
        return projector.read((sql, rates) -> {
            List<Line> known = lines.all(sql);
            SortedMap<String, Efficiency> byUser = new TreeMap<>();
            List<Efficiency> byLine = known.stream()
                    .map(line ->
                            byUser.computeIfAbsent(isWanted.test(line) ? line.user() : "", user -> new Efficiency()))
                    .toList();
            COMPLETIONS.read(sql, new Where().and("last >= ? and first < ?", from, to), entry -> {
                int line = entry.getInt();
                int sign = entry.get();
                long end = entry.getLong();
                double time = entry.getDouble();
                float cpu = entry.getFloat();
                float memory = entry.getFloat();
                if (end >= from && end < to) {
                    byLine.get(line).add(sign, time, cpu, memory);
                }
            });
            byUser.values().removeIf(efficiency -> efficiency.jobs() == 0);
            byUser.remove("");
            return byUser;
        });
    }

    @Override
    public Rates settings() {
        return new Rates(
                clusters.all(ClusterFact.Partitions.class),
                clusters.all(ClusterFact.Settings.class),
                clusters.all(ClusterFact.QosList.class));
    }

    @Override
    public void apply(Sql sql, Rates rates, List<RunChanges.Change> changes) {
        lines.learn(changes.stream()
                .flatMap(change -> Stream.of(change.before(), change.after()))
                .filter(run -> run != null && run.start() != null)
                .map(RunFollower::line));
        SPANS.post(
                sql,
                changes,
                run -> run.end() != null && run.wallSeconds() > 0 && rates.perSecond(run) > 0,
                (run, sign, entry) -> entry.putInt(lines.id(line(run)))
                        .putLong(run.lastHeld())
                        .putInt((int) run.wallSeconds())
                        .putDouble(sign * rates.perSecond(run)));
        COMPLETIONS.post(
                sql,
                changes,
                Efficiency::counts,
                (run, sign, entry) -> entry.putInt(lines.id(line(run)))
                        .put((byte) sign)
                        .putLong(run.lastHeld())
                        .putDouble(Efficiency.ofTime(run))
                        .putFloat((float) Efficiency.ofCpus(run))
                        .putFloat((float) Efficiency.ofMemory(run)));
        UNENDED.apply(sql, changes);
    }

    @Override
    public void clear(Sql sql) {
        SPANS.clear(sql);
        COMPLETIONS.clear(sql);
        UNENDED.clear(sql);
    }

    /** The keys are the ids of lines. */
    static void readSpans(Sql sql, Where rows, Spans spans) {
        SPANS.read(sql, rows, entry -> {
            int line = entry.getInt();
            long end = entry.getLong();
            spans.add(line, end - entry.getInt(), end, entry.getDouble());
        });
    }

    private static Line line(Run run) {
        return new Line(run.cluster(), run.account(), run.user(), run.partition(), "", "");
    }
}
