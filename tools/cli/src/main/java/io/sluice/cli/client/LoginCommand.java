package io.sluice.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Subcommand;
import io.sluice.cli.Target;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;

@Command(name = "login", description = "Log in with a code, which you confirm in a browser on any machine.")
public final class LoginCommand extends Subcommand {
    @Override
    public Integer call() throws IOException, InterruptedException {
        Target target = target();
        Server server = target.server();
        StoredLogin login = new StoredLogin(environment(), server);
        Optional<String> present = login.renew();
        if (present.isPresent()) {
            out().println("You are logged in at " + server.address() + " as " + StoredLogin.nameIn(present.get())
                    + " already; 'sluice logout' ends that.");
        } else {
            logIn(Issuer.of(server, target.operator() != null), login);
        }
        if (environment().token().isPresent()) {
            out().flush();
            err().println("sluice: while SLUICE_TOKEN is set, commands act as that token's login instead");
        }
        return 0;
    }

    private void logIn(Issuer issuer, StoredLogin login) throws IOException, InterruptedException {
        DeviceGrant grant = DeviceGrant.begin(issuer);
        out().printf(
                        "In a browser on any machine, open%n%n    %s%n%nand enter the code %s within %d minutes.%n",
                        grant.page(), grant.userCode(), TimeUnit.SECONDS.toMinutes(grant.lifeSeconds()));
        out().flush();
        JsonNode tokens = grant.await(TimeUnit.SECONDS::sleep);
        login.keep(issuer, tokens);
        out().println("You are logged in at " + issuer.server().address() + " as "
                + StoredLogin.nameIn(tokens.path("access_token").asText()) + ".");
    }
}
