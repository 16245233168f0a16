package io.sluice.notifier;

import io.quarkus.vertx.core.runtime.context.VertxContextSafetyToggle;
import io.sluice.kit.Kit;
import io.smallrye.common.vertx.VertxContext;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.impl.VertxInternal;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.function.Function;
import org.hibernate.reactive.mutiny.Mutiny;

/** Runs Hibernate Reactive transactions for threads that may block. */
@Singleton
public class Store {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Mutiny.SessionFactory sessions;
    private final Context eventLoop;

    Store(Mutiny.SessionFactory sessions, Vertx vertx, Kit kit) {
        kit.service("notifier"); // migrates the schema
        this.sessions = sessions;
        this.eventLoop = ((VertxInternal) vertx).createEventLoopContext();
    }

    public <T> T transaction(Function<Mutiny.Session, Uni<T>> work) {
        // A session belongs to its context, so each transaction gets its own.
        Context context = VertxContext.createNewDuplicatedContext(eventLoop);
        VertxContextSafetyToggle.setContextSafe(context, true);
        return Uni.createFrom()
                .deferred(() -> sessions.withTransaction(work))
                .runSubscriptionOn(task -> context.runOnContext(_ -> task.run()))
                .await()
                .atMost(PATIENCE);
    }
}
