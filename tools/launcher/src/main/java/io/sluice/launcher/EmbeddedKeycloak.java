package io.sluice.launcher;

import io.sluice.site.Site;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;

/** Keycloak as a child process, with its tables beside Sluice's and a generated password for its administrator. */
public final class EmbeddedKeycloak {
    private static final String NAME = "keycloak";

    private EmbeddedKeycloak() {}

    /** Known before the server runs, so that the services need not wait for it. */
    public static Site.Keycloak settings(DataFolder data, Ports ports) throws IOException {
        return new Site.Keycloak(Ports.http(ports.keycloak()), "sluice", "keycloak-admin", data.secretFile(NAME));
    }

    public static void start(Installation installation, Children children, Ports ports, Site.Postgresql database)
            throws IOException, InterruptedException {
        Site.Keycloak settings = settings(children.data(), ports);
        createSchema(database);
        String release = Installation.release(NAME);
        Map<String, String> environment = new HashMap<>(Map.of(
                "JAVA_HOME", Installation.javaHome(),
                "JAVA_OPTS",
                        "-Xms64m -Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:+ExitOnOutOfMemoryError -Dfile.encoding=UTF-8",
                "KC_DB", "postgres"));
        Path program = Archives.once(children.data().folder("programs").resolve(release), draft -> {
                    Archives.untar(
                            new GZIPInputStream(
                                    Files.newInputStream(installation.servers().resolve(release + ".tar.gz")), 1 << 16),
                            draft);
                    children.run(
                            NAME, List.of(draft.resolve(release + "/bin/kc.sh").toString(), "build"), environment);
                })
                .resolve(release + "/bin/kc.sh");
        environment.putAll(Map.of(
                "KC_DB_URL", "jdbc:" + database.url(),
                "KC_DB_USERNAME", database.user(),
                "KCRAW_DB_PASSWORD", DataFolder.readSecret(database.passwordFile()),
                "KC_BOOTSTRAP_ADMIN_USERNAME", settings.adminUser(),
                "KC_BOOTSTRAP_ADMIN_PASSWORD", DataFolder.readSecret(settings.adminPasswordFile())));
        children.start(
                NAME,
                List.of(
                        program.toString(),
                        "start",
                        "--optimized",
                        "--cache=local",
                        "--db-schema=keycloak",
                        "--db-pool-max-size=10",
                        "--http-enabled=true",
                        "--http-host=" + Ports.HOST,
                        "--http-port=" + ports.keycloak(),
                        "--hostname=" + settings.url()),
                environment);
        children.await(NAME, () -> Http.isOk(URI.create(settings.url() + "/realms/master")));
    }

    private static void createSchema(Site.Postgresql database) {
        try (Connection connection = DriverManager.getConnection(
                        "jdbc:" + database.url(), database.user(), DataFolder.readSecret(database.passwordFile()));
                PreparedStatement create = connection.prepareStatement("create schema if not exists keycloak")) {
            create.execute();
        } catch (SQLException e) {
            throw new Failure("cannot use PostgreSQL at " + database.url().getHost() + ": " + e.getMessage(), e);
        }
    }
}
