package io.sluice.notifier.alerts;

import io.quarkus.runtime.Startup;
import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.db.Database;
import io.sluice.notifier.delivery.DeliveryTable;
import io.sluice.notifier.lifecycle.AlertTable;
import io.sluice.notifier.silences.Silences;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;

/** Forgets alerts that have long been over, and what else is no longer needed. */
@Startup
@Singleton
class Retention {
    Retention(Site site, Kit kit, Silences silences, Loops loops) {
        Database database = kit.service("notifier").database();
        loops.start("Forgetting old alerts", Duration.ofMinutes(10), Duration.ofMinutes(1), () -> {
            Instant now = Instant.now();
            database.run(sql -> {
                AlertTable.lock(sql);
                DeliveryTable.forgetFinished(sql, now);
                AlertTable.forgetOver(sql, now.minus(site.notifier().keep()));
            });
            silences.forgetEnded(now);
        });
    }
}
