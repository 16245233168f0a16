package io.sluice.cli.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnvironmentTest {
    @TempDir
    Path folder;

    @Test
    void aNamedFileStandsInForTheHostsAndMustExist() throws IOException {
        Path ofHost = Files.writeString(folder.resolve("host.yaml"), "url: https://host.invalid/");
        Path named = folder.resolve("named.yaml");
        Environment naming = new Environment(Map.of("SLUICE_CLIENT", named.toString()), ofHost);

        assertThat(new Environment(Map.of(), named).serverOfFile()).isEmpty();
        assertThat(new Environment(Map.of(), ofHost).serverOfFile().map(Server::address))
                .get()
                .hasToString("https://host.invalid");
        assertThatThrownBy(naming::serverOfFile).isInstanceOf(NoSuchFileException.class);
        Files.writeString(named, "url: https://named.invalid");
        assertThat(naming.serverOfFile().map(Server::address)).get().hasToString("https://named.invalid");
    }

    @Test
    void whatIsWrongIsNamed() throws IOException {
        Path file = Files.writeString(folder.resolve("client.yaml"), "url: sluice.invalid:8443");
        Environment environment = new Environment(Map.of("SLUICE_URL", "sluice.invalid"), file);

        assertThatThrownBy(environment::serverOfUrl).hasMessageStartingWith("SLUICE_URL must be an address");
        assertThatThrownBy(environment::serverOfFile).hasMessageContaining("client.yaml:1: 'url' must be an address");
        Files.writeString(file, "url: https://sluice.invalid\ncertificate: empty.crt");
        Files.createFile(folder.resolve("empty.crt"));
        assertThatThrownBy(environment::serverOfFile).hasMessageContaining("empty.crt holds no certificate");
    }
}
