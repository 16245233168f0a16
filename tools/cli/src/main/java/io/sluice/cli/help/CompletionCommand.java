package io.sluice.cli.help;

import io.sluice.cli.Commands;
import io.sluice.cli.Subcommand;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Print the script that completes commands and options in bash and zsh.")
public final class CompletionCommand extends Subcommand {
    public static String script() {
        return AutoComplete.bash("sluice", Commands.all());
    }

    @Override
    public Integer call() {
        out().print(script());
        return 0;
    }
}
