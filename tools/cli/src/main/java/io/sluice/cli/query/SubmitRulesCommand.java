package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "submit-rules", description = "Write a module for job_submit.lua with rules of your own choice.")
public final class SubmitRulesCommand extends SlurmFilesCommand {
    @Option(
            names = "--cpu-tolerance",
            paramLabel = "FACTOR",
            description =
                    "Keep a job off the nodes where it would take over so many times the CPUs per GPU, such as 1.2.")
    String cpuTolerance = "";

    @Option(names = "--memory-tolerance", paramLabel = "FACTOR", description = "Likewise for memory.")
    String memoryTolerance = "";

    SubmitRulesCommand() {
        super("submit-rules");
    }

    @Override
    void show(JsonNode answer) throws IOException {
        save(answer, out());
    }
}
