package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.launcher.Failure;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Asks for files that change Slurm's settings, and saves them. Nothing is changed in Slurm. */
abstract class SlurmFilesCommand extends QueryCommand {
    @Mixin
    QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

    @Option(
            names = "--require",
            paramLabel = "LIST",
            description = "Refuse jobs that do not state these: any of gpu, type and mem, with commas between.")
    String require = "";

    @Option(names = "--partition", paramLabel = "LIST", description = "Require that only in these partitions.")
    String partition = "";

    @Option(names = "--out", paramLabel = "DIR", description = "The folder for the files. Default: ${DEFAULT-VALUE}.")
    Path out = Path.of("sluice-slurm");

    /** All that the API can give.  */
    private static final List<String> FILES = List.of("slurm.conf.changes", "sluice_gpus.lua");

    SlurmFilesCommand(String resource, String... tableColumns) {
        super(resource, tableColumns);
    }

    @Override
    public Integer call() throws IOException {
        if (Files.isRegularFile(out)) {
            throw new Failure(out + " is a file; --out takes a folder");
        }
        return super.call();
    }

    void save(JsonNode answer, PrintWriter to) throws IOException {
        for (String name : FILES) {
            JsonNode text = answer.path("files").path(name);
            if (text.isTextual()) {
                to.println("Wrote "
                        + Files.writeString(Files.createDirectories(out).resolve(name), text.asText()));
            } else if (Files.exists(out.resolve(name))) {
                to.println(out.resolve(name) + " is an earlier file, and no part of this");
            }
        }
        answer.path("steps").forEach(step -> to.println("- " + step.asText()));
    }
}
