package io.sluice.gateway.users;

import io.sluice.contracts.Secrets;
import io.sluice.kit.api.Problem;
import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.core.Response;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;
import org.keycloak.admin.client.CreatedResponseUtil;
import org.keycloak.admin.client.resource.ClientResource;
import org.keycloak.admin.client.resource.RealmResource;
import org.keycloak.admin.client.resource.UserResource;
import org.keycloak.representations.idm.ClientRepresentation;
import org.keycloak.representations.idm.ProtocolMapperRepresentation;

/** The Keycloak clients of integrations. Only one that was made here has both the prefix and the mark, and no other is touched. */
@RequestScoped
class ServiceAccounts {
    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9._-]{0,63}");
    private static final String PREFIX = "integration-";
    private static final String MARK = "sluice.integration";
    private static final String OF_PEOPLE = "sluice-cli";

    private final Grants grants;
    private final AccessAudit audit;
    private final RealmResource realm;
    private final String tokenUrl;

    ServiceAccounts(
            Grants grants, AccessAudit audit, @ConfigProperty(name = "quarkus.oidc.token.issuer") String issuer) {
        this.grants = grants;
        this.audit = audit;
        this.realm = grants.realm();
        this.tokenUrl = issuer + "/protocol/openid-connect/token";
    }

    List<ServiceAccount> all() {
        return clients()
                .map(client ->
                        account(name(client), Grants.of(user(realm.clients().get(client.getId()))), null))
                .sorted(Comparator.comparing(ServiceAccount::name))
                .toList();
    }

    ServiceAccount add(String name, Rights asked) {
        if (!NAME.matcher(name).matches()) {
            throw Problem.badRequest("a service account's name has up to 64 small letters, digits and the signs . _ -");
        }
        Rights rights = asked.ofNewcomer();
        String secret = Secrets.generate();
        ClientRepresentation client = new ClientRepresentation();
        client.setClientId(PREFIX + name);
        client.setAttributes(Map.of(MARK, "true"));
        client.setSecret(secret);
        client.setServiceAccountsEnabled(true);
        client.setStandardFlowEnabled(false);
        client.setDirectAccessGrantsEnabled(false);
        client.setProtocolMappers(claimsOfPeople());
        return account(name, audit.record("service-account-added", name, () -> create(client, rights)), secret);
    }

    /** The secret before it stops working at once. */
    ServiceAccount rotate(String name) {
        ClientResource client = find(name);
        Rights rights = audit.record("service-account-rotated", name, () -> {
            client.generateNewSecret();
            return Grants.of(user(client));
        });
        return account(name, rights, client.getSecret().getValue());
    }

    ServiceAccount grant(String name, Rights rights) {
        return account(
                name,
                audit.recordChange(
                        "service-account-granted", name, user(find(name)), user -> grants.grant(user, rights)),
                null);
    }

    ServiceAccount revoke(String name, Rights rights) {
        return account(
                name,
                audit.recordChange(
                        "service-account-revoked", name, user(find(name)), user -> grants.revoke(user, rights)),
                null);
    }

    void remove(String name) {
        ClientResource client = find(name);
        audit.record("service-account-removed", name, () -> {
            Rights held = Grants.of(user(client));
            client.remove();
            return held;
        });
    }

    private Rights create(ClientRepresentation client, Rights rights) {
        try (Response reply = realm.clients().create(client)) {
            if (reply.getStatus() == 409) {
                throw Problem.conflict("the service account '" + name(client) + "' exists already");
            }
            ClientResource created = realm.clients().get(CreatedResponseUtil.getCreatedId(reply));
            try {
                grants.grant(user(created), rights);
                return Grants.of(user(created));
            } catch (RuntimeException e) {
                created.remove(); // nobody will learn its secret
                throw e;
            }
        }
    }

    /** The audience, Slurm user and accounts. */
    private List<ProtocolMapperRepresentation> claimsOfPeople() {
        List<ProtocolMapperRepresentation> mappers =
                realm.clients().findByClientId(OF_PEOPLE).get(0).getProtocolMappers();
        mappers.forEach(mapper -> mapper.setId(null));
        return mappers;
    }

    private Stream<ClientRepresentation> clients() {
        return realm.clients().findAll().stream()
                .filter(client -> client.getClientId().startsWith(PREFIX)
                        && client.getAttributes().containsKey(MARK));
    }

    private ClientResource find(String name) {
        return clients()
                .filter(client -> name(client).equals(name))
                .findFirst()
                .map(client -> realm.clients().get(client.getId()))
                .orElseThrow(() -> Problem.notFound("there is no service account '" + name + "'"));
    }

    private UserResource user(ClientResource client) {
        return realm.users().get(client.getServiceAccountUser().getId());
    }

    private ServiceAccount account(String name, Rights rights, @Nullable String secret) {
        return new ServiceAccount(
                name, rights.slurmUser(), rights.roleNames(), rights.accountNames(), tokenUrl, PREFIX + name, secret);
    }

    private static String name(ClientRepresentation client) {
        return client.getClientId().substring(PREFIX.length());
    }
}
