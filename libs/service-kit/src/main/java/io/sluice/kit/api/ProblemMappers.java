package io.sluice.kit.api;

import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import io.quarkus.security.AuthenticationFailedException;
import io.quarkus.security.ForbiddenException;
import io.quarkus.security.UnauthorizedException;
import io.sluice.kit.db.DatabaseException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import org.apache.kafka.common.KafkaException;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Turns every failure of a request into problem+json. */
class ProblemMappers {
    private static final Logger LOG = Logger.getLogger(ProblemMappers.class);

    @ServerExceptionMapper
    Response problem(Problem problem) {
        return reply(problem.status(), String.valueOf(problem.getMessage()));
    }

    @ServerExceptionMapper({UnauthorizedException.class, AuthenticationFailedException.class})
    Response unauthenticated() {
        return Response.fromResponse(reply(401, "a valid bearer token is needed; 'sluice token' gives one"))
                .header("WWW-Authenticate", "Bearer")
                .build();
    }

    @ServerExceptionMapper(ForbiddenException.class)
    Response forbidden() {
        return reply(403, "this login's roles do not allow that");
    }

    @ServerExceptionMapper
    Response wrongBody(MismatchedInputException e) {
        return reply(400, "the body is not the JSON that /q/openapi describes: " + e.getOriginalMessage());
    }

    @ServerExceptionMapper
    Response http(WebApplicationException e) {
        return reply(e.getResponse().getStatus(), "/q/openapi lists the paths, methods and bodies of the API");
    }

    @ServerExceptionMapper
    Response unexpected(Exception e) {
        if (e instanceof DatabaseException refusal && refusal.isAboutTheData()) {
            return reply(400, "a parameter holds a value that cannot be searched for");
        }
        LOG.error("A request failed", e);
        if (e instanceof DatabaseException || e instanceof KafkaException) {
            return reply(503, (e instanceof KafkaException ? "Kafka" : "PostgreSQL") + " does not answer; see the log");
        }
        return reply(500, "an internal error; see the log");
    }

    private static Response reply(int status, String detail) {
        return Response.status(status)
                .type(ProblemDetails.MEDIA_TYPE)
                .entity(ProblemDetails.of(status, detail))
                .build();
    }
}
