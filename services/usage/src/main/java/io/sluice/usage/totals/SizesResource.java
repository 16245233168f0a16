package io.sluice.usage.totals;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.quarkus.security.Authenticated;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Report;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Where;
import io.sluice.kit.ledger.Totals;
import io.sluice.site.Site;
import io.sluice.usage.runs.StartedRuns;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/usage/sizes")
@Authenticated
public class SizesResource {
    /** Runs, each with all its time. */
    public record Held(long runs, long cpuSeconds, long gpuSeconds) {
        private static final Held NONE = new Held(0, 0, 0);

        private Held and(Held other) {
            return new Held(runs + other.runs, cpuSeconds + other.cpuSeconds, gpuSeconds + other.gpuSeconds);
        }
    }

    /**
     * One class of size. Each scale has all its classes from the first to the last with a run.
     *
     * @param of cpus, gpus or seconds; the scale of GPUs leaves out runs with none
     * @param below null for the largest
     */
    public record SizeRow(
            String of,
            long from,
            @Nullable Long below,
            @JsonUnwrapped Held held) {}

    /** Its classes begin at these bounds. */
    private record Scale(String name, String column, List<Long> bounds) {
        String classOfRun() {
            return "width_bucket(" + column + "::bigint, '{"
                    + bounds.stream().map(String::valueOf).collect(Collectors.joining(",")) + "}'::bigint[]) - 1";
        }
    }

    private record Cell(List<Integer> classes, Held held) {}

    private static final List<Scale> SCALES = List.of(
            new Scale("cpus", "cpus", List.of(1L, 2L, 5L, 17L, 65L, 257L)),
            new Scale("gpus", "gpus", List.of(1L, 2L, 3L, 5L, 9L, 33L)),
            new Scale("seconds", "active_seconds", List.of(0L, 60L, 600L, 3600L, 6 * 3600L, 24 * 3600L, 72 * 3600L)));

    private final Database database;
    private final Totals totals;
    private final Scopes scopes;
    private final ZoneId zone;

    SizesResource(Kit kit, Totals totals, Scopes scopes, Site site) {
        this.database = kit.service("usage").database();
        this.totals = totals;
        this.scopes = scopes;
        this.zone = site.timezone();
    }

    @GET
    @Operation(summary = "The runs that started in the period, by their CPUs, their GPUs and their length")
    public Report<SizeRow, Held> sizes(@BeanParam Filter filter) {
        Where where = totals.where(scopes.forRuns(), filter);
        List<Cell> cells = database.snapshot(sql -> sql.list(
                "select " + SCALES.stream().map(Scale::classOfRun).collect(Collectors.joining(", "))
                        + ", count(*), sum(active_seconds * cpus), sum(active_seconds * gpus) from "
                        + StartedRuns.table(filter, zone) + where.sql() + " group by 1, 2, 3",
                row -> new Cell(
                        List.of(row.getInt(1), row.getInt(2), row.getInt(3)),
                        new Held(row.getLong(4), row.getLong(5), row.getLong(6))),
                where.values()));
        return new Report<>(
                SCALES.stream().flatMap(scale -> rows(scale, cells)).toList(),
                cells.stream().map(Cell::held).reduce(Held.NONE, Held::and));
    }

    private static Stream<SizeRow> rows(Scale scale, List<Cell> cells) {
        TreeMap<Integer, Held> classes = new TreeMap<>();
        cells.forEach(cell -> classes.merge(cell.classes().get(SCALES.indexOf(scale)), cell.held(), Held::and));
        classes.remove(-1);
        List<Long> bounds = scale.bounds();
        return classes.isEmpty()
                ? Stream.empty()
                : IntStream.rangeClosed(classes.firstKey(), classes.lastKey())
                        .mapToObj(n -> new SizeRow(
                                scale.name(),
                                bounds.get(n),
                                n + 1 < bounds.size() ? bounds.get(n + 1) : null,
                                classes.getOrDefault(n, Held.NONE)));
    }
}
