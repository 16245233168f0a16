package io.sluice.cli.query;

import picocli.CommandLine.Command;

@Command(name = "notify", description = "Show where alerts go.")
public final class NotifyCommand extends QueryCommand {
    NotifyCommand() {
        super("notify");
    }
}
