package io.sluice.kit.messaging;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.Codec;
import io.sluice.contracts.Topic;
import io.sluice.kit.Loops;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Hands over all of a topic's records, from a while before the start, outside any group. For what each JVM keeps in memory. */
public final class TopicTail<T> {
    private static final Logger LOG = Logger.getLogger(TopicTail.class);

    /** All that was published in this time, in seconds since 1970, has been handed over, and Kafka answered throughout. */
    public record Heard(long since, long until) {}

    private final Topic<T> topic;
    private final Consumer<T> consumer;
    private final KafkaConsumer<String, byte[]> reader;
    private final List<TopicPartition> partitions;
    private @Nullable Instant seekTo;
    private boolean isUnbroken;
    private volatile @Nullable Heard heard;

    public TopicTail(Topic<T> topic, Duration back, Consumer<T> consumer, Broker broker, Loops loops) {
        this.topic = topic;
        this.consumer = consumer;
        this.reader = broker.newReader();
        this.partitions = IntStream.range(0, topic.partitions())
                .mapToObj(number -> new TopicPartition(topic.name(), number))
                .toList();
        this.seekTo = Instant.now().minus(back);
        reader.assign(partitions);
        loops.start("Reading " + topic.name(), Duration.ZERO, this::read);
    }

    /** Empty until it has first come to the end. */
    public Optional<Heard> heard() {
        return Optional.ofNullable(heard);
    }

    private void read() {
        boolean wasUnbroken = isUnbroken;
        isUnbroken = false;
        long now = Instant.now().getEpochSecond();
        Map<TopicPartition, Long> ends = reader.endOffsets(partitions);
        if (seekTo != null) {
            long millis = Math.max(0, seekTo.toEpochMilli());
            reader.offsetsForTimes(
                            partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> millis)))
                    .forEach((partition, first) -> reader.seek(
                            partition, first == null ? requireNonNull(ends.get(partition)) : first.offset()));
            seekTo = null;
        }
        do {
            reader.poll(Duration.ofSeconds(1)).forEach(this::handOver);
        } while (ends.entrySet().stream().anyMatch(end -> reader.position(end.getKey()) < end.getValue())
                || Instant.now().getEpochSecond() < now + 2);
        Heard last = heard;
        heard = new Heard(wasUnbroken && last != null ? last.since() : now, now);
        isUnbroken = true;
    }

    private void handOver(ConsumerRecord<String, byte[]> record) {
        try {
            consumer.accept(Codec.decode(record.value(), topic.type()));
        } catch (RuntimeException e) {
            LOG.errorf("Skipped record %d of %s: %s", record.offset(), topic.name(), e.getMessage());
        }
    }
}
