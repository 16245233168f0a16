package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Subcommand;
import io.sluice.cli.output.Output;
import io.sluice.cli.output.WholeFile;
import io.sluice.launcher.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        description = "Export runs for another system.",
        subcommands = {ExportCommand.Runs.class, ExportCommand.Xdmod.class})
public final class ExportCommand {
    abstract static class Export extends Subcommand {
        @Mixin
        QueryCommands.Filter filter = new QueryCommands.Filter();

        @Option(
                names = "--out",
                paramLabel = "FILE",
                description = "Write to this file, which is replaced once the export is whole.")
        @Nullable
        Path file;

        <T> T write(WholeFile.Content<T> content) throws IOException {
            return file == null ? content.write(out()) : WholeFile.write(file, content);
        }
    }

    @Command(
            name = "runs",
            description = "Export runs with their charges: all, or those that have changed since a cursor.")
    static final class Runs extends Export {
        @Option(
                names = "--since",
                paramLabel = "CURSOR",
                description = "Only what has changed since the export that gave this.")
        @Nullable
        String since;

        @Option(
                names = "--cursor-file",
                paramLabel = "FILE",
                description =
                        "Take the cursor from this file, if it exists, and put the next one there after a whole export.")
        @Nullable
        Path cursorFile;

        @Option(names = "--format", description = "ndjson (the default) or csv.")
        String format = "ndjson";

        @Override
        public Integer call() throws IOException {
            if (since != null && cursorFile != null) {
                throw new Failure("give --since or --cursor-file, not both");
            }
            Map<String, String> parameters = QueryCommand.parameters(parsed());
            parameters.remove("cursor-file");
            parameters.put("format", format);
            if (cursorFile != null && Files.exists(cursorFile)) {
                parameters.put("since", Files.readString(cursorFile).strip());
            }
            try (InputStream in = api().stream("exports/runs", parameters)) {
                JsonNode end = write(out -> ExportStream.ofRuns(in, out));
                if (cursorFile != null) {
                    WholeFile.write(
                            cursorFile,
                            out -> out.append(end.path("cursor").asText()).append('\n'));
                }
                err().println("sluice: " + Output.summary(end));
            }
            return 0;
        }
    }

    @Command(
            name = "xdmod",
            description = "Export one cluster's runs that ended in the period, for Open XDMoD's Slurm shredder.")
    static final class Xdmod extends Export {
        @Override
        public Integer call() throws IOException {
            try (InputStream in = api().stream("exports/xdmod", QueryCommand.parameters(parsed()))) {
                return write(out -> {
                    ExportStream.ofXdmod(in, out);
                    return 0;
                });
            }
        }
    }
}
