package io.sluice.cli.access;

import io.sluice.cli.query.QueryCommand;
import io.sluice.contracts.Role;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        name = "users",
        description = "List logins, add one, or change what it may see.",
        subcommands = {
            UsersCommand.Add.class,
            HolderCommand.Grant.class,
            HolderCommand.Revoke.class,
            HolderCommand.Remove.class
        })
public final class UsersCommand extends QueryCommand {
    public UsersCommand() {
        super("users");
    }

    @Command(
            name = "add",
            description =
                    "Add a login, and print its password once. With no option, it is the Slurm user of the same name.")
    static final class Add extends HolderCommand.OfRights {
        @Override
        public Integer call() throws IOException {
            if (slurmUser == null && (roles.contains(Role.USER) || (roles.isEmpty() && accounts.isEmpty()))) {
                slurmUser = name;
            }
            return add();
        }
    }
}
