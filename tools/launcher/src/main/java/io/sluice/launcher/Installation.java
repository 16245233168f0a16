package io.sluice.launcher;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;

/** Where the build has put things. */
public record Installation(Path home) {
    /** Compression and network libraries load native code. */
    static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

    public static Installation current() {
        String home = System.getProperty("sluice.home");
        if (home == null) {
            throw new Failure("this needs ./sluice in Sluice's checkout, on the server's host");
        }
        return new Installation(Path.of(home));
    }

    static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** For Kafka and Keycloak, which have little to compute: small, and quick to start. */
    static List<String> serverJvm() {
        return List.of(java(), "-Xms64m", "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", NATIVE_ACCESS);
    }

    Path service(String module) {
        return home.resolve("services/" + module + "/target/quarkus-app/quarkus-run.jar");
    }

    Path servers() {
        return home.resolve("tools/servers/target");
    }

    /** Such as keycloak-26.7.4. */
    static String release(String server) throws IOException {
        Properties versions = new Properties();
        try (InputStream in = resource("versions.properties")) {
            versions.load(in);
        }
        return server + "-" + versions.getProperty(server);
    }

    static InputStream resource(String name) {
        return requireNonNull(Installation.class.getResourceAsStream(name));
    }
}
