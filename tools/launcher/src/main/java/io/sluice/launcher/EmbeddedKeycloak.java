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
import java.util.ArrayList;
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

    /** Browsers reach it at the address, which it also writes into its tokens. */
    public static void start(
            Installation installation, Children children, Ports ports, Site.Postgresql database, URI address)
            throws IOException, InterruptedException {
        Site.Keycloak settings = settings(children.data(), ports);
        createSchema(database);
        String release = Installation.release(NAME);
        Path home = Archives.once(children.data().folder("programs").resolve(release), draft -> {
                    Archives.untar(
                            new GZIPInputStream(
                                    Files.newInputStream(installation.servers().resolve(release + ".tar.gz")), 1 << 16),
                            draft);
                    children.run(NAME, command(draft.resolve(release), "build", "--db=postgres"), Map.of());
                })
                .resolve(release);
        Map<String, String> environment = Map.of(
                "KC_DB_URL", "jdbc:" + database.url(),
                "KC_DB_USERNAME", database.user(),
                "KCRAW_DB_PASSWORD", DataFolder.readSecret(database.passwordFile()),
                "KC_BOOTSTRAP_ADMIN_USERNAME", settings.adminUser(),
                "KC_BOOTSTRAP_ADMIN_PASSWORD", DataFolder.readSecret(settings.adminPasswordFile()));
        children.start(
                NAME,
                command(
                        home,
                        "start",
                        "--optimized",
                        "--cache=local",
                        "--db-schema=keycloak",
                        "--db-pool-max-size=10",
                        "--http-enabled=true",
                        "--http-host=" + Ports.HOST,
                        "--http-port=" + ports.keycloak(),
                        "--hostname=" + address),
                environment);
        children.await(NAME, () -> Http.isOk(URI.create(settings.url() + "/realms/master")));
    }

    /** The JVM itself is the child: under bin/kc.sh it would outlive a killed script. */
    private static List<String> command(Path home, String... arguments) {
        List<String> command = new ArrayList<>(Installation.serverJvm());
        command.addAll(List.of(
                "-XX:+ExitOnOutOfMemoryError",
                "-Duser.language=en",
                "-Duser.country=US",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "--add-opens=java.base/java.util.concurrent=ALL-UNNAMED",
                "--add-opens=java.base/java.security=ALL-UNNAMED",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "-Dkc.home.dir=" + home,
                "-Djboss.server.config.dir=" + home.resolve("conf"),
                "-Djava.util.logging.manager=org.jboss.logmanager.LogManager",
                "-Djava.util.concurrent.ForkJoinPool.common.threadFactory=io.quarkus.bootstrap.forkjoin.QuarkusForkJoinWorkerThreadFactory",
                "-jar",
                home.resolve("lib/quarkus-run.jar").toString()));
        command.addAll(List.of(arguments));
        return command;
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
