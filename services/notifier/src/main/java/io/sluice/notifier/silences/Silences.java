package io.sluice.notifier.silences;

import io.sluice.contracts.Alert;
import io.sluice.notifier.Store;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** The silences that have not ended. */
@Singleton
public class Silences {
    private final Store store;

    Silences(Store store) {
        this.store = store;
    }

    /** Whether an alert is silenced at that moment. */
    public Predicate<Alert> at(Instant now) {
        List<Predicate<Alert>> matchers = unended(now).stream()
                .filter(silence -> !silence.starts.isAfter(now))
                .map(Silence::matcher)
                .toList();
        return alert -> matchers.stream().anyMatch(matcher -> matcher.test(alert));
    }

    public void forgetEnded(Instant now) {
        store.transaction(session -> session.createMutationQuery("delete from Silence where ends <= :now")
                .setParameter("now", now)
                .executeUpdate());
    }

    List<Silence> unended(Instant now) {
        return store.transaction(
                session -> session.createSelectionQuery("from Silence where ends > :now order by id", Silence.class)
                        .setParameter("now", now)
                        .getResultList());
    }

    void add(Silence silence) {
        store.transaction(session -> session.persist(silence));
    }

    /** Returns whether there was one. */
    boolean remove(long id) {
        return store.transaction(session -> session.createMutationQuery("delete from Silence where id = :id")
                        .setParameter("id", id)
                        .executeUpdate())
                > 0;
    }
}
