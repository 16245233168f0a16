package io.sluice.kit;

import io.micrometer.core.instrument.MeterRegistry;
import io.sluice.contracts.AuditEvent;
import io.sluice.contracts.Topic;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Sql;
import io.sluice.kit.messaging.Broker;
import io.sluice.kit.messaging.Changes;
import io.sluice.kit.messaging.Inbox;
import io.sluice.kit.messaging.Outbox;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;

/** Gives each service its own schema, outbox and inbox. */
@Singleton
public class Kit {
    private final DataSource dataSource;
    private final Broker broker;
    private final Changes changes;
    private final Loops loops;
    private final MeterRegistry metrics;
    private final Map<String, Service> services = new ConcurrentHashMap<>();

    Kit(DataSource dataSource, Broker broker, Changes changes, Loops loops, MeterRegistry metrics) {
        this.dataSource = dataSource;
        this.broker = broker;
        this.changes = changes;
        this.loops = loops;
        this.metrics = metrics;
    }

    /** The first call for a name migrates the schema of that name and starts relaying its outbox. */
    public Service service(String name) {
        return services.computeIfAbsent(name, _ -> {
            Database database = Database.migrated(dataSource, name, changes::announce);
            return new Service(
                    name, database, new Outbox(database, broker, loops), new Inbox(name, broker, loops, metrics));
        });
    }

    public record Service(String name, Database database, Outbox outbox, Inbox inbox) {
        /** Writes to the audit log, if the transaction commits. */
        public void audit(Sql sql, String actor, String action, String subject, String detail) {
            outbox.add(
                    sql,
                    Topic.AUDIT,
                    0,
                    new AuditEvent(
                            UUID.randomUUID().toString(),
                            Instant.now().getEpochSecond(),
                            name,
                            actor,
                            action,
                            subject,
                            detail));
        }
    }
}
