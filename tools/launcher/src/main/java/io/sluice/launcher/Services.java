package io.sluice.launcher;

import io.sluice.site.Site;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the services: all in one JVM, or each in its own behind the gateway. */
record Services(Installation installation, Children children, Ports ports, boolean split) {
    /** Those behind the gateway, in the order of their ports. */
    private static final List<String> BEHIND_GATEWAY = List.of(
            "collector",
            "usage",
            "billing",
            "fairshare",
            "fragmentation",
            "policy",
            "notifier",
            "telemetry",
            "reports");

    /** Each process's name and port. */
    Map<String, Integer> processes() {
        Map<String, Integer> processes = new LinkedHashMap<>();
        processes.put(split ? "gateway" : "standalone", ports.api());
        for (int n = 0; split && n < BEHIND_GATEWAY.size(); n++) {
            processes.put(BEHIND_GATEWAY.get(n), ports.service(n));
        }
        return processes;
    }

    void start(
            @Nullable Path siteFile,
            Site.Kafka kafka,
            Site.Postgresql database,
            Site.Keycloak keycloak,
            Map<String, String> ofOutside)
            throws IOException {
        Map<String, String> shared = new HashMap<>(Map.of(
                "SLUICE_SITE",
                siteFile == null ? "" : siteFile.toString(),
                "SLUICE_FOUND_CLUSTER",
                children.data().recall(DataFolder.FOUND_CLUSTER).orElse(""),
                "SLUICE_DB_URL",
                database.url().toString(),
                "SLUICE_DB_USER",
                database.user(),
                "SLUICE_DB_PASSWORD",
                DataFolder.readSecret(database.passwordFile()),
                "SLUICE_KEYCLOAK_URL",
                keycloak.url().toString(),
                "SLUICE_KEYCLOAK_REALM",
                keycloak.realm(),
                "SLUICE_SERVICE_SECRET",
                children.data().secret(Realm.SERVICE),
                "KAFKA_BOOTSTRAP_SERVERS",
                kafka.bootstrapServers()));
        shared.put("SLUICE_GATEWAY_URL", Ports.http(ports.api()).toString());
        shared.putAll(ofOutside);
        kafka.clientProperties()
                .forEach((key, value) -> shared.put(
                        "KAFKA_" + key.toString().toUpperCase(Locale.ROOT).replace('.', '_'), value.toString()));
        // Quarkus would take ${...} in a value for a reference to another setting.
        shared.replaceAll((name, value) -> value.replace("${", "\\${"));
        processes().forEach((name, port) -> {
            if (port != ports.api()) {
                shared.put(
                        "SLUICE_ROUTE_" + name.toUpperCase(Locale.ROOT),
                        Ports.http(port).toString());
            }
        });
        for (Map.Entry<String, Integer> process : processes().entrySet()) {
            Map<String, String> environment = new HashMap<>(shared);
            environment.put("QUARKUS_HTTP_PORT", process.getValue().toString());
            if (process.getValue() == ports.api()) {
                environment.put("SLUICE_GATEWAY_SECRET", children.data().secret(Realm.GATEWAY));
                environment.put("SLUICE_DASHBOARD_SECRET", children.data().secret(Realm.DASHBOARD));
            }
            children.start(process.getKey(), command(process.getKey()), environment);
        }
    }

    void awaitReady() throws IOException, InterruptedException {
        for (Map.Entry<String, Integer> process : processes().entrySet()) {
            children.await(
                    process.getKey(), () -> Http.isOk(URI.create(Ports.http(process.getValue()) + "/q/health/ready")));
        }
    }

    private List<String> command(String name) {
        return List.of(
                Installation.java(),
                // Batches of runs must die young: with a smaller nursery, an import spends a fifth of its time copying
                // them.
                split ? "-Xmn64m" : "-Xmn256m",
                split ? "-Xms128m" : "-Xms384m",
                split ? "-Xmx512m" : "-Xmx1g",
                // The serial collector would let garbage fill the whole heap.
                "-XX:+UseG1GC",
                "-XX:+UseCompactObjectHeaders",
                "-XX:+ExitOnOutOfMemoryError",
                // With the usual inlining, compiling takes a fifth of the CPU time of the first import.
                "-XX:MaxInlineLevel=5",
                "-XX:FreqInlineSize=100",
                "-XX:InlineSmallCode=1000",
                Installation.NATIVE_ACCESS,
                "-jar",
                installation
                        .service(Map.of("collector", "slurm-collector", "telemetry", "telemetry-collector")
                                .getOrDefault(name, name))
                        .toString());
    }
}
