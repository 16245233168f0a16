package io.sluice.cli.query;

import picocli.CommandLine.Command;

@Command(name = "alerts", description = "Show the latest alerts.")
public final class AlertsCommand extends QueryCommand {
    AlertsCommand() {
        super("alerts");
    }
}
