package io.sluice.launcher;

import io.sluice.contracts.Secrets;
import io.sluice.site.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** One Kafka broker in KRaft mode as a child process. Both its listeners ask for a generated password. */
public final class EmbeddedKafka {
    private static final String NAME = "kafka";

    private EmbeddedKafka() {}

    public static Site.Kafka start(Installation installation, Children children, Ports ports)
            throws IOException, InterruptedException {
        DataFolder data = children.data();
        String password = data.secret(NAME);
        String login =
                "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"sluice\" password=\""
                        + password + "\"";
        Path logs = data.folder(NAME);
        Path settings = data.folder("secrets").resolve("kafka-server.properties");
        DataFolder.write(settings, """
                process.roles=broker,controller
                node.id=1
                log.dirs=%1$s
                listeners=BROKER://%2$s:%3$d,CONTROLLER://%2$s:%4$d
                controller.quorum.voters=1@%2$s:%4$d
                controller.listener.names=CONTROLLER
                inter.broker.listener.name=BROKER
                listener.security.protocol.map=BROKER:SASL_PLAINTEXT,CONTROLLER:SASL_PLAINTEXT
                sasl.enabled.mechanisms=PLAIN
                sasl.mechanism.inter.broker.protocol=PLAIN
                sasl.mechanism.controller.protocol=PLAIN
                listener.name.broker.plain.sasl.jaas.config=%5$s
                listener.name.controller.plain.sasl.jaas.config=%5$s
                auto.create.topics.enable=false
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                group.initial.rebalance.delay.ms=0
                log.cleaner.dedupe.buffer.size=16777216
                # With one broker, only the disk keeps an acknowledged record through a power cut.
                log.flush.interval.messages=1
                """.formatted(
                        NAME,
                        Ports.HOST,
                        ports.kafka(),
                        ports.kafkaController(),
                        login + " user_sluice=\"" + password + "\";"));
        if (!Files.exists(logs.resolve("meta.properties"))) {
            String id = Base64.getUrlEncoder()
                    .withoutPadding()
                    .encodeToString(HexFormat.of().parseHex(Secrets.generate()));
            children.run(
                    NAME,
                    java(
                            installation,
                            "kafka.tools.StorageTool",
                            "format",
                            "--cluster-id=" + id,
                            "--config",
                            settings.toString()),
                    Map.of());
        }
        children.start(NAME, java(installation, "kafka.Kafka", settings.toString()), Map.of());
        children.await(NAME, () -> Ports.answers(ports.kafka()));
        Path client = data.folder("secrets").resolve("kafka-client.properties");
        DataFolder.write(
                client, "security.protocol=SASL_PLAINTEXT\nsasl.mechanism=PLAIN\nsasl.jaas.config=" + login + ";\n");
        return new Site.Kafka(Ports.HOST + ":" + ports.kafka(), client);
    }

    private static List<String> java(Installation installation, String... program) throws IOException {
        List<String> command = new ArrayList<>(Installation.serverJvm());
        command.addAll(List.of(
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-Dorg.slf4j.simpleLogger.showDateTime=true",
                "-Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd HH:mm:ss.SSS",
                "-cp",
                installation.servers().resolve(Installation.release(NAME)) + "/*"));
        command.addAll(List.of(program));
        return command;
    }
}
