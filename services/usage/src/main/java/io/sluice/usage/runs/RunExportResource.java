package io.sluice.usage.runs;

import com.fasterxml.jackson.databind.SequenceWriter;
import io.sluice.contracts.Codec;
import io.sluice.contracts.Role;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunExport;
import io.sluice.kit.Kit;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** Streams runs as of one moment: all, for services that rebuild their figures; those that held nodes in a period; a job's; or a cluster's that ended in a period or go on, in the order of their starts. */
@Path(RunExport.PATH)
@RolesAllowed(Role.SERVICE)
public class RunExportResource {
    private static final int RUNS_A_PIECE = 8192;

    private final Database database;

    RunExportResource(Kit kit) {
        this.database = kit.service("usage").database();
    }

    @GET
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    @Operation(hidden = true)
    public StreamingOutput export(
            @QueryParam("cluster") @Nullable String cluster,
            @QueryParam("from") long from,
            @QueryParam("to") long to,
            @QueryParam("job") @Nullable String job) {
        Where where = new Where().andIf("cluster = ?", cluster);
        if (job != null) {
            where.and(
                    "(job_id = ? and label = '') or (label <> '' and (label = ? or label ^@ ? or label ^@ ?))",
                    job.matches("\\d{1,18}") ? Long.parseLong(job) : -1,
                    job,
                    job + "_",
                    job + "+");
        } else if (cluster != null) {
            where.and("finish is null or (finish >= ? and finish < ?)", from, to);
        } else if (to > from) {
            where.and("start < ? and (finish is null or finish >= ?)", to, from);
        }
        String selection = where.sql() + (cluster == null ? "" : " order by start, job_id");
        return out -> {
            try (SequenceWriter pieces = Codec.writeStream(out)) {
                pieces.write(database.snapshot(sql -> writeAllButLastPiece(sql, selection, where.values(), pieces)));
            }
        };
    }

    private static RunExport writeAllButLastPiece(Sql sql, String selection, Object[] values, SequenceWriter pieces) {
        List<Run> runs = new ArrayList<>();
        sql.stream(
                "select " + RunTable.COLUMNS + " from " + RunTable.NAME + selection,
                RunTable::read,
                run -> {
                    runs.add(run);
                    if (runs.size() == RUNS_A_PIECE) {
                        try {
                            pieces.write(new RunExport(runs, null));
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                        runs.clear();
                    }
                },
                values);
        Map<Integer, Long> numbers = new HashMap<>();
        sql.stream(
                "select kafka_partition, number from usage.published",
                row -> Map.entry(row.getInt(1), row.getLong(2)),
                number -> numbers.put(number.getKey(), number.getValue()));
        return new RunExport(runs, numbers);
    }
}
