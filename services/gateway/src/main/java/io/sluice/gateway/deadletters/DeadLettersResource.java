package io.sluice.gateway.deadletters;

import io.sluice.contracts.DeadLetter;
import io.sluice.contracts.Role;
import io.sluice.contracts.Topic;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.messaging.Broker;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/api/v1/dead-letters")
@RolesAllowed(Role.ADMIN)
@Singleton
public class DeadLettersResource {
    public record DeadLetterRow(String id, Instant at, String service, String topic, String reason) {}

    public record DeadLettersTotal(int deadLetters) {}

    private final Broker broker;
    private final DeadLetters letters;

    DeadLettersResource(Broker broker, DeadLetters letters) {
        this.broker = broker;
        this.letters = letters;
    }

    @GET
    @Operation(summary = "Records that a service could not handle")
    public Report<DeadLetterRow, DeadLettersTotal> deadLetters() {
        List<DeadLetterRow> rows = letters.byId().values().stream()
                .map(letter -> new DeadLetterRow(
                        letter.id(),
                        Instant.ofEpochSecond(letter.at()),
                        letter.service(),
                        letter.topic(),
                        letter.reason()))
                .toList();
        return new Report<>(rows, new DeadLettersTotal(rows.size()));
    }

    @POST
    @Path("{id}/replay")
    @Operation(summary = "Put a record back on its topic. If it fails again, it returns under a new id")
    public void replay(@PathParam("id") String id) {
        DeadLetter letter = letters.byId().get(id);
        if (letter == null) {
            throw Problem.notFound("there is no dead letter '" + id + "'");
        }
        Broker.await(broker.send(
                letter.topic(), letter.partition(), Base64.getDecoder().decode(letter.value())));
        Broker.await(broker.put(Topic.DEAD_LETTERS, id, null));
    }
}
