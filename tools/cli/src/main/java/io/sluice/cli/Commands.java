package io.sluice.cli;

import io.sluice.cli.access.ServiceAccountsCommand;
import io.sluice.cli.access.TokenCommand;
import io.sluice.cli.access.UsersCommand;
import io.sluice.cli.client.ClientSetupCommand;
import io.sluice.cli.client.LoginCommand;
import io.sluice.cli.client.LogoutCommand;
import io.sluice.cli.help.CompletionCommand;
import io.sluice.cli.help.Examples;
import io.sluice.cli.imports.ImportCommand;
import io.sluice.cli.lifecycle.DemoCommand;
import io.sluice.cli.lifecycle.DoctorCommand;
import io.sluice.cli.lifecycle.DownCommand;
import io.sluice.cli.lifecycle.StatusCommand;
import io.sluice.cli.lifecycle.UpCommand;
import io.sluice.cli.query.AccountsCommand;
import io.sluice.cli.query.AdviseCommand;
import io.sluice.cli.query.AgentsCommand;
import io.sluice.cli.query.AlertsCommand;
import io.sluice.cli.query.ApplyCommand;
import io.sluice.cli.query.BudgetsCommand;
import io.sluice.cli.query.CreditsCommand;
import io.sluice.cli.query.ExportCommand;
import io.sluice.cli.query.FairshareCommand;
import io.sluice.cli.query.InvoicesCommand;
import io.sluice.cli.query.JobCommand;
import io.sluice.cli.query.NotifyCommand;
import io.sluice.cli.query.PartyCommands;
import io.sluice.cli.query.PeriodsCommand;
import io.sluice.cli.query.PlanCommand;
import io.sluice.cli.query.PolicyCommand;
import io.sluice.cli.query.QueryCommands;
import io.sluice.cli.query.RatesCommand;
import io.sluice.cli.query.ReconcileCommand;
import io.sluice.cli.query.ReportCommand;
import io.sluice.cli.query.StorageCommand;
import io.sluice.cli.query.SubmitRulesCommand;
import io.sluice.cli.query.TelemetryCommand;
import io.sluice.cli.query.WhatIfCommand;
import io.sluice.cli.query.WhyCommand;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Every command, in the groups of the top help. */
public final class Commands {
    private record Group(String title, List<Class<?>> commands) {}

    private static final List<Group> GROUPS = List.of(
            new Group(
                    "Your login",
                    List.of(LoginCommand.class, LogoutCommand.class, TokenCommand.class, CompletionCommand.class)),
            new Group(
                    "Jobs and nodes",
                    List.of(
                            QueryCommands.Queue.class,
                            QueryCommands.Jobs.class,
                            JobCommand.class,
                            QueryCommands.Nodes.class,
                            QueryCommands.Usage.class,
                            TelemetryCommand.class,
                            StorageCommand.class)),
            new Group(
                    "Stranded GPUs",
                    List.of(
                            QueryCommands.Gpus.class,
                            QueryCommands.Scatter.class,
                            QueryCommands.Stranded.class,
                            AdviseCommand.class,
                            SubmitRulesCommand.class)),
            new Group(
                    "Fairshare and plans",
                    List.of(
                            FairshareCommand.class,
                            WhyCommand.class,
                            QueryCommands.Priorities.class,
                            WhatIfCommand.class,
                            QueryCommands.Grades.class,
                            PlanCommand.class,
                            ApplyCommand.class)),
            new Group(
                    "Billing",
                    List.of(
                            QueryCommands.Charges.class,
                            InvoicesCommand.Statement.class,
                            BudgetsCommand.class,
                            RatesCommand.class,
                            PartyCommands.Issuer.class,
                            PartyCommands.Payers.class,
                            AccountsCommand.class,
                            PeriodsCommand.class,
                            InvoicesCommand.class,
                            CreditsCommand.class)),
            new Group(
                    "Policy and alerts",
                    List.of(
                            QueryCommands.Violations.class,
                            PolicyCommand.class,
                            AlertsCommand.class,
                            NotifyCommand.class)),
            new Group("Files in and out", List.of(ReportCommand.class, ExportCommand.class, ImportCommand.class)),
            new Group(
                    "Access",
                    List.of(
                            UsersCommand.class,
                            ServiceAccountsCommand.class,
                            AgentsCommand.class,
                            ClientSetupCommand.class,
                            QueryCommands.Audit.class)),
            new Group(
                    "Running the server",
                    List.of(
                            DemoCommand.class,
                            UpCommand.class,
                            DownCommand.class,
                            StatusCommand.class,
                            DoctorCommand.class,
                            ReconcileCommand.class)));

    private Commands() {}

    public static CommandLine all() {
        return parser(classes());
    }

    /** A parser with only the commands that these words name, as modelling all would take a good part of a query's time. */
    public static CommandLine namedIn(String... arguments) {
        List<String> words = List.of(arguments);
        return parser(classes().stream()
                .filter(command -> words.contains(name(command)))
                .toList());
    }

    private static CommandLine parser(List<Class<?>> commands) {
        CommandLine line = new CommandLine(new Sluice());
        commands.forEach(line::addSubcommand);
        Map<String, CommandLine.IHelpSectionRenderer> sections = new LinkedHashMap<>(line.getHelpSectionMap());
        sections.put(UsageMessageSpec.SECTION_KEY_FOOTER, Examples::section);
        line.setHelpSectionMap(sections);
        line.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING, help -> "");
        line.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, Commands::groups);
        return line.setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setAllowSubcommandsAsOptionParameters(true);
    }

    private static String groups(CommandLine.Help help) {
        int width = classes().stream()
                .mapToInt(command -> name(command).length())
                .max()
                .orElseThrow();
        return GROUPS.stream()
                .map(group -> {
                    Map<String, String> rows = new LinkedHashMap<>();
                    group.commands()
                            .forEach(command ->
                                    rows.put(("%-" + width + "s").formatted(name(command)), summary(command)));
                    return "\n" + group.title() + ":\n" + help.createTextTable(rows);
                })
                .collect(Collectors.joining());
    }

    private static List<Class<?>> classes() {
        return GROUPS.stream().flatMap(group -> group.commands().stream()).toList();
    }

    private static String name(Class<?> command) {
        return command.getAnnotation(CommandLine.Command.class).name();
    }

    /** The first sentence of its description. */
    private static String summary(Class<?> command) {
        return command.getAnnotation(CommandLine.Command.class).description()[0].replaceFirst("\\. .*", ".");
    }
}
