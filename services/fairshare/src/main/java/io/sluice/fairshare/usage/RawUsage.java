package io.sluice.fairshare.usage;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.RunChanges;
import io.sluice.fairshare.tree.FairTree;
import io.sluice.kit.Kit;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.kit.ledger.Ledger;
import io.sluice.kit.ledger.Line;
import io.sluice.kit.projection.Projection;
import io.sluice.kit.projection.Projector;
import io.sluice.kit.projection.Projectors;
import io.sluice.site.Site;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Decayed usage by cluster, account, user and partition. */
@Startup
@Singleton
public class RawUsage implements Projection<Accrual> {
    private final Site site;
    private final Clusters clusters;
    private final Ledger ledger;
    private final Projector<Accrual> projector;

    RawUsage(Kit kit, Site site, Clusters clusters, Projectors projectors) {
        Kit.Service service = kit.service("fairshare");
        this.site = site;
        this.clusters = clusters;
        this.ledger = new Ledger(service.database(), List.of("usage"));
        this.projector = projectors.start(service, this);
    }

    @Incoming("fairshare-runs")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        projector.accept(record);
    }

    /** Everybody's usage as it stands now, by cluster: a rank depends on all of it, whoever asks. */
    public Map<String, List<FairTree.Used>> now(Instant now) {
        return projector.read((sql, accrual) -> ledger.sums(sql, new Where(), "period").stream()
                .collect(Collectors.groupingBy(
                        sum -> sum.line().cluster(),
                        Collectors.mapping(sum -> used(sum, accrual, now), Collectors.toList()))));
    }

    @Override
    public Accrual settings() {
        return Accrual.of(
                site,
                clusters.all(ClusterFact.Partitions.class),
                clusters.all(ClusterFact.UsageFactors.class),
                clusters.all(ClusterFact.Settings.class));
    }

    @Override
    public void apply(Sql sql, Accrual accrual, List<RunChanges.Change> changes) {
        ledger.post(sql, changes, accrual.contribution());
    }

    @Override
    public void clear(Sql sql) {
        ledger.clear(sql);
    }

    private static FairTree.Used used(Ledger.Sum sum, Accrual accrual, Instant now) {
        Line line = sum.line();
        return new FairTree.Used(
                line.account(),
                line.user(),
                line.partition(),
                accrual.decay(line.cluster()).aged(sum.period(), sum.amounts().get(0), now.getEpochSecond()));
    }
}
