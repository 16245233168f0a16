package io.sluice.cli.access;

import io.sluice.cli.query.QueryCommand;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "service-accounts",
        description = "List the service accounts with which programs get tokens, add one, or change it.",
        subcommands = {
            ServiceAccountsCommand.Add.class,
            ServiceAccountsCommand.Rotate.class,
            HolderCommand.Grant.class,
            HolderCommand.Revoke.class,
            HolderCommand.Remove.class
        })
public final class ServiceAccountsCommand extends QueryCommand {
    public ServiceAccountsCommand() {
        super("service-accounts", "name", "slurmUser", "roles", "accounts", "clientId");
    }

    @Command(name = "add", description = "Add a service account, and print its secret once.")
    static final class Add extends HolderCommand.OfRights {
        @Override
        public Integer call() throws IOException {
            return add();
        }
    }

    @Command(name = "rotate", description = "Replace one's secret, and print the new one once.")
    static final class Rotate extends HolderCommand.Shown {
        @Override
        public Integer call() throws IOException {
            return post("/rotate", Map.of());
        }
    }
}
