package io.sluice.gateway.users;

import io.quarkus.runtime.Startup;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scopes;
import jakarta.inject.Singleton;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.keycloak.admin.client.resource.UserResource;

/** Makes changes in Keycloak and writes them to the audit log. While the database is away, none is made. */
@Startup
@Singleton
class AccessAudit {
    private final Kit.Service service;
    private final Scopes scopes;

    AccessAudit(Kit kit, Scopes scopes) {
        this.service = kit.service("gateway");
        this.scopes = scopes;
    }

    /** The change returns the rights that it leaves, or that it has removed with their holder. */
    Rights record(String action, String name, Supplier<Rights> change) {
        return record(action, name, change, "");
    }

    /** Returns the rights that the change leaves. */
    Rights recordChange(String action, String name, UserResource user, Consumer<UserResource> change) {
        return record(
                action,
                name,
                () -> {
                    change.accept(user);
                    return Grants.of(user);
                },
                " (before: " + Grants.of(user).inWords() + ")");
    }

    private Rights record(String action, String name, Supplier<Rights> change, String before) {
        return service.database().transaction(sql -> {
            Rights rights = change.get();
            service.audit(sql, scopes.login(), action, name, rights.inWords() + before);
            return rights;
        });
    }
}
