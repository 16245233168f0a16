package io.sluice.kit.messaging;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.Codec;
import io.sluice.contracts.Topic;
import io.sluice.kit.Loops;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jboss.logging.Logger;

/** The latest value of each key of a compacted topic with one partition, kept up to date in memory. */
public final class TopicView<T> {
    private static final Logger LOG = Logger.getLogger(TopicView.class);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Topic<T> topic;
    private final Broker broker;
    private final TopicPartition partition;
    private final KafkaConsumer<String, byte[]> reader;
    private final SortedMap<String, T> values = new ConcurrentSkipListMap<>();
    private final List<Consumer<T>> listeners = new CopyOnWriteArrayList<>();
    private final Object progress = new Object();
    private long position;
    private volatile boolean loaded;

    public TopicView(Topic<T> topic, Broker broker, Loops loops) {
        this.topic = topic;
        this.broker = broker;
        this.partition = new TopicPartition(topic.name(), 0);
        this.reader = broker.newReader();
        reader.assign(List.of(partition));
        loops.start("Reading " + topic.name(), Duration.ZERO, this::read);
    }

    /** The first call waits until what the topic already holds has been read. */
    public SortedMap<String, T> values() {
        if (!loaded) {
            catchUp();
        }
        return Collections.unmodifiableSortedMap(values);
    }

    /** The listener gets each value that is new to the view or has left it, and must not wait. */
    public void onChange(Consumer<T> listener) {
        listeners.add(listener);
    }

    /** Waits until everything published so far is in the view. */
    public void catchUp() {
        long end = broker.endOffset(partition);
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        synchronized (progress) {
            while (position < end) {
                if (System.nanoTime() - deadline > 0) {
                    throw new KafkaException("cannot read " + topic.name() + " to its end");
                }
                try {
                    progress.wait(1000);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new KafkaException(e);
                }
            }
        }
        loaded = true;
    }

    private void read() {
        for (ConsumerRecord<String, byte[]> record : reader.poll(Duration.ofSeconds(1))) {
            try {
                T value = record.value() == null ? null : Codec.decode(record.value(), topic.type());
                T former = value == null ? values.remove(record.key()) : values.put(record.key(), value);
                if (!Objects.equals(former, value)) {
                    listeners.forEach(listener -> listener.accept(value != null ? value : requireNonNull(former)));
                }
            } catch (RuntimeException e) {
                LOG.errorf("Skipped record %d of %s: %s", record.offset(), topic.name(), e.getMessage());
            }
        }
        long reached = reader.position(partition);
        synchronized (progress) {
            position = reached;
            progress.notifyAll();
        }
    }
}
