package io.sluice.gateway.users;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Role;
import jakarta.enterprise.context.RequestScoped;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.keycloak.admin.client.Keycloak;
import org.keycloak.admin.client.resource.RealmResource;
import org.keycloak.admin.client.resource.RoleScopeResource;
import org.keycloak.admin.client.resource.UserResource;
import org.keycloak.representations.idm.RoleRepresentation;
import org.keycloak.representations.idm.UserRepresentation;

/** The rights of a user in Sluice's realm, which stands for a login or a service account. */
@RequestScoped
class Grants {
    private final RealmResource realm;

    Grants(Keycloak keycloak, @ConfigProperty(name = "sluice.keycloak.realm") String realm) {
        this.realm = keycloak.realm(realm);
    }

    RealmResource realm() {
        return realm;
    }

    static Rights of(UserResource user) {
        List<String> held = user.roles().realmLevel().listAll().stream()
                .map(RoleRepresentation::getName)
                .toList();
        return of(
                user.toRepresentation(),
                Role.OF_PEOPLE.stream().filter(held::contains).toList());
    }

    static Rights of(UserRepresentation user, List<String> roles) {
        return new Rights(user.firstAttribute(Role.SLURM_USER), roles, List.copyOf(values(user, Role.SLURM_ACCOUNTS)));
    }

    void grant(UserResource resource, Rights rights) {
        change(resource, rights, RoleScopeResource::add, user -> {
            if (rights.slurmUser() != null) {
                user.singleAttribute(Role.SLURM_USER, rights.slurmUsers().get(0));
            }
            edit(user, Role.SLURM_ACCOUNTS, accounts -> accounts.addAll(rights.accountNames()));
        });
    }

    void revoke(UserResource resource, Rights rights) {
        change(resource, rights, RoleScopeResource::remove, user -> {
            edit(user, Role.SLURM_USER, users -> rights.slurmUsers().forEach(users::remove));
            edit(user, Role.SLURM_ACCOUNTS, accounts -> rights.accountNames().forEach(accounts::remove));
        });
    }

    private void change(
            UserResource resource,
            Rights rights,
            BiConsumer<RoleScopeResource, List<RoleRepresentation>> changeRoles,
            Consumer<UserRepresentation> changeAttributes) {
        List<RoleRepresentation> roles = rights.roleNames().stream()
                .map(name -> realm.roles().get(name).toRepresentation())
                .toList();
        UserRepresentation user = resource.toRepresentation();
        changeAttributes.accept(user);
        resource.update(user);
        if (!roles.isEmpty()) {
            changeRoles.accept(resource.roles().realmLevel(), roles);
        }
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
