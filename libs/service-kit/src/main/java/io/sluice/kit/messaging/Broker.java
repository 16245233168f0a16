package io.sluice.kit.messaging;

import io.quarkus.runtime.StartupEvent;
import io.sluice.contracts.Codec;
import io.sluice.contracts.Topic;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** The connection to Kafka. It creates the topics before any consumer starts. */
@Singleton
public class Broker {
    /** Above the largest account tree, and the largest batch of runs with what they replace. */
    private static final int MAX_RECORD_BYTES = 32 << 20;

    private final Map<String, Object> config;
    private final Admin admin;
    private final KafkaProducer<String, byte[]> producer;

    Broker(@Identifier("default-kafka-broker") Map<String, Object> config) {
        this.config = config;
        this.admin = Admin.create(config);
        createTopics();
        Map<String, Object> producing = new HashMap<>(config);
        producing.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, MAX_RECORD_BYTES);
        producing.put(ProducerConfig.LINGER_MS_CONFIG, 0);
        this.producer = new KafkaProducer<>(producing, new StringSerializer(), new ByteArraySerializer());
    }

    public <T> Future<RecordMetadata> send(Topic<T> topic, int partition, T event) {
        return send(topic.name(), partition, Codec.encode(event));
    }

    public Future<RecordMetadata> send(String topic, int partition, byte[] event) {
        return producer.send(new ProducerRecord<>(topic, partition, null, event));
    }

    /** Sets a key of a compacted topic or, with null, removes it. */
    public <T> Future<RecordMetadata> put(Topic<T> topic, String key, @Nullable T value) {
        return producer.send(new ProducerRecord<>(topic.name(), key, value == null ? null : Codec.encode(value)));
    }

    /** Waits for Kafka's answer, and throws {@link KafkaException} if it is a failure. */
    public static <T> T await(Future<T> answer) {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw new KafkaException("Kafka: " + e.getMessage(), e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new KafkaException(e);
        }
    }

    public Admin admin() {
        return admin;
    }

    long endOffset(TopicPartition partition) {
        return await(admin.listOffsets(Map.of(partition, OffsetSpec.latest())).partitionResult(partition))
                .offset();
    }

    /** A consumer outside any group. */
    KafkaConsumer<String, byte[]> newReader() {
        Map<String, Object> reading = new HashMap<>(config);
        reading.remove("group.id");
        reading.put("auto.offset.reset", "earliest");
        return new KafkaConsumer<>(reading, new StringDeserializer(), new ByteArrayDeserializer());
    }

    void startFirst(@Observes @Priority(1) StartupEvent event) {
        // Observing is enough: it has the constructor run before the channels subscribe.
    }

    @PreDestroy
    void close() {
        producer.close(Duration.ofSeconds(2));
        admin.close(Duration.ZERO);
    }

    private void createTopics() {
        List<NewTopic> topics = Topic.ALL.stream()
                .map(topic -> new NewTopic(topic.name(), Optional.of(topic.partitions()), Optional.empty())
                        .configs(settings(topic)))
                .toList();
        for (Future<Void> created : admin.createTopics(topics).values().values()) {
            try {
                await(created);
            } catch (KafkaException e) {
                if (!(e.getCause() instanceof TopicExistsException)) {
                    throw e;
                }
            }
        }
    }

    private static Map<String, String> settings(Topic<?> topic) {
        Map<String, String> settings = new HashMap<>(Map.of(
                "cleanup.policy", topic.compacted() ? "compact" : "delete",
                "compression.type", "producer",
                "retention.ms", Long.toString(Duration.ofDays(7).toMillis()),
                // Only closed segments are compacted, and a service reads the rest at each start.
                "segment.bytes", Integer.toString(2 * MAX_RECORD_BYTES),
                "max.message.bytes", Integer.toString(MAX_RECORD_BYTES)));
        if (topic.equals(Topic.SAMPLES)) {
            // Samples are far more than all the rest.
            settings.put("compression.type", "gzip");
            settings.put("retention.ms", Long.toString(Duration.ofDays(1).toMillis()));
        } else if (topic.equals(Topic.CHANGES)) {
            // They are of use only at once, and not worth a sync to disk.
            settings.put("retention.ms", Long.toString(Duration.ofHours(1).toMillis()));
            settings.put("flush.messages", Long.toString(Long.MAX_VALUE));
        }
        return settings;
    }
}
