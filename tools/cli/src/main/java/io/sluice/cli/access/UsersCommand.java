package io.sluice.cli.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.cli.Subcommand;
import io.sluice.cli.output.Format;
import io.sluice.cli.output.Output;
import io.sluice.cli.query.QueryCommand;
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

@Command(
        name = "users",
        description = "List logins, add one, or change what it may see.",
        subcommands = {
            UsersCommand.Add.class,
            UsersCommand.Grant.class,
            UsersCommand.Revoke.class,
            UsersCommand.Remove.class
        })
public final class UsersCommand extends QueryCommand {
    public UsersCommand() {
        super("users");
    }

    abstract static class Change extends Subcommand {
        @Parameters(paramLabel = "LOGIN")
        String login = "";

        @Option(names = "--role", split = ",", paramLabel = "ROLE", description = "admin, finance, pi or user.")
        List<String> roles = new ArrayList<>();

        @Option(
                names = "--account",
                split = ",",
                paramLabel = "ACCOUNT",
                description = "A Slurm account, with all below it.")
        List<String> accounts = new ArrayList<>();

        @Option(
                names = "--slurm-user",
                paramLabel = "NAME",
                description = "The Slurm user whose jobs are the login's own.")
        @Nullable
        String slurmUser;

        @Option(names = "--format", description = "table, csv or json.")
        Format format = Format.TABLE;

        int send(String action) throws IOException {
            ObjectNode rights = Http.JSON
                    .createObjectNode()
                    .put("slurmUser", slurmUser)
                    .putPOJO("roles", roles)
                    .putPOJO("accounts", accounts);
            JsonNode changed =
                    api().call("POST", "users/" + Http.encode(login) + action, Map.of(), Http.Body.json(rights));
            Output output = format.to(out(), List.of());
            output.row(changed);
            output.finish(Http.JSON.createObjectNode());
            return 0;
        }

        int sendChange(String action) throws IOException {
            if (roles.isEmpty() && accounts.isEmpty() && slurmUser == null) {
                throw new Failure("name a --role, an --account or a --slurm-user");
            }
            return send(action);
        }
    }

    @Command(
            name = "add",
            description =
                    "Add a login, and print its password once. With no option, it is the Slurm user of the same name.")
    static final class Add extends Change {
        @Override
        public Integer call() throws IOException {
            if (slurmUser == null && (roles.contains(Role.USER) || (roles.isEmpty() && accounts.isEmpty()))) {
                slurmUser = login;
            }
            if (roles.isEmpty() && !accounts.isEmpty()) {
                roles = List.of(Role.PI);
            }
            return send("");
        }
    }

    @Command(name = "grant", description = "Give a login a role, an account or a Slurm user.")
    static final class Grant extends Change {
        @Override
        public Integer call() throws IOException {
            return sendChange("/grant");
        }
    }

    @Command(name = "revoke", description = "Take a role, an account or its Slurm user from a login.")
    static final class Revoke extends Change {
        @Override
        public Integer call() throws IOException {
            return sendChange("/revoke");
        }
    }

    @Command(name = "remove", description = "Remove a login.")
    static final class Remove extends Subcommand {
        @Parameters(paramLabel = "LOGIN")
        String login = "";

        @Override
        public Integer call() throws IOException {
            api().call("DELETE", "users/" + Http.encode(login), Map.of(), null);
            out().println("Removed " + login);
            return 0;
        }
    }
}
