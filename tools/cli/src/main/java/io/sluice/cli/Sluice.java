package io.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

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
        customSynopsis = "sluice [-h] [--data=DIR] COMMAND")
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
        CommandLine line = Commands.namedIn(arguments)
                .setOut(out)
                .setErr(err)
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
