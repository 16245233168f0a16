package io.sluice.usage.totals;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.Days;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.contracts.Tres;
import io.sluice.kit.Kit;
import io.sluice.kit.api.Report;
import io.sluice.kit.db.Sql;
import io.sluice.kit.ledger.Entries;
import io.sluice.kit.ledger.Ledger;
import io.sluice.kit.ledger.Line;
import io.sluice.kit.ledger.Totals;
import io.sluice.kit.projection.Projection;
import io.sluice.kit.projection.Projector;
import io.sluice.kit.projection.Projectors;
import io.sluice.site.Site;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Runs, CPU-seconds and GPU-seconds by day. */
@Startup
@Singleton
class UsageLedger implements Projection<Days> {
    private static final int RUNS = 0;
    private static final int CPU_SECONDS = 1;
    private static final int GPU_SECONDS = 2;
    private static final int BILLING_SECONDS = 3;
    private static final int ESTIMATED_RUNS = 4;

    private final Days days;
    private final Totals totals;
    private final Ledger ledger;
    private final Projector<Days> projector;

    UsageLedger(Kit kit, Site site, Totals totals, Projectors projectors) {
        Kit.Service service = kit.service("usage");
        this.days = new Days(site.timezone());
        this.totals = totals;
        this.ledger = new Ledger(
                service.database(), List.of("runs", "cpu_seconds", "gpu_seconds", "billing_seconds", "estimated_runs"));
        this.projector = projectors.start(service, this, "usage");
    }

    @Incoming("usage-runs")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        projector.accept(record);
    }

    Report<Totals.Row<Usage>, Usage> report(Totals.Query query) {
        return projector.read((sql, settings) -> totals.report(
                sql,
                ledger,
                query,
                sums -> new Usage(
                        sums.get(RUNS).longValueExact(),
                        sums.get(CPU_SECONDS).longValueExact(),
                        sums.get(GPU_SECONDS).longValueExact(),
                        sums.get(BILLING_SECONDS).toBigIntegerExact(),
                        sums.get(ESTIMATED_RUNS).longValueExact())));
    }

    @Override
    public Days settings() {
        return days;
    }

    @Override
    public void apply(Sql sql, Days settings, List<RunChanges.Change> changes) {
        ledger.post(sql, changes, this::add);
    }

    @Override
    public void clear(Sql sql) {
        ledger.clear(sql);
    }

    private void add(Run run, Entries entries) {
        Line line = Line.of(run);
        int firstDay = days.of(run);
        entries.add(line, firstDay, RUNS, 1);
        entries.add(line, firstDay, ESTIMATED_RUNS, run.estimated() ? 1 : 0);
        days.split(run, (day, seconds) -> {
            entries.add(line, day, CPU_SECONDS, seconds * run.allocated().cpus());
            entries.add(
                    line,
                    day,
                    BILLING_SECONDS,
                    BigDecimal.valueOf(seconds)
                            .multiply(BigDecimal.valueOf(run.recorded().count(Tres.BILLING))));
            run.allocated()
                    .gpusByType()
                    .forEach((type, gpus) -> entries.add(Line.of(run, type), day, GPU_SECONDS, seconds * gpus));
        });
    }
}
