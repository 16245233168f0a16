package io.sluice.kit.messaging;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.sluice.contracts.Codec;
import io.sluice.contracts.DeadLetter;
import io.sluice.contracts.Topic;
import io.sluice.kit.Loops;
import io.sluice.kit.db.DatabaseException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Base64;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jboss.logging.Logger;

/**
 * Handles a service's incoming records. An outage is waited out. A record that can never be handled goes to the
 * dead-letter topic with the reason. Either way the offset moves only afterwards, so handlers must bear repeats.
 */
public final class Inbox {
    private static final Logger LOG = Logger.getLogger(Inbox.class);

    private final String service;
    private final Broker broker;
    private final Loops loops;
    private final Counter handled;
    private final Counter deadLetters;

    public Inbox(String service, Broker broker, Loops loops, MeterRegistry metrics) {
        this.service = service;
        this.broker = broker;
        this.loops = loops;
        this.handled = metrics.counter("sluice.records.handled", "service", service);
        this.deadLetters = metrics.counter("sluice.dead.letters", "service", service);
    }

    public <T> void handle(ConsumerRecord<String, byte[]> record, Topic<T> topic, Consumer<T> handler) {
        byte[] value = requireNonNullElse(record.value(), new byte[0]);
        try {
            loops.persist(
                    service + " on " + topic.name(),
                    e -> !isHopeless(e),
                    () -> handler.accept(Codec.decode(value, topic.type())));
            handled.increment();
        } catch (RuntimeException e) {
            if (loops.isStopping()) {
                throw e;
            }
            DeadLetter letter = new DeadLetter(
                    service,
                    record.topic(),
                    record.partition(),
                    record.offset(),
                    Instant.now().getEpochSecond(),
                    e.toString(),
                    Base64.getEncoder().encodeToString(value));
            LOG.errorf(e, "Dead letter %s", letter.id());
            loops.persist(
                    "Storing a dead letter",
                    failure -> true,
                    () -> Broker.await(broker.put(Topic.DEAD_LETTERS, letter.id(), letter)));
            deadLetters.increment();
        }
    }

    private static boolean isHopeless(RuntimeException e) {
        return e instanceof IllegalArgumentException
                || e instanceof ArithmeticException
                || e instanceof NullPointerException
                || e instanceof DateTimeException
                || (e instanceof DatabaseException refusal && refusal.isAboutTheData());
    }
}
