package io.sluice.usage.runs;

import io.sluice.contracts.Run;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** Reads runs in the order of their keys, each page in a transaction of its own, so that a slow reader holds no connection. */
record RunPages(Database database) {
    private static final int ROWS = 2000;
    private static final String KEY = "submit, job_id, cluster";
    private static final Sql.RowReader<Run.Key> READ_KEY =
            row -> new Run.Key(row.getString(3), row.getLong(2), row.getLong(1));

    interface Reader<T> {
        void page(List<T> rows) throws IOException;
    }

    void runs(Where where, Reader<Run> reader) throws IOException {
        read(RunTable.COLUMNS + " from " + RunTable.NAME, where, RunTable::read, Run::key, reader);
    }

    void keys(Where where, Reader<Run.Key> reader) throws IOException {
        read(KEY + " from " + RunTable.NAME, where, READ_KEY, key -> key, reader);
    }

    /** The runs that left the selection in one of these changes, and are not back in it. */
    void gone(Where selection, Where changes, Reader<Run.Key> reader) throws IOException {
        Where where = new Where()
                .and(selection)
                .and(changes)
                .and(
                        "not exists (select from " + RunTable.NAME + selection.sql() + " and (" + KEY
                                + ") = (former.submit, former.job_id, former.cluster))",
                        selection.values());
        read("distinct " + KEY + " from " + RunTable.FORMER + " former", where, READ_KEY, key -> key, reader);
    }

    private <T> void read(String what, Where where, Sql.RowReader<T> row, Function<T, Run.Key> keyOf, Reader<T> reader)
            throws IOException {
        Run.Key last = new Run.Key("", 0, 0);
        while (true) {
            Where rest = new Where()
                    .and(where)
                    .and("(" + KEY + ") > (?, ?, ?)", last.submit(), last.jobId(), last.cluster());
            List<T> page = database.transaction(sql -> sql.list(
                    "select " + what + rest.sql() + " order by " + KEY + " limit " + ROWS, row, rest.values()));
            reader.page(page);
            if (page.size() < ROWS) {
                return;
            }
            last = keyOf.apply(page.get(ROWS - 1));
        }
    }
}
