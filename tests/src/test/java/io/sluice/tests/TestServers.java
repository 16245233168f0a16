package io.sluice.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.launcher.Children;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.EmbeddedKafka;
import io.sluice.launcher.EmbeddedKeycloak;
import io.sluice.launcher.EmbeddedPostgresql;
import io.sluice.launcher.Http;
import io.sluice.launcher.Installation;
import io.sluice.launcher.Ports;
import io.sluice.site.Site;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.postgresql.PostgreSQLContainer;

/**
 * A real Kafka, PostgreSQL and Keycloak, which Sluice is given as a site's own: containers where a Docker engine
 * answers, and otherwise the embedded servers.
 */
final class TestServers implements AutoCloseable {
    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private Site.Kafka kafka;
    private Site.Postgresql postgresql;
    private Site.Keycloak keycloak;

    void start(Path folder) throws IOException, InterruptedException {
        DataFolder data = new DataFolder(folder);
        data.create();
        if (DockerClientFactory.instance().isDockerAvailable()) {
            startContainers(data);
        } else {
            Programs.lendTo(data);
            startEmbedded(data);
            Programs.keepFrom(data);
        }
    }

    /** The part of a site's file that names them. */
    String yaml() {
        return """
                servers:
                  kafka: %s
                  postgresql: {url: "%s", user: %s, password-file: "%s"}
                  keycloak: {url: "%s", admin-user: %s, admin-password-file: "%s"}
                """.formatted(
                        kafkaYaml(),
                        postgresql.url(),
                        postgresql.user(),
                        postgresql.passwordFile(),
                        keycloak.url(),
                        keycloak.adminUser(),
                        keycloak.adminPasswordFile());
    }

    String kafkaYaml() {
        return "{bootstrap-servers: '" + kafka.bootstrapServers()
                + (kafka.propertiesFile() == null ? "" : "', properties-file: '" + kafka.propertiesFile()) + "'}";
    }

    /** Makes the topic, and spreads the messages over its partitions as slurmctld does. */
    void produce(String topic, List<String> messages) throws ExecutionException, InterruptedException {
        try (Admin admin = Admin.create(kafkaClient());
                KafkaProducer<String, String> producer =
                        new KafkaProducer<>(kafkaClient(), new StringSerializer(), new StringSerializer())) {
            admin.createTopics(List.of(new NewTopic(topic, 4, (short) 1))).all().get();
            for (int i = 0; i < messages.size(); i++) {
                producer.send(new ProducerRecord<>(topic, i % 4, null, messages.get(i)))
                        .get();
            }
        }
    }

    Properties kafkaClient() {
        Properties properties = kafka.clientProperties();
        properties.put("bootstrap.servers", kafka.bootstrapServers());
        return properties;
    }

    void execute(String statement) throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection(
                        "jdbc:" + postgresql.url(), postgresql.user(), Files.readString(postgresql.passwordFile()));
                PreparedStatement prepared = connection.prepareStatement(statement)) {
            prepared.execute();
        }
    }

    /** Calls Keycloak's API for Sluice's realm, as Keycloak's own administrator. */
    JsonNode administer(String method, String path, Object json) throws IOException {
        String form = Http.query(Map.of(
                "grant_type",
                "password",
                "client_id",
                "admin-cli",
                "username",
                keycloak.adminUser(),
                "password",
                Files.readString(keycloak.adminPasswordFile()).strip()));
        Http.Reply login = Http.send(
                "POST",
                URI.create(keycloak.url() + "/realms/master/protocol/openid-connect/token"),
                null,
                new Http.Body("application/x-www-form-urlencoded", new ByteArrayInputStream(form.getBytes(UTF_8))));
        Http.Reply reply = Http.send(
                method,
                URI.create(keycloak.url() + "/admin/realms/" + keycloak.realm() + "/" + path),
                login.body().path("access_token").asText(),
                json == null ? null : Http.Body.json(json));
        assertThat(reply.isOk()).as("%s", reply).isTrue();
        return reply.body();
    }

    @Override
    public void close() throws Exception {
        while (!started.isEmpty()) {
            started.pop().close();
        }
    }

    private void startEmbedded(DataFolder data) throws IOException, InterruptedException {
        Installation installation = new Installation(Product.ROOT);
        Ports ports = new Ports(Product.freePorts());
        Children children = new Children(data);
        started.push(children);
        postgresql = EmbeddedPostgresql.start(installation, children, ports);
        kafka = EmbeddedKafka.start(installation, children, ports);
        keycloak = EmbeddedKeycloak.settings(data, ports);
        EmbeddedKeycloak.start(installation, children, ports, postgresql, keycloak.url());
    }

    private void startContainers(DataFolder data) throws IOException {
        KafkaContainer broker = start(new KafkaContainer("apache/kafka:" + System.getProperty("kafka.version")));
        kafka = new Site.Kafka(broker.getBootstrapServers(), null);

        PostgreSQLContainer database =
                start(new PostgreSQLContainer("postgres:18").withPassword(data.secret("postgresql")));
        postgresql = new Site.Postgresql(
                URI.create("postgresql://" + database.getHost() + ":" + database.getFirstMappedPort() + "/"
                        + database.getDatabaseName()),
                database.getUsername(),
                data.secretFile("postgresql"));

        GenericContainer<?> logins =
                new GenericContainer<>("keycloak/keycloak:" + System.getProperty("keycloak.version"));
        start(logins.withCommand("start-dev")
                .withEnv("KC_BOOTSTRAP_ADMIN_USERNAME", "keycloak-admin")
                .withEnv("KC_BOOTSTRAP_ADMIN_PASSWORD", data.secret("keycloak"))
                .withExposedPorts(8080)
                .waitingFor(Wait.forHttp("/realms/master").withStartupTimeout(Duration.ofMinutes(5))));
        keycloak = new Site.Keycloak(
                URI.create("http://" + logins.getHost() + ":" + logins.getFirstMappedPort()),
                "sluice",
                "keycloak-admin",
                data.secretFile("keycloak"));
    }

    private <T extends GenericContainer<?>> T start(T container) {
        started.push(container);
        container.start();
        return container;
    }
}
