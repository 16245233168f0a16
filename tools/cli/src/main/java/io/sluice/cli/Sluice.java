package io.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.cli.access.ServiceAccountsCommand;
import io.sluice.cli.access.TokenCommand;
import io.sluice.cli.access.UsersCommand;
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
import io.sluice.formats.FormatException;
import io.sluice.launcher.Failure;
import io.sluice.site.SiteException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The sluice command. */
@Command(
        name = "sluice",
        description = "The operations platform for Slurm GPU clusters.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            DemoCommand.class,
            UpCommand.class,
            DownCommand.class,
            StatusCommand.class,
            DoctorCommand.class,
            TokenCommand.class,
            ImportCommand.class,
            QueryCommands.Usage.class,
            QueryCommands.Charges.class,
            RatesCommand.class,
            PartyCommands.Issuer.class,
            PartyCommands.Payers.class,
            AccountsCommand.class,
            PeriodsCommand.class,
            InvoicesCommand.class,
            InvoicesCommand.Statement.class,
            CreditsCommand.class,
            BudgetsCommand.class,
            QueryCommands.Jobs.class,
            JobCommand.class,
            ExportCommand.class,
            QueryCommands.Queue.class,
            QueryCommands.Nodes.class,
            FairshareCommand.class,
            WhyCommand.class,
            QueryCommands.Priorities.class,
            WhatIfCommand.class,
            QueryCommands.Grades.class,
            PlanCommand.class,
            ApplyCommand.class,
            QueryCommands.Audit.class,
            QueryCommands.Gpus.class,
            QueryCommands.Scatter.class,
            QueryCommands.Stranded.class,
            AdviseCommand.class,
            SubmitRulesCommand.class,
            ReportCommand.class,
            TelemetryCommand.class,
            StorageCommand.class,
            AgentsCommand.class,
            QueryCommands.Violations.class,
            PolicyCommand.class,
            AlertsCommand.class,
            NotifyCommand.class,
            ReconcileCommand.class,
            UsersCommand.class,
            ServiceAccountsCommand.class
        })
public final class Sluice {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            scope = CommandLine.ScopeType.INHERIT,
            defaultValue = "${env:SLUICE_DATA}",
            description = "The data folder. Default: SLUICE_DATA, or ~/.local/share/sluice.")
    @Nullable
    Path data;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(run(
                new PrintWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8)),
                new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true),
                arguments));
    }

    /** Returns the exit status. */
    static int run(PrintWriter out, PrintWriter err, String... arguments) {
        CommandLine line = new CommandLine(new Sluice())
                .setOut(out)
                .setErr(err)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setAllowSubcommandsAsOptionParameters(true)
                .setParameterExceptionHandler((e, all) -> wrongUse(e))
                .setExecutionExceptionHandler((e, command, parsed) -> failed(e, command));
        int status = line.execute(arguments.length == 0 ? new String[] {"--help"} : arguments);
        line.getOut().flush();
        return status;
    }

    private static int wrongUse(CommandLine.ParameterException e) {
        CommandLine command = e.getCommandLine();
        command.getErr()
                .println("sluice: " + e.getMessage() + "; see '"
                        + command.getCommandSpec().qualifiedName() + " --help'");
        return CommandLine.ExitCode.USAGE;
    }

    private static int failed(Exception e, CommandLine command) throws Exception {
        boolean isWorded = e instanceof Failure || e instanceof SiteException || e instanceof FormatException;
        if (!isWorded && !(e instanceof IOException) && !(e instanceof UncheckedIOException)) {
            throw e;
        }
        command.getOut().flush();
        command.getErr().println("sluice: " + (isWorded ? e.getMessage() : describe(e)));
        return CommandLine.ExitCode.SOFTWARE;
    }

    /** The message of a file's exception is often only its path. */
    public static String describe(Exception e) {
        if (e instanceof NoSuchFileException) {
            return e.getMessage() + ": no such file";
        }
        return e instanceof AccessDeniedException ? e.getMessage() + ": permission denied" : e.toString();
    }
}
