package io.sluice.cli;

import io.sluice.cli.client.Environment;
import io.sluice.cli.client.Server;
import io.sluice.cli.client.StoredLogin;
import org.jspecify.annotations.Nullable;

/**
 * The server that a command talks to.
 *
 * @param operator the admin's tokens that its data folder gives; null if the server is known only by its address
 */
public record Target(Server server, Api.@Nullable Tokens operator) {
    /** Those of the stored login, or else the operator's. A login that has ended does not give way to that. */
    public Api.Tokens tokens(Environment environment) {
        StoredLogin login = new StoredLogin(environment, server);
        return operator == null || login.exists() ? login::token : operator;
    }
}
