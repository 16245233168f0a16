package io.sluice.cli.client;

import io.sluice.cli.Subcommand;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "logout", description = "Revoke and delete the stored login.")
public final class LogoutCommand extends Subcommand {
    @Override
    public Integer call() throws IOException {
        Server server = target().server();
        StoredLogin login = new StoredLogin(environment(), server);
        String words = login.exists() ? "You are logged out of " : "You were not logged in at ";
        login.end();
        out().println(words + server.address() + ".");
        return 0;
    }
}
