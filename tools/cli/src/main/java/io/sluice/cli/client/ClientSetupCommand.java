package io.sluice.cli.client;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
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
    private static final String LIBRARIES = "lib";
    private static final String CLIENT_FILE = "client.yaml";
    private static final String JAR = "sluice.jar";
    private static final String CERTIFICATE = "sluice.crt";
    private static final String COMPLETION = "sluice-completion.bash";

    @Parameters(paramLabel = "DIR", description = "A new or empty folder, or one that this command has filled before.")
    Path folder = Path.of("");

    @Override
    public Integer call() throws IOException {
        Path built = Installation.current().home().resolve("tools/cli/target");
        JsonNode addresses = api().get("addresses", Map.of());
        if (!addresses.hasNonNull("outside")) {
            throw new Failure("users log in over HTTPS only; first set outside.url in the site's file");
        }
        Files.createDirectories(folder);
        if (!entries(folder).isEmpty() && !Files.exists(folder.resolve(COMPLETION))) {
            throw new Failure(folder + " holds something else; name a new or empty folder");
        }
        Files.writeString(folder.resolve(COMPLETION), CompletionCommand.script());
        copyProgram(built);
        writeClientFile(URI.create(addresses.path("outside").asText()), addresses);
        openToEverybody();
        out().print("""
                # This folder holds the command and the server's address, and no secret:
                #   %s
                # Copy it to /opt/sluice-client on each login node, which needs Java 25 or later. Then run this there as root.
                ln -sf /opt/sluice-client/sluice /usr/local/bin/sluice
                install -D -m 644 /opt/sluice-client/sluice-completion.bash /usr/local/share/bash-completion/completions/sluice
                # On a shared file system, it is enough to put the folder on the PATH. Users begin with 'sluice login'.
                """.formatted(folder.toAbsolutePath().normalize()));

        return 0;
    }

    /** Copying unlinks an old jar, so a command that runs from it goes on. */
    private void copyProgram(Path built) throws IOException {
        Path libraries = Files.createDirectories(folder.resolve(LIBRARIES));
        Files.copy(built.resolve(JAR), folder.resolve(JAR), StandardCopyOption.REPLACE_EXISTING);
        for (Path jar : entries(built.resolve(LIBRARIES))) {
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
                folder.resolve(CLIENT_FILE),
                new ClientFile(url, hasCertificate ? Path.of(CERTIFICATE) : null).toYaml());
    }

    /** Its own files, whatever the admin's umask is. */
    private void openToEverybody() throws IOException {
        Stream<Path> own = Stream.of("", LIBRARIES, SCRIPT, JAR, CERTIFICATE, COMPLETION, CLIENT_FILE)
                .map(folder::resolve);
        for (Path path : Stream.concat(
                        own,
                        entries(folder.resolve(LIBRARIES)).stream()
                                .filter(jar -> jar.toString().endsWith(".jar")))
                .filter(Files::exists)
                .toList()) {
            boolean runs = Files.isDirectory(path) || path.endsWith(SCRIPT);
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(runs ? "rwxr-xr-x" : "rw-r--r--"));
        }
    }

    private static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }
}
