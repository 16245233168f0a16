package io.sluice.collector.jobcomp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.collector.publish.Publication;
import io.sluice.collector.publish.Publisher;
import io.sluice.contracts.JobcompMessage;
import io.sluice.contracts.Run;
import io.sluice.contracts.Topic;
import io.sluice.formats.jobcomp.JobcompMessages;
import io.sluice.kit.Loops;
import io.sluice.kit.db.Database;
import io.sluice.kit.messaging.Broker;
import io.sluice.site.Site;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads what slurmctld's jobcomp/kafka writes to the site's broker. It joins no group there: its offsets are stored
 * with Sluice's other data, once Sluice's own Kafka has the runs. Job scripts go no further than this.
 */
public final class JobcompReader implements Loops.Pass {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration POLL = Duration.ofSeconds(1);
    /** How often it looks for topics and partitions, which the plugin creates with its first message. */
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(5);

    private final String cluster;
    private final Site.Jobcomp settings;
    private final Publisher publisher;
    private final Broker broker;
    private final Database database;
    private @Nullable KafkaConsumer<String, String> consumer;
    private Instant lookAt = Instant.MIN;

    public JobcompReader(String cluster, Site.Jobcomp settings, Publisher publisher, Broker broker, Database database) {
        this.cluster = cluster;
        this.settings = settings;
        this.publisher = publisher;
        this.broker = broker;
        this.database = database;
    }

    @Override
    public void run() throws IOException, InterruptedException {
        KafkaConsumer<String, String> reader = consumer == null ? connect() : consumer;
        consumer = null;
        try {
            if (Instant.now().isAfter(lookAt)) {
                assign(reader);
            }
            if (reader.assignment().isEmpty()) {
                Thread.sleep(POLL.toMillis());
            } else {
                publish(reader.poll(POLL));
            }
            consumer = reader;
        } finally {
            if (consumer == null) {
                // The next pass starts again from the stored offsets.
                lookAt = Instant.MIN;
                reader.close();
            }
        }
    }

    /** Throws {@link IllegalArgumentException} with the cause. Clusters can share a topic, so the message's own name counts. */
    static Run toRun(JsonNode message, String cluster) {
        return JobcompMessages.toRun(message, message.path("cluster").asText(cluster));
    }

    private KafkaConsumer<String, String> connect() {
        Properties properties = settings.kafka().clientProperties();
        properties.putAll(Map.of(
                "bootstrap.servers",
                settings.kafka().bootstrapServers(),
                "auto.offset.reset",
                "earliest",
                "allow.auto.create.topics",
                "false",
                "enable.auto.commit",
                "false",
                "max.poll.records",
                "5000"));
        properties.remove("group.id");
        return new KafkaConsumer<>(properties, new StringDeserializer(), new StringDeserializer());
    }

    private void assign(KafkaConsumer<String, String> reader) throws IOException {
        Set<TopicPartition> partitions;
        try {
            partitions = reader.listTopics(PATIENCE).values().stream()
                    .flatMap(List::stream)
                    .filter(partition ->
                            List.of(settings.topic(), settings.startTopic()).contains(partition.topic()))
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .collect(Collectors.toSet());
        } catch (TimeoutException e) {
            throw new IOException(
                    "cannot reach the broker of jobcomp at " + settings.kafka().bootstrapServers(), e);
        }
        if (!partitions.equals(reader.assignment())) {
            reader.assign(partitions);
            database
                    .transaction(sql -> sql.list(
                            "select topic, kafka_partition, next from collector.jobcomp_offset where cluster = ?",
                            row -> Map.entry(new TopicPartition(row.getString(1), row.getInt(2)), row.getLong(3)),
                            cluster))
                    .stream()
                    .filter(offset -> partitions.contains(offset.getKey()))
                    .forEach(offset -> reader.seek(offset.getKey(), offset.getValue()));
        }
        lookAt = Instant.now().plus(LOOK_AGAIN);
    }

    private void publish(Iterable<ConsumerRecord<String, String>> records) {
        Publication publication = publisher.begin();
        Map<TopicPartition, Long> next = new HashMap<>();
        for (ConsumerRecord<String, String> record : records) {
            ObjectNode message = null;
            try {
                message = JobcompMessages.parse(requireNonNullElse(record.value(), ""));
                publication.run(toRun(message, cluster));
            } catch (IllegalArgumentException e) {
                Broker.await(broker.send(
                        Topic.UNREAD_JOBCOMP,
                        0,
                        new JobcompMessage(cluster, message == null ? "" : message.toString())));
            }
            next.put(new TopicPartition(record.topic(), record.partition()), record.offset() + 1);
        }
        if (!next.isEmpty()) {
            publication.finish();
            database.run(sql -> next.forEach((partition, offset) -> sql.execute(
                    "insert into collector.jobcomp_offset values (?, ?, ?, ?) on conflict (cluster, topic, kafka_partition) do update set next = excluded.next",
                    cluster,
                    partition.topic(),
                    partition.partition(),
                    offset)));
        }
    }
}
