package io.sluice.gateway.users;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Role;
import io.sluice.contracts.Secrets;
import io.sluice.kit.api.Problem;
import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;
import org.keycloak.admin.client.CreatedResponseUtil;
import org.keycloak.admin.client.Keycloak;
import org.keycloak.admin.client.resource.RealmResource;
import org.keycloak.admin.client.resource.RoleScopeResource;
import org.keycloak.admin.client.resource.UserResource;
import org.keycloak.representations.idm.CredentialRepresentation;
import org.keycloak.representations.idm.RoleRepresentation;
import org.keycloak.representations.idm.UserRepresentation;

/** The logins of Sluice's realm in Keycloak. */
@RequestScoped
class Logins {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][\\w.@-]{0,99}");

    private final RealmResource realm;

    Logins(Keycloak keycloak, @ConfigProperty(name = "sluice.keycloak.realm") String realm) {
        this.realm = keycloak.realm(realm);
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
                .map(user -> login(user, roles.getOrDefault(user.getId(), List.of()), null))
                .toList();
    }

    /** With the role user, unless the rights name others, and a generated password. */
    Login add(String name, Rights rights, boolean oneTime) {
        if (!NAME.matcher(name).matches()) {
            throw Problem.badRequest("a login has up to 100 letters, digits and the signs . _ @ -");
        }
        List<String> roles = rights.roleNames().isEmpty() ? List.of(Role.USER) : rights.roleNames();
        String password = Secrets.generate();
        CredentialRepresentation credential = new CredentialRepresentation();
        credential.setType(CredentialRepresentation.PASSWORD);
        credential.setValue(password);
        credential.setTemporary(oneTime);
        UserRepresentation user = new UserRepresentation();
        user.setUsername(name);
        user.setEnabled(true);
        user.setCredentials(List.of(credential));
        user.setAttributes(Map.of(Role.SLURM_USER, rights.slurmUsers(), Role.SLURM_ACCOUNTS, rights.accountNames()));
        try (Response reply = realm.users().create(user)) {
            if (reply.getStatus() == 409) {
                throw new Problem(409, "the login '" + name + "' exists already");
            }
            UserResource created = realm.users().get(CreatedResponseUtil.getCreatedId(reply));
            created.roles().realmLevel().add(roles(roles));
            return read(created, password);
        }
    }

    Login grant(String name, Rights rights) {
        return change(name, rights, RoleScopeResource::add, user -> {
            if (rights.slurmUser() != null) {
                user.singleAttribute(Role.SLURM_USER, rights.slurmUsers().get(0));
            }
            edit(user, Role.SLURM_ACCOUNTS, accounts -> accounts.addAll(rights.accountNames()));
        });
    }

    Login revoke(String name, Rights rights) {
        return change(name, rights, RoleScopeResource::remove, user -> {
            edit(user, Role.SLURM_USER, users -> rights.slurmUsers().forEach(users::remove));
            edit(user, Role.SLURM_ACCOUNTS, accounts -> rights.accountNames().forEach(accounts::remove));
        });
    }

    void remove(String name) {
        find(name).remove();
    }

    private Login change(
            String name,
            Rights rights,
            BiConsumer<RoleScopeResource, List<RoleRepresentation>> changeRoles,
            Consumer<UserRepresentation> changeAttributes) {
        List<RoleRepresentation> roles = roles(rights.roleNames());
        UserResource resource = find(name);
        UserRepresentation user = resource.toRepresentation();
        changeAttributes.accept(user);
        resource.update(user);
        if (!roles.isEmpty()) {
            changeRoles.accept(resource.roles().realmLevel(), roles);
        }
        return read(resource, null);
    }

    private UserResource find(String name) {
        return realm.users().searchByUsername(name, true).stream()
                .filter(user -> !user.getUsername().startsWith("service-account-"))
                .findFirst()
                .map(user -> realm.users().get(user.getId()))
                .orElseThrow(() -> Problem.notFound("there is no login '" + name + "'"));
    }

    private List<RoleRepresentation> roles(List<String> names) {
        return names.stream()
                .map(name -> realm.roles().get(name).toRepresentation())
                .toList();
    }

    private static Login read(UserResource user, @Nullable String password) {
        List<String> held = user.roles().realmLevel().listAll().stream()
                .map(RoleRepresentation::getName)
                .toList();
        return login(
                user.toRepresentation(),
                Role.OF_PEOPLE.stream().filter(held::contains).toList(),
                password);
    }

    private static Login login(UserRepresentation user, List<String> roles, @Nullable String password) {
        return new Login(
                user.getUsername(),
                user.firstAttribute(Role.SLURM_USER),
                roles,
                List.copyOf(values(user, Role.SLURM_ACCOUNTS)),
                password);
    }

    private static void edit(UserRepresentation user, String attribute, Consumer<Set<String>> edit) {
        Set<String> values = values(user, attribute);
        edit.accept(values);
        Map<String, List<String>> attributes = new HashMap<>(requireNonNullElse(user.getAttributes(), Map.of()));
        attributes.put(attribute, List.copyOf(values));
        user.setAttributes(attributes);
    }

    private static Set<String> values(UserRepresentation user, String attribute) {
        return new TreeSet<>(requireNonNullElse(user.getAttributes(), Map.<String, List<String>>of())
                .getOrDefault(attribute, List.of()));
    }
}
