package io.sluice.kit.db;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/** One service's PostgreSQL schema. Statements name their tables with the schema, as services can share a pool. */
public final class Database {
    private final DataSource dataSource;
    private final String schema;
    private final Consumer<List<String>> announcer;

    private Database(DataSource dataSource, String schema, Consumer<List<String>> announcer) {
        this.announcer = announcer;
        this.dataSource = dataSource;
        this.schema = schema;
    }

    /** Applies the migrations in db/kit and db/SCHEMA. The announcer gets the kinds of {@link Sql#announce}. */
    public static Database migrated(DataSource dataSource, String schema, Consumer<List<String>> announcer) {
        for (String part : List.of("kit", schema)) {
            Flyway.configure()
                    .dataSource(dataSource)
                    .schemas(schema)
                    .locations("classpath:db/" + part)
                    .table(part + "_migrations")
                    .baselineOnMigrate(true)
                    .baselineVersion("0")
                    .ignoreMigrationPatterns(new String[0]) // refuses a database that a later release has written
                    .load()
                    .migrate();
        }
        return new Database(dataSource, schema, announcer);
    }

    public String schema() {
        return schema;
    }

    /** Commits if the work returns, and rolls back if it throws. */
    public <T> T transaction(Function<Sql, T> work) {
        try (Connection connection = dataSource.getConnection()) {
            connection.setAutoCommit(false);
            boolean committed = false;
            try {
                Sql sql = new Sql(connection, announcer);
                T result = work.apply(sql);
                connection.commit();
                committed = true;
                sql.committed();
                return result;
            } finally {
                if (!committed && !connection.isClosed()) {
                    connection.rollback();
                }
            }
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }

    public void run(Consumer<Sql> work) {
        transaction(sql -> {
            work.accept(sql);
            return true;
        });
    }

    /** All of the work's queries see the database at one moment. */
    public <T> T snapshot(Function<Sql, T> work) {
        return transaction(sql -> {
            sql.execute("set transaction isolation level repeatable read, read only");
            return work.apply(sql);
        });
    }
}
