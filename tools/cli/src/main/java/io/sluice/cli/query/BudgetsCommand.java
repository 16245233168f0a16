package io.sluice.cli.query;

import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "budgets",
        description =
                "Show budgets: used, committed by running jobs, left, and when they run out. Or add, change or remove one.",
        subcommands = {BudgetsCommand.Add.class, BudgetsCommand.Change.class, BudgetsCommand.Remove.class})
public final class BudgetsCommand extends QueryCommand {
    private static final String BUDGETS = "budgets";
    private static final String[] COLUMNS = {
        "id",
        "account",
        "cluster",
        "from",
        "to",
        "amount",
        "unit",
        "state",
        "used",
        "usedPercent",
        "committed",
        "left",
        "runsOutOn",
        "enforced"
    };

    @Option(names = "--account", paramLabel = "NAME", description = "Only this account's.")
    String account = "";

    @Option(names = "--all", description = "Also those that have ended.")
    boolean all;

    BudgetsCommand() {
        super(BUDGETS, COLUMNS);
    }

    abstract static class Setting extends QueryCommand {
        @Option(names = "--units", paramLabel = "N", description = "The amount in service units.")
        String units = "";

        @Option(names = "--money", paramLabel = "N", description = "Or in the site's currency, before VAT.")
        String money = "";

        @Mixin
        QueryCommands.Period period = new QueryCommands.Period();

        @Option(names = "--alert-at", paramLabel = "LIST", description = "Percentages, or none. Default: 80,100.")
        String alertAt = "";

        @Option(
                names = "--enforce",
                negatable = true,
                description = "Plan to hold new jobs once it is exhausted. Running ones finish.")
        boolean enforce;

        Setting() {
            super(BUDGETS, COLUMNS);
        }
    }

    @Command(name = "add", description = "Add a budget for an account and all below it.")
    static final class Add extends Setting {
        @Parameters(paramLabel = "ACCOUNT")
        String account = "";

        @Mixin
        QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

        @Override
        public Integer call() throws IOException {
            return post(BUDGETS, Map.of("account", account));
        }
    }

    @Command(name = "set", description = "Change a budget. An option that is left out keeps its value.")
    static final class Change extends Setting {
        @Parameters(paramLabel = "ID", description = "As it is listed.")
        String id = "";

        @Override
        public Integer call() throws IOException {
            return post(BUDGETS + "/" + Http.encode(id), Map.of());
        }
    }

    @Command(name = "remove", description = "Remove a budget, and with it any hold that it causes.")
    static final class Remove extends Removal {
        Remove() {
            super(BUDGETS);
        }
    }
}
