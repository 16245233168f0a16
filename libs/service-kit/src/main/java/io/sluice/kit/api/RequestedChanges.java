package io.sluice.kit.api;

import io.sluice.kit.messaging.Changes;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Announces a resource's own kind after each POST or DELETE that succeeds, or what its {@link Announces} names. */
class RequestedChanges {
    private static final Set<String> CHANGING = Set.of("POST", "DELETE");

    /** After api and v1. */
    private static final int KIND_SEGMENT = 2;

    private final Changes changes;

    RequestedChanges(Changes changes) {
        this.changes = changes;
    }

    @ServerResponseFilter
    void announce(ContainerRequestContext request, ContainerResponseContext response, ResourceInfo resource) {
        if (CHANGING.contains(request.getMethod())
                && response.getStatusInfo().getFamily() == Response.Status.Family.SUCCESSFUL) {
            changes.announce(Optional.ofNullable(resource.getResourceMethod().getAnnotation(Announces.class))
                    .or(() -> Optional.ofNullable(resource.getResourceClass().getAnnotation(Announces.class)))
                    .map(kinds -> List.of(kinds.value()))
                    .orElseGet(() -> List.of(request.getUriInfo()
                            .getPathSegments()
                            .get(KIND_SEGMENT)
                            .getPath())));
        }
    }
}
