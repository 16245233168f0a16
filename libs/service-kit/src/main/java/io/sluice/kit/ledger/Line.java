package io.sluice.kit.ledger;

import io.sluice.contracts.Run;
import java.sql.ResultSet;
import java.sql.SQLException;

/** What a total is a total of. */
public record Line(String cluster, String account, String user, String partition, String qos, String gpuType) {
    public static final String COLUMNS = "cluster, account, user_name, partition, qos, gpu_type";

    /** A run with GPUs of several types falls under its main one. */
    public static Line of(Run run) {
        return of(run, run.allocated().mainGpuType());
    }

    public static Line of(Run run, String gpuType) {
        return new Line(run.cluster(), run.account(), run.user(), run.partition(), run.qos(), gpuType);
    }

    /** Reads {@link #COLUMNS} from the start of a row. */
    public static Line read(ResultSet row) throws SQLException {
        return new Line(
                row.getString(1),
                row.getString(2),
                row.getString(3),
                row.getString(4),
                row.getString(5),
                row.getString(6));
    }
}
