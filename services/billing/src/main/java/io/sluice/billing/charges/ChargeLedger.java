package io.sluice.billing.charges;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.Days;
import io.sluice.contracts.RunChanges;
import io.sluice.kit.Kit;
import io.sluice.kit.api.Report;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.db.Sql;
import io.sluice.kit.ledger.Ledger;
import io.sluice.kit.ledger.Totals;
import io.sluice.kit.projection.Projection;
import io.sluice.kit.projection.Projector;
import io.sluice.kit.projection.Projectors;
import io.sluice.site.Site;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Service units by day. The price is applied when they are read, so changing it rebuilds nothing. */
@Startup
@Singleton
class ChargeLedger implements Projection<Pricing> {
    private final Site site;
    private final Clusters clusters;
    private final Totals totals;
    private final Ledger ledger;
    private final Projector<Pricing> projector;

    ChargeLedger(Kit kit, Site site, Clusters clusters, Totals totals, Projectors projectors) {
        Kit.Service service = kit.service("billing");
        this.site = site;
        this.clusters = clusters;
        this.totals = totals;
        this.ledger = new Ledger(service.database(), Pricing.MEASURES);
        this.projector = projectors.start(service, this);
    }

    @Incoming("billing-runs")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        projector.accept(record);
    }

    Report<Totals.Row<Charge>, Charge> report(Totals.Query query) {
        return projector.read(
                (sql, pricing) -> totals.report(sql, ledger, query, sums -> pricing.charge(sums, site.price())));
    }

    @Override
    public Pricing settings() {
        return new Pricing(new Days(site.timezone()), clusters.tariff(site));
    }

    @Override
    public void apply(Sql sql, Pricing pricing, List<RunChanges.Change> changes) {
        ledger.post(sql, changes, pricing.contribution());
    }

    @Override
    public void clear(Sql sql) {
        ledger.clear(sql);
    }
}
