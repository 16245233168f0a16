package io.sluice.cli.query;

import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "accounts",
        description = "Show or set accounts' parents, classes and payers over time.",
        subcommands = {AccountsCommand.Setting.class, AccountsCommand.Unset.class})
public final class AccountsCommand extends QueryCommand {
    @Option(
            names = "--account",
            paramLabel = "NAME",
            description = "Default: all that have moved or have anything set.")
    String account = "";

    AccountsCommand() {
        super("accounts");
    }

    @Command(
            name = "set",
            description =
                    "Set any of these for an account and all below it, from a day on. With the value 'inherit', that of the account above holds.")
    static final class Setting extends QueryCommand {
        @Parameters(paramLabel = "ACCOUNT")
        String account = "";

        @Option(
                names = "--from",
                required = true,
                paramLabel = "DATE",
                description = "The first day for which it holds.")
        String from = "";

        @Option(names = "--class", paramLabel = "CLASS", description = "internal, funded or external.")
        String accountClass = "";

        @Option(names = "--payer", paramLabel = "ID", description = "As 'sluice payers' lists it, or none.")
        String payer = "";

        @Option(names = "--cost-centre", paramLabel = "TEXT", description = "Each gets an invoice of its own.")
        String costCentre = "";

        @Option(
                names = "--grant",
                paramLabel = "TEXT",
                description = "A grant reference. Each gets an invoice of its own.")
        String grant = "";

        @Option(
                names = "--parent",
                paramLabel = "ACCOUNT",
                description = "For totals and invoices, in place of Slurm's until that next changes.")
        String parent = "";

        Setting() {
            super("accounts");
        }

        @Override
        public Integer call() throws IOException {
            return post("accounts/" + Http.encode(account), Map.of());
        }
    }

    @Command(name = "unset", description = "Take back all that was set for an account from one day.")
    static final class Unset extends QueryCommand {
        @Parameters(paramLabel = "ACCOUNT")
        String account = "";

        @Option(names = "--from", required = true, paramLabel = "DATE", description = "As it was given to 'set'.")
        String from = "";

        Unset() {
            super("accounts");
        }

        @Override
        public Integer call() throws IOException {
            show(api().call("DELETE", "accounts/" + Http.encode(account), parameters(), null));
            return 0;
        }
    }
}
