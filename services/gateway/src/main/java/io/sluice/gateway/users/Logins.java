package io.sluice.gateway.users;

import io.sluice.contracts.Role;
import io.sluice.contracts.Secrets;
import io.sluice.kit.api.Problem;
import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.keycloak.admin.client.CreatedResponseUtil;
import org.keycloak.admin.client.resource.RealmResource;
import org.keycloak.admin.client.resource.UserResource;
import org.keycloak.representations.idm.CredentialRepresentation;
import org.keycloak.representations.idm.UserRepresentation;

/** The logins of Sluice's realm in Keycloak. */
@RequestScoped
class Logins {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][\\w.@-]{0,99}");
    private static final String OF_CLIENTS = "service-account-";

    private final Grants grants;
    private final AccessAudit audit;
    private final RealmResource realm;

    Logins(Grants grants, AccessAudit audit) {
        this.grants = grants;
        this.audit = audit;
        this.realm = grants.realm();
    }

    List<Login> all() {
        Map<String, List<String>> roles = new HashMap<>();
        for (String role : Role.OF_PEOPLE) {
            realm.roles()
                    .get(role)
                    .getUserMembers(true, 0, -1)
                    .forEach(user -> roles.computeIfAbsent(user.getId(), id -> new ArrayList<>())
                            .add(role));
        }
        return realm.users().list(0, -1).stream()
                .map(user ->
                        login(user.getUsername(), Grants.of(user, roles.getOrDefault(user.getId(), List.of())), null))
                .toList();
    }

    /** With a generated password. */
    Login add(String name, Rights asked, boolean oneTime) {
        if (!NAME.matcher(name).matches() || stored(name).startsWith(OF_CLIENTS)) {
            throw Problem.badRequest(
                    "a login has up to 100 letters, digits and the signs . _ @ -, and does not begin with "
                            + OF_CLIENTS);
        }
        Rights rights = asked.ofNewcomer();
        String password = Secrets.generate();
        CredentialRepresentation credential = new CredentialRepresentation();
        credential.setType(CredentialRepresentation.PASSWORD);
        credential.setValue(password);
        credential.setTemporary(oneTime);
        UserRepresentation user = new UserRepresentation();
        user.setUsername(name);
        user.setEnabled(true);
        user.setCredentials(List.of(credential));
        return login(name, audit.record("login-added", stored(name), () -> create(user, rights)), password);
    }

    Login grant(String name, Rights rights) {
        return login(
                name,
                audit.recordChange("login-granted", stored(name), find(name), user -> grants.grant(user, rights)),
                null);
    }

    Login revoke(String name, Rights rights) {
        return login(
                name,
                audit.recordChange("login-revoked", stored(name), find(name), user -> grants.revoke(user, rights)),
                null);
    }

    void remove(String name) {
        UserResource user = find(name);
        audit.record("login-removed", stored(name), () -> {
            Rights held = Grants.of(user);
            user.remove();
            return held;
        });
    }

    private Rights create(UserRepresentation user, Rights rights) {
        try (Response reply = realm.users().create(user)) {
            if (reply.getStatus() == 409) {
                throw Problem.conflict("the login '" + user.getUsername() + "' exists already");
            }
            UserResource created = realm.users().get(CreatedResponseUtil.getCreatedId(reply));
            grants.grant(created, rights);
            return Grants.of(created);
        }
    }

    private UserResource find(String name) {
        return realm.users().searchByUsername(name, true).stream()
                .filter(user -> !user.getUsername().startsWith(OF_CLIENTS))
                .findFirst()
                .map(user -> realm.users().get(user.getId()))
                .orElseThrow(() -> Problem.notFound("there is no login '" + name + "'"));
    }

    private static Login login(String name, Rights rights, @Nullable String password) {
        return new Login(stored(name), rights.slurmUser(), rights.roleNames(), rights.accountNames(), password);
    }

    /** As Keycloak keeps it. */
    private static String stored(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
