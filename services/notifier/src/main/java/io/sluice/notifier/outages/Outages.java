package io.sluice.notifier.outages;

import io.quarkus.runtime.Startup;
import io.sluice.kit.Loops;
import io.sluice.notifier.Store;
import io.sluice.notifier.alerts.AlertRecorder;
import io.sluice.notifier.wording.Wording;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Keeps outages, and raises their alerts as each comes due. */
@Startup
@Singleton
class Outages {
    /** So that another replica, which has just told of its beginning, also tells of its end. */
    private static final Duration KEPT_AFTER_END = Duration.ofMinutes(10);

    private final Store store;
    private final AlertRecorder recorder;
    private final Wording wording;
    private final Loops.Loop announcer;

    Outages(Store store, AlertRecorder recorder, Wording wording, Loops loops) {
        this.store = store;
        this.recorder = recorder;
        this.wording = wording;
        this.announcer = loops.start("Announcing outages", Duration.ofSeconds(10), this::announce);
    }

    List<Outage> unended() {
        return all().stream().filter(outage -> outage.ended == null).toList();
    }

    void add(Outage outage) {
        store.transaction(session -> session.persist(outage));
        announcer.wake();
    }

    /** Returns whether there was one that had not ended. */
    boolean end(long id, Instant now) {
        int ended = store.transaction(session -> session.createMutationQuery(
                        "update Outage set ended = :now where id = :id and ended is null")
                .setParameter("now", now)
                .setParameter("id", id)
                .executeUpdate());
        announcer.wake();
        return ended > 0;
    }

    private List<Outage> all() {
        return store.transaction(
                session -> session.createSelectionQuery("from Outage order by starts, id", Outage.class)
                        .getResultList());
    }

    private void announce() {
        for (Outage outage : all()) {
            Instant now = Instant.now();
            recorder.record(outage.announcement().alertsAt(now, wording));
            if (outage.ended != null && outage.ended.plus(KEPT_AFTER_END).isBefore(now)) {
                store.transaction(session -> session.createMutationQuery("delete from Outage where id = :id")
                        .setParameter("id", outage.id)
                        .executeUpdate());
            }
        }
    }
}
