package io.sluice.cli.client;

import io.sluice.launcher.Failure;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** What the variables and the host's client file tell a command. An empty variable is an unset one. */
public record Environment(Map<String, String> variables, Path systemFile) {
    public static Environment current() {
        return new Environment(System.getenv(), Path.of("/etc/sluice/client.yaml"));
    }

    /** An empty one is kept, so that a script whose token could not be had does not go on as somebody else. */
    public Optional<String> token() {
        return Optional.ofNullable(variables.get("SLUICE_TOKEN")).map(String::strip);
    }

    public Path home() {
        return Path.of(variable("HOME").orElseGet(() -> System.getProperty("user.home")));
    }

    /** The user's own. */
    Path configFolder() {
        return variable("XDG_CONFIG_HOME")
                .map(Path::of)
                .filter(Path::isAbsolute)
                .orElseGet(() -> home().resolve(".config"))
                .resolve("sluice");
    }

    /** That of SLUICE_URL, with the client file's certificate if that is for the same address. */
    public Optional<Server> serverOfUrl() throws IOException {
        Optional<URI> url = variable("SLUICE_URL").map(Environment::address);
        if (url.isEmpty()) {
            return Optional.empty();
        }
        return serverOfFile()
                .filter(server -> server.address().equals(url.get()))
                .or(() -> Optional.of(new Server(url.get(), null)));
    }

    public boolean namesFile() {
        return namedFile().isPresent();
    }

    /** That of the file in SLUICE_CLIENT, or else of the host's. */
    public Optional<Server> serverOfFile() throws IOException {
        return namesFile() || Files.exists(systemFile)
                ? Optional.of(ClientFile.read(namedFile().orElse(systemFile)).server())
                : Optional.empty();
    }

    private Optional<Path> namedFile() {
        return variable("SLUICE_CLIENT").map(Path::of);
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
    }

    private static URI address(String text) {
        try {
            return Server.address(text);
        } catch (IllegalArgumentException e) {
            throw new Failure("SLUICE_URL must be " + Server.ADDRESS_FORM, e);
        }
    }
}
