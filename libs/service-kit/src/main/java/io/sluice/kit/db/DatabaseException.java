package io.sluice.kit.db;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;

/** An {@link SQLException}, unchecked. */
public final class DatabaseException extends RuntimeException {
    private final String state;

    DatabaseException(SQLException cause) {
        super(cause.getMessage(), cause);
        this.state = requireNonNullElse(cause.getSQLState(), "");
    }

    /** Whether PostgreSQL refused the values themselves, so that trying again cannot help. */
    public boolean isAboutTheData() {
        return state.startsWith("22") || state.startsWith("54");
    }
}
