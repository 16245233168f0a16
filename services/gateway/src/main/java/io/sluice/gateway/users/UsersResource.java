package io.sluice.gateway.users;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Role;
import io.sluice.kit.api.Report;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

/** Changes show in a login's next token. Those already issued run out within five minutes. */
@Path("/api/v1/users")
@RolesAllowed(Role.ADMIN)
public class UsersResource {
    public record LoginsTotal(int logins) {}

    private final Logins logins;

    UsersResource(Logins logins) {
        this.logins = logins;
    }

    @GET
    @Operation(summary = "Every login, with its rights")
    public Report<Login, LoginsTotal> users() {
        List<Login> all = logins.all();
        return new Report<>(all, new LoginsTotal(all.size()));
    }

    @POST
    @Path("{login}")
    @ResponseStatus(201)
    @APIResponse(
            responseCode = "201",
            description = "The new login",
            content = @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = Login.class)))
    @Operation(summary = "Add a login. The answer holds its password, which is not shown again")
    public Login add(
            @PathParam("login") String login,
            @Parameter(description = "Whether the password must be changed at the first login") @QueryParam("oneTime")
                    boolean oneTime,
            @Nullable Rights rights) {
        return logins.add(login, requireNonNullElse(rights, Rights.NONE), oneTime);
    }

    @POST
    @Path("{login}/grant")
    @Operation(summary = "Give a login roles, accounts or a Slurm user")
    public Login grant(@PathParam("login") String login, @Nullable Rights rights) {
        return logins.grant(login, requireNonNullElse(rights, Rights.NONE));
    }

    @POST
    @Path("{login}/revoke")
    @Operation(summary = "Take roles, accounts or its Slurm user from a login")
    public Login revoke(@PathParam("login") String login, @Nullable Rights rights) {
        return logins.revoke(login, requireNonNullElse(rights, Rights.NONE));
    }

    @DELETE
    @Path("{login}")
    @Operation(summary = "Remove a login")
    public void remove(@PathParam("login") String login) {
        logins.remove(login);
    }
}
