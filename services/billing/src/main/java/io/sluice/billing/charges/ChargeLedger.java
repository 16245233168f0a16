package io.sluice.billing.charges;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.kit.Kit;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Sql;
import io.sluice.kit.ledger.Ledger;
import io.sluice.kit.projection.Projection;
import io.sluice.kit.projection.Projector;
import io.sluice.kit.projection.Projectors;
import io.sluice.kit.projection.UnendedRuns;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Service units by day, and the runs that go on. Prices and payers are applied when they are read, so changing them rebuilds nothing. */
@Startup
@Singleton
public class ChargeLedger implements Projection<Pricing> {
    private static final UnendedRuns RUNNING = new UnendedRuns("billing.running", Run::holdsNodes);

    private final Tariffs tariffs;
    private final Ledger ledger;
    private final Projector<Pricing> projector;

    ChargeLedger(Kit kit, Tariffs tariffs, Projectors projectors) {
        Kit.Service service = kit.service("billing");
        this.tariffs = tariffs;
        this.ledger = new Ledger(service.database(), Pricing.MEASURES);
        this.projector = projectors.start(service, this, "charges", "budgets", "statements");
    }

    @Incoming("billing-runs")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        projector.accept(record);
    }

    /** Runs a query on the charges as they are at one moment. */
    public <T> T read(Function<Charges, T> query) {
        return projector.read(
                (sql, pricing) -> query.apply(new Charges(sql, ledger, RUNNING, pricing, tariffs.prices())));
    }

    @Override
    public Pricing settings() {
        return new Pricing(tariffs.tariff());
    }

    @Override
    public void apply(Sql sql, Pricing pricing, List<RunChanges.Change> changes) {
        ledger.post(sql, changes, pricing::add);
        RUNNING.apply(sql, changes);
        RefundedRuns.apply(sql, changes);
    }

    @Override
    public void clear(Sql sql) {
        ledger.clear(sql);
        RUNNING.clear(sql);
        RefundedRuns.clear(sql);
    }
}
