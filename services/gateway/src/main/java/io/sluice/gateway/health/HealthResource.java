package io.sluice.gateway.health;

import io.sluice.contracts.Role;
import io.sluice.gateway.deadletters.DeadLetters;
import io.sluice.kit.api.Report;
import io.sluice.kit.messaging.Broker;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.KafkaException;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/health")
@RolesAllowed(Role.ADMIN)
@Singleton
public class HealthResource {
    /** The state is running, behind, stopped or, while Kafka does not answer, unknown. */
    public record HealthRow(
            String service,
            String topic,
            String state,
            @Nullable Integer members,
            @Nullable Long lagRecords) {}

    public record HealthTotal(boolean healthy, @Nullable Integer deadLetters) {}

    private static final String RUNNING = "running";
    private static final String BEHIND = "behind";
    private static final String STOPPED = "stopped";

    /** More than a service that keeps up has under way: a few on each partition. */
    private static final int USUAL_LAG_RECORDS = 32;

    private final Broker broker;
    private final DeadLetters deadLetters;

    HealthResource(Broker broker, DeadLetters deadLetters) {
        this.broker = broker;
        this.deadLetters = deadLetters;
    }

    @GET
    @Operation(summary = "Whether each service reads its topics, and how far it is behind")
    public Report<HealthRow, HealthTotal> health() {
        try {
            Groups groups = new Groups(broker.admin(), Follower.ALL);
            return report(
                    Follower.ALL.stream().map(follower -> row(follower, groups)).toList(),
                    deadLetters.byId().size());
        } catch (KafkaException e) {
            List<HealthRow> unknown = Follower.ALL.stream()
                    .map(follower ->
                            new HealthRow(follower.service(), follower.topic().name(), "unknown", null, null))
                    .toList();
            return new Report<>(unknown, new HealthTotal(false, null))
                    .noting(List.of("Kafka does not answer, so no new data reaches the services"));
        }
    }

    private static HealthRow row(Follower follower, Groups groups) {
        int members = groups.members(follower);
        long lag = groups.lagRecords(follower);
        String state = members == 0 ? STOPPED : lag > USUAL_LAG_RECORDS ? BEHIND : RUNNING;
        return new HealthRow(follower.service(), follower.topic().name(), state, members, lag);
    }

    private static Report<HealthRow, HealthTotal> report(List<HealthRow> rows, int deadLetters) {
        List<String> notes = new ArrayList<>();
        for (HealthRow row : rows) {
            if (row.state().equals(STOPPED)) {
                notes.add(row.service() + " does not read " + row.topic() + "; see its log");
            } else if (row.state().equals(BEHIND)) {
                notes.add(row.service() + " is " + row.lagRecords() + " records behind on " + row.topic());
            }
        }
        if (deadLetters > 0) {
            notes.add("records that could not be handled wait as dead letters: " + deadLetters);
        }
        return new Report<>(rows, new HealthTotal(notes.isEmpty(), deadLetters)).noting(notes);
    }
}
