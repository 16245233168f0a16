package io.sluice.cli.imports;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.cli.Api;
import io.sluice.cli.Subcommand;
import io.sluice.cli.output.Format;
import io.sluice.cli.output.Output;
import io.sluice.formats.SlurmFile;
import io.sluice.launcher.Http;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessMode;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description =
                "Import what sacct, scontrol, sacctmgr, sshare, slurmrestd, jobcomp or a quota command gave, or slurm.conf, plain or gzip, and return when every service has it."
                        + " Exits with 3 if lines were rejected, and with 1 if a file was.")
public final class ImportCommand extends Subcommand {
    private static final int SOME_REJECTED = 3;

    @Option(names = "--cluster", paramLabel = "NAME", description = "The cluster, in place of any that the files name.")
    @Nullable
    String cluster;

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            description =
                    "The zone in which sacct printed the times. Default: the site's, or in a dry run this host's.")
    @Nullable
    String timezone;

    @Option(names = "--columns", paramLabel = "LIST", description = "sacct's columns, for files without a header.")
    @Nullable
    String columns;

    @Option(
            names = "--filesystem",
            paramLabel = "NAME",
            description = "For a listing of storage, in place of the name that it or its file has.")
    @Nullable
    String filesystem;

    @Option(
            names = "--at",
            paramLabel = "TIME",
            description = "When a listing of storage or shares was printed. Default: now.")
    @Nullable
    String at;

    @Option(names = "--dry-run", description = "Only say what the files hold. Needs no server.")
    boolean dryRun;

    @Option(names = "--format", description = "table, csv or json.")
    Format format = Format.TABLE;

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "Or a folder, for those of its files that are Slurm's.")
    List<Path> files = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        SlurmFile.Options options = SlurmFile.Options.parse(
                cluster, requireNonNullElse(timezone, ZoneId.systemDefault().getId()), columns, dryRun);
        try (DryRun found = new DryRun()) {
            return importAll(
                    dryRun
                            ? (file, named) -> readHere(
                                    file,
                                    options.from(
                                            new SlurmFile.Origin(filesystem, String.valueOf(file.getFileName()), null)),
                                    found)
                            : uploader(api()),
                    found);
        }
    }

    private int importAll(Batch.Importer importer, DryRun found) throws IOException, InterruptedException {
        Output output = format.to(out(), List.of());
        ObjectNode total =
                Http.JSON.createObjectNode().put("runs", 0).put("facts", 0).put("rejected", 0);
        Batch batch = new Batch(importer, files);
        batch.read(cluster);
        boolean failed = batch.tellRefusals(err());
        for (Map.Entry<Path, JsonNode> read : batch.readings().entrySet()) {
            Path file = read.getKey();
            JsonNode reading = read.getValue();
            tell(file, reading);
            ObjectNode row = Http.JSON.createObjectNode().put("file", file.toString());
            row.set("format", reading.path("format"));
            for (String figure : List.of("runs", "facts", "rejected")) {
                row.set(figure, reading.path(figure));
                total.put(
                        figure,
                        total.path(figure).asLong() + reading.path(figure).asLong());
            }
            output.row(row.set("found", reading.path("found")));
        }
        long rejected = total.path("rejected").asLong();
        if (!batch.readings().isEmpty()) {
            output.finish(dryRun ? found.totals(rejected) : total);
        }
        return failed ? 1 : rejected > 0 ? SOME_REJECTED : 0;
    }

    private Batch.Importer uploader(Api api) {
        return (file, named) -> {
            Map<String, String> parameters = new HashMap<>();
            Optional.ofNullable(named).ifPresent(value -> parameters.put("cluster", value));
            Optional.ofNullable(timezone).ifPresent(value -> parameters.put("timezone", value));
            Optional.ofNullable(columns).ifPresent(value -> parameters.put("columns", value));
            Optional.ofNullable(filesystem).ifPresent(value -> parameters.put("filesystem", value));
            Optional.ofNullable(at).ifPresent(value -> parameters.put("at", value));
            parameters.put("name", String.valueOf(file.getFileName()));
            Upload upload = new Upload(api, file);
            JsonNode sent = upload.send(parameters);
            upload.await(sent);
            return sent;
        };
    }

    private static JsonNode readHere(Path file, SlurmFile.Options options, DryRun found) throws IOException {
        try (InputStream in = open(file)) {
            return Http.JSON.valueToTree(found.read(in, options));
        }
    }

    /** The stream of Files.newInputStream cannot be buffered over a pipe. */
    static InputStream open(Path file) throws IOException {
        file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
        return new FileInputStream(file.toFile());
    }

    private void tell(Path file, JsonNode reading) {
        for (JsonNode rejection : reading.path("rejections")) {
            String line = rejection.hasNonNull("line") ? ":" + rejection.path("line") : "";
            err().println(file + line + ": "
                    + Output.printable(rejection.path("cause").asText()));
        }
        long untold =
                reading.path("rejected").asLong() - reading.path("rejections").size();
        if (untold > 0) {
            err().println(file + ": and " + untold + " more lines were rejected");
        }
        reading.path("notes").forEach(note -> err().println(file + ": " + Output.printable(note.asText())));
    }
}
