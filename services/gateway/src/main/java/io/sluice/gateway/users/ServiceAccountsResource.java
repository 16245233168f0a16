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
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

/** Tokens that were issued before a change run out within five minutes. */
@Path("/api/v1/service-accounts")
@RolesAllowed(Role.ADMIN)
public class ServiceAccountsResource {
    public record ServiceAccountsTotal(int serviceAccounts) {}

    private final ServiceAccounts accounts;

    ServiceAccountsResource(ServiceAccounts accounts) {
        this.accounts = accounts;
    }

    @GET
    @Operation(summary = "Every service account, with its rights")
    public Report<ServiceAccount, ServiceAccountsTotal> serviceAccounts() {
        List<ServiceAccount> all = accounts.all();
        return new Report<>(all, new ServiceAccountsTotal(all.size()));
    }

    @POST
    @Path("{name}")
    @ResponseStatus(201)
    @APIResponse(
            responseCode = "201",
            description = "The new service account",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = ServiceAccount.class)))
    @Operation(summary = "Add a service account. The answer holds its secret, which is not shown again")
    public ServiceAccount addServiceAccount(@PathParam("name") String name, @Nullable Rights rights) {
        return accounts.add(name, requireNonNullElse(rights, Rights.NONE));
    }

    @POST
    @Path("{name}/rotate")
    @Operation(summary = "Replace a service account's secret. The answer holds the new one, which is not shown again")
    public ServiceAccount rotate(@PathParam("name") String name) {
        return accounts.rotate(name);
    }

    @POST
    @Path("{name}/grant")
    @Operation(summary = "Give a service account roles, accounts or a Slurm user")
    public ServiceAccount grantToServiceAccount(@PathParam("name") String name, @Nullable Rights rights) {
        return accounts.grant(name, requireNonNullElse(rights, Rights.NONE));
    }

    @POST
    @Path("{name}/revoke")
    @Operation(summary = "Take roles, accounts or its Slurm user from a service account")
    public ServiceAccount revokeFromServiceAccount(@PathParam("name") String name, @Nullable Rights rights) {
        return accounts.revoke(name, requireNonNullElse(rights, Rights.NONE));
    }

    @DELETE
    @Path("{name}")
    @Operation(summary = "Remove a service account")
    public void removeServiceAccount(@PathParam("name") String name) {
        accounts.remove(name);
    }
}
