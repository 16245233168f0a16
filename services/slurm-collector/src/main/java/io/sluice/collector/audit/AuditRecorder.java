package io.sluice.collector.audit;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.AuditEvent;
import io.sluice.contracts.Topic;
import io.sluice.kit.Kit;
import io.sluice.kit.db.Sql;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Adds the services' events to the audit log, once each. */
@Startup
@Singleton
class AuditRecorder {
    private final Kit.Service service;

    AuditRecorder(Kit kit) {
        this.service = kit.service("collector");
    }

    @Incoming("collector-audit")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        service.inbox().handle(record, Topic.AUDIT, event -> service.database().run(sql -> store(sql, event)));
    }

    private static void store(Sql sql, AuditEvent event) {
        sql.announce("audit");
        sql.execute(
                "insert into collector.audit (event, at, service, actor, action, subject, detail)"
                        + " values (?, to_timestamp(?), ?, ?, ?, ?, ?) on conflict (event) do nothing",
                event.id(),
                event.at(),
                event.service(),
                event.actor(),
                event.action(),
                event.subject(),
                event.detail());
    }
}
