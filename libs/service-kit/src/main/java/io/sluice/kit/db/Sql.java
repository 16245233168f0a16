package io.sluice.kit.db;

import io.sluice.contracts.Run;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Statements within one transaction. Values are always bound, and Java arrays become SQL arrays. */
public final class Sql {
    private static final int FETCH_ROWS = 5000;
    private static final int FETCH_LARGE_ROWS = 100;

    /** Reads the current row. */
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final Consumer<List<String>> announcer;
    private final List<Runnable> afterCommit = new ArrayList<>();

    Sql(Connection connection, Consumer<List<String>> announcer) {
        this.announcer = announcer;
        this.connection = connection;
    }

    public void execute(String statement, @Nullable Object... values) {
        try (PreparedStatement prepared = prepare(statement, values)) {
            prepared.execute();
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }

    public <T> List<T> list(String query, RowReader<T> reader, @Nullable Object... values) {
        List<T> rows = new ArrayList<>();
        stream(query, reader, rows::add, values);
        return rows;
    }

    public <T> T one(String query, RowReader<T> reader, @Nullable Object... values) {
        return list(query, reader, values).get(0);
    }

    /** Holds only a few thousand rows in memory at a time. */
    public <T> void stream(String query, RowReader<T> reader, Consumer<T> consumer, @Nullable Object... values) {
        stream(FETCH_ROWS, query, reader, consumer, values);
    }

    /** For rows of up to a few hundred kilobytes. */
    public <T> void streamLarge(String query, RowReader<T> reader, Consumer<T> consumer, @Nullable Object... values) {
        stream(FETCH_LARGE_ROWS, query, reader, consumer, values);
    }

    private <T> void stream(
            int rowsAtOnce, String query, RowReader<T> reader, Consumer<T> consumer, @Nullable Object[] values) {
        try (PreparedStatement prepared = prepare(query, values)) {
            prepared.setFetchSize(rowsAtOnce);
            try (ResultSet row = prepared.executeQuery()) {
                while (row.next()) {
                    consumer.accept(reader.read(row));
                }
            }
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }

    /** Inserts many rows at once, into a target such as {@code usage.run (a, b)}. */
    public <T> void copy(String target, Collection<T> rows, BiConsumer<T, CopyRows> writer) {
        if (rows.isEmpty()) {
            return;
        }
        CopyRows data = new CopyRows();
        for (T row : rows) {
            writer.accept(row, data);
            data.endRow();
        }
        byte[] bytes = data.toBytes();
        try {
            CopyIn copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn("copy " + target + " from stdin");
            copy.writeToCopy(bytes, 0, bytes.length);
            copy.endCopy();
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }

    /** Deletes the rows of these runs from a table that has an index beginning with submit or job_id. */
    public void deleteRuns(String table, Collection<Run.Key> keys) {
        if (!keys.isEmpty()) {
            execute(
                    "delete from " + table + " where (submit, job_id, cluster) in"
                            + " (select * from unnest(?::bigint[], ?::bigint[], ?::text[]))",
                    keys.stream().mapToLong(Run.Key::submit).toArray(),
                    keys.stream().mapToLong(Run.Key::jobId).toArray(),
                    keys.stream().map(Run.Key::cluster).toArray(String[]::new));
        }
    }

    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    /** Tells open pages, if the transaction commits, that these kinds of answers have changed. */
    public void announce(String... kinds) {
        afterCommit(() -> announcer.accept(List.of(kinds)));
    }

    void committed() {
        afterCommit.forEach(Runnable::run);
    }

    private PreparedStatement prepare(String statement, @Nullable Object... values) throws SQLException {
        PreparedStatement prepared = connection.prepareStatement(statement);
        for (int i = 0; i < values.length; i++) {
            prepared.setObject(i + 1, values[i]);
        }
        return prepared;
    }
}
