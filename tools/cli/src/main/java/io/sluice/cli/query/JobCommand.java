package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.output.DetailOutput;
import io.sluice.cli.output.Format;
import io.sluice.cli.output.Output;
import io.sluice.launcher.Failure;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "job",
        description =
                "Show every run of one job: its times, how well it used its CPUs, memory and GPUs, its charge, why it waits, and what to ask for next time.")
public final class JobCommand extends QueryCommand.Paged {
    @Parameters(paramLabel = "ID", description = "Such as 123, 123_4 or 123+1. An array's id shows all its tasks.")
    String job = "";

    @Mixin
    QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

    JobCommand() {
        super("runs");
    }

    @Override
    Map<String, String> parameters() {
        Map<String, String> parameters = super.parameters();
        parameters.put("job", job);
        return parameters;
    }

    @Override
    Output output() {
        return format == Format.TABLE ? new DetailOutput(out()) : super.output();
    }

    @Override
    void check(JsonNode page) {
        if (page.path("rows").isEmpty()) {
            throw new Failure("no job " + Output.printable(job) + " is known, or this login may not see it");
        }
    }
}
