package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.output.Format;
import io.sluice.cli.output.Output;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "reconcile",
        description =
                "Compare the runs that ended in a period with slurmdbd's, and list each that differs. Exits with 3 if any is left differing.")
public final class ReconcileCommand extends QueryCommand {
    private static final int SOME_DIFFER = 3;

    @Mixin
    QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

    @Mixin
    QueryCommands.Period period = new QueryCommands.Period();

    @Option(names = "--repair", description = "Take slurmdbd's record of each run that differs or is missing.")
    boolean repair;

    ReconcileCommand() {
        super("reconciliations");
    }

    @Override
    public Integer call() throws IOException {
        JsonNode report = api().call("POST", "reconciliations", parameters(), Http.Body.json(Map.of()));
        JsonNode total = report.path("total");
        if (format == Format.TABLE && report.path("rows").isEmpty()) {
            out().println("No run differs from slurmdbd's");
            out().println(Output.summary(total));
        } else {
            show(report);
        }
        long left = total.path("differing").asLong() - total.path("repaired").asLong();
        if (left > 0) {
            out().flush();
            err().println("sluice: " + left + " runs differ from slurmdbd's"
                    + (repair ? ", which has no record to repair them with" : "; --repair takes its records"));
        }
        return left > 0 ? SOME_DIFFER : 0;
    }
}
