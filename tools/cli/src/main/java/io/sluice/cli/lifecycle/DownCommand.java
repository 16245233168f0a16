package io.sluice.cli.lifecycle;

import io.sluice.cli.Subcommand;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Processes;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "down", description = "Stop Sluice and its servers. The data stays.")
public final class DownCommand extends Subcommand {
    @Override
    public Integer call() throws IOException, InterruptedException {
        DataFolder data = data();
        Processes processes = new Processes(data);
        if (processes.alive().isEmpty()) {
            out().println("Sluice is not running on " + data.root());
        } else {
            processes.stopAll();
            out().println("Sluice is down");
        }
        return 0;
    }
}
