package io.sluice.kit.messaging;

import io.sluice.contracts.Codec;
import io.sluice.contracts.Topic;
import io.sluice.kit.Loops;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Sql;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;

/**
 * Publishes an event if and only if the transaction that made it commits. A row is deleted only after Kafka has it, so
 * a crash can repeat events but never loses or reorders them.
 */
public final class Outbox {
    private static final int ROWS_A_PASS = 16;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Row(long id, String topic, int partition, byte[] payload) {}

    private final Database database;
    private final Broker broker;
    private final String table;
    private final Loops.Loop relay;

    public Outbox(Database database, Broker broker, Loops loops) {
        this.database = database;
        this.broker = broker;
        this.table = database.schema() + ".outbox";
        this.relay = loops.start("The outbox of " + database.schema(), Duration.ofSeconds(2), this::relayAll);
    }

    public <T> void add(Sql sql, Topic<T> topic, int partition, T event) {
        sql.execute(
                "insert into " + table + " (topic, kafka_partition, payload) values (?, ?, ?)",
                topic.name(),
                partition,
                Codec.encode(event));
        sql.afterCommit(relay::wake);
    }

    private void relayAll() {
        boolean more = true;
        while (more) {
            more = database.transaction(this::relaySome) == ROWS_A_PASS;
        }
    }

    private int relaySome(Sql sql) {
        // One relay at a time keeps the order. Losing the delete in a crash only repeats events.
        sql.execute("select pg_advisory_xact_lock(hashtext(?)), set_config('synchronous_commit', 'off', true)", table);
        List<Row> rows = sql.list(
                "delete from " + table + " where id = any(array(select id from " + table + " order by id limit ?))"
                        + " returning id, topic, kafka_partition, payload",
                row -> new Row(row.getLong(1), row.getString(2), row.getInt(3), row.getBytes(4)),
                ROWS_A_PASS);
        rows.stream()
                .sorted(Comparator.comparingLong(Row::id))
                .map(row -> broker.send(row.topic(), row.partition(), row.payload()))
                .toList()
                .forEach(Broker::await);
        return rows.size();
    }
}
