package io.sluice.cli.client;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Api;
import io.sluice.cli.Subcommand;
import io.sluice.cli.help.CompletionCommand;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Installation;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "client-setup",
        description = "Write a copy of this command for everybody on a login node, with the steps to install it.")
public final class ClientSetupCommand extends Subcommand {
    private static final String SCRIPT = "sluice";
    private static final String JAR = "sluice.jar";
    private static final String CERTIFICATE = "sluice.crt";
    private static final String COMPLETION = "sluice-completion.bash";

    @Parameters(paramLabel = "DIR", description = "A new or empty folder, or one that this command has filled before.")
    Path folder = Path.of("");

    @Override
    public Integer call() throws IOException {
        Path built = Installation.current().home().resolve("tools/cli/target");
        Api api = api();
        JsonNode addresses = api.get("addresses", Map.of());
        Files.createDirectories(folder);
        if (!entries(folder).isEmpty() && !Files.exists(folder.resolve(COMPLETION))) {
            throw new Failure(folder + " holds something else; name a new or empty folder");
        }
        copyProgram(built);
        writeClientFile(
                URI.create(addresses.path("outside").asText(api.address().toString())), addresses);
        Files.writeString(folder.resolve(COMPLETION), CompletionCommand.script());
        openToEverybody();
        out().print("""
                # This folder holds the command and the server's address, and no secret:
                #   %s
                # Copy it to /opt/sluice-client on each login node, which needs Java 17 or later. Then run this there as root.
                ln -sf /opt/sluice-client/sluice /usr/local/bin/sluice
                install -D -m 644 /opt/sluice-client/sluice-completion.bash /usr/local/share/bash-completion/completions/sluice
                # On a shared file system, it is enough to put the folder on the PATH. Users begin with 'sluice login'.
                """.formatted(folder.toAbsolutePath().normalize()));
        if (!addresses.hasNonNull("outside")) {
            out().flush();
            err().println(
                            "sluice: only this host reaches that address; for other nodes, first set outside.url in the site's file");
        }
        return 0;
    }

    /** Copying unlinks an old jar, so a command that runs from it goes on. */
    private void copyProgram(Path built) throws IOException {
        Path libraries = Files.createDirectories(folder.resolve("lib"));
        Files.copy(built.resolve(JAR), folder.resolve(JAR), StandardCopyOption.REPLACE_EXISTING);
        for (Path jar : entries(built.resolve("lib"))) {
            Files.copy(jar, libraries.resolve(jar.getFileName()), StandardCopyOption.REPLACE_EXISTING);
        }
        try (InputStream script = requireNonNull(ClientSetupCommand.class.getResourceAsStream(SCRIPT))) {
            Files.copy(script, folder.resolve(SCRIPT), StandardCopyOption.REPLACE_EXISTING);
        }
    }

    private void writeClientFile(URI url, JsonNode addresses) throws IOException {
        boolean hasCertificate = addresses.hasNonNull("certificate");
        if (hasCertificate) {
            Files.writeString(
                    folder.resolve(CERTIFICATE), addresses.path("certificate").asText());
        }
        Files.writeString(
                folder.resolve("client.yaml"),
                new ClientFile(url, hasCertificate ? Path.of(CERTIFICATE) : null).toYaml());
    }

    /** Whatever the admin's umask is. */
    private void openToEverybody() throws IOException {
        try (Stream<Path> all = Files.walk(folder.toRealPath())) {
            for (Path path : all.filter(one -> !Files.isSymbolicLink(one)).toList()) {
                boolean runs = Files.isDirectory(path) || path.endsWith(SCRIPT);
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(runs ? "rwxr-xr-x" : "rw-r--r--"));
            }
        }
    }

    private static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }
}
