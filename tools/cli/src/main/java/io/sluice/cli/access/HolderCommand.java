package io.sluice.cli.access;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Subcommand;
import io.sluice.cli.output.Format;
import io.sluice.cli.output.Output;
import io.sluice.contracts.Role;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Changes one login or service account. The command above it is named as their resource. */
abstract class HolderCommand extends Subcommand {
    @Parameters(paramLabel = "NAME")
    String name = "";

    String path() {
        return requireNonNull(parsed().commandSpec().parent()).name() + "/" + Http.encode(name);
    }

    /** One that shows the outcome. */
    abstract static class Shown extends HolderCommand {
        @Option(names = "--format", description = "table, csv or json.")
        Format format = Format.TABLE;

        int post(String action, Object body) throws IOException {
            JsonNode changed = api().call("POST", path() + action, Map.of(), Http.Body.json(body));
            Output output = format.to(out(), List.of());
            output.row(changed);
            output.finish(Http.JSON.createObjectNode());
            return 0;
        }
    }

    abstract static class OfRights extends Shown {
        @Option(names = "--role", split = ",", paramLabel = "ROLE", description = "admin, finance, pi or user.")
        List<String> roles = new ArrayList<>();

        @Option(
                names = "--account",
                split = ",",
                paramLabel = "ACCOUNT",
                description = "A Slurm account, with all below it.")
        List<String> accounts = new ArrayList<>();

        @Option(names = "--slurm-user", paramLabel = "NAME", description = "The Slurm user whose jobs are its own.")
        @Nullable
        String slurmUser;

        int add() throws IOException {
            if (roles.isEmpty() && !accounts.isEmpty()) {
                roles = List.of(Role.PI);
            }
            return send("");
        }

        int send(String action) throws IOException {
            if (roles.isEmpty() && accounts.isEmpty() && slurmUser == null) {
                throw new Failure("name a --role, an --account or a --slurm-user");
            }
            return post(
                    action,
                    Http.JSON
                            .createObjectNode()
                            .put("slurmUser", slurmUser)
                            .putPOJO("roles", roles)
                            .putPOJO("accounts", accounts));
        }
    }

    @Command(name = "grant", description = "Give one a role, an account or a Slurm user.")
    static final class Grant extends OfRights {
        @Override
        public Integer call() throws IOException {
            return send("/grant");
        }
    }

    @Command(name = "revoke", description = "Take a role, an account or its Slurm user from one.")
    static final class Revoke extends OfRights {
        @Override
        public Integer call() throws IOException {
            return send("/revoke");
        }
    }

    @Command(name = "remove", description = "Remove one.")
    static final class Remove extends HolderCommand {
        @Override
        public Integer call() throws IOException {
            api().call("DELETE", path(), Map.of(), null);
            out().println("Removed " + name);
            return 0;
        }
    }
}
