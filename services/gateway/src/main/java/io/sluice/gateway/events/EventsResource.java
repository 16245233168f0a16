package io.sluice.gateway.events;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.Role;
import io.sluice.contracts.Topic;
import io.sluice.kit.Loops;
import io.sluice.kit.messaging.Broker;
import io.sluice.kit.messaging.TopicTail;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.operators.multi.processors.BroadcastProcessor;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.time.Instant;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** Forwards what the services announce. An event holds no data, so every login with a role gets the same. */
@Path("/api/v1/events")
@RolesAllowed({Role.ADMIN, Role.FINANCE, Role.PI, Role.USER})
@Startup
@Singleton
public class EventsResource {
    private static final Duration HEARTBEAT = Duration.ofSeconds(15);

    /** The stream of a client that falls further behind is ended. */
    private static final int MOST_UNSENT = 256;

    private final BroadcastProcessor<String> kinds = BroadcastProcessor.create();
    private final JsonWebToken token;

    EventsResource(JsonWebToken token, Broker broker, Loops loops) {
        this.token = token;
        var _ = new TopicTail<>(Topic.CHANGES, Duration.ZERO, changed -> kinds.onNext(changed.kind()), broker, loops);
    }

    @GET
    @Produces(MediaType.SERVER_SENT_EVENTS)
    @Blocking // to read the token; the stream holds no thread
    @Operation(
            summary = "The first path segment of each resource whose answers change, and 'alive' every 15 seconds."
                    + " It ends when the token expires")
    public Multi<String> events() {
        long millisLeft = 1000 * token.getExpirationTime() - Instant.now().toEpochMilli();
        Multi<String> heartbeats = Multi.createFrom().ticks().every(HEARTBEAT).map(tick -> "alive");
        return Multi.createBy()
                .merging()
                .streams(kinds, heartbeats)
                .onOverflow()
                .buffer(MOST_UNSENT)
                .onFailure()
                .recoverWithCompletion()
                .select()
                .first(Duration.ofMillis(Math.max(1, millisLeft)));
    }
}
