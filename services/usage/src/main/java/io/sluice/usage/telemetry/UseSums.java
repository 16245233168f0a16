package io.sluice.usage.telemetry;

import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.kit.ledger.Dimension;
import io.sluice.kit.ledger.Grain;
import io.sluice.kit.ledger.Ledger;
import io.sluice.kit.ledger.Line;
import io.sluice.kit.ledger.Totals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the runs of a table held, and what was measured of that. */
record UseSums(String table) implements Totals.Source {
    private static final String CPU_TIME = "active_seconds::float8 * cpus";
    private static final String GPU_TIME = "active_seconds::float8 * gpus";
    private static final String MEMORY_TIME = "active_seconds::float8 * memory_mib";
    private static final String FAILED = "state in ('FAILED', 'TIMEOUT', 'OUT_OF_MEMORY', 'NODE_FAIL', 'BOOT_FAIL')";
    private static final String HAS_LIMIT = "state = 'COMPLETED' and time_limit_seconds > 0";

    /** Each adds up an expression over the runs that meet a condition. */
    enum Measure {
        RUNS("1", "true"),
        CPU_SECONDS(CPU_TIME, "true"),
        MEASURED_CPU_SECONDS(CPU_TIME, "busy_cpu_millis is not null"),
        BUSY_CPU_SECONDS("busy_cpu_millis::float8 / 1000", "busy_cpu_millis is not null"),
        MIB_SECONDS(MEMORY_TIME, "true"),
        MEASURED_MIB_SECONDS(MEMORY_TIME, "peak_kib is not null"),
        PEAK_MIB_SECONDS("active_seconds::float8 * peak_kib / 1024", "peak_kib is not null and memory_mib > 0"),
        GPU_SECONDS(GPU_TIME, "true"),
        MEASURED_GPU_SECONDS("sampled_gpu_seconds", "true"),
        BUSY_GPU_SECONDS("busy_gpu_millis::float8 / 1000", "true"),
        LIMIT_SECONDS("time_limit_seconds", HAS_LIMIT),
        LIMITED_SECONDS("least(active_seconds, time_limit_seconds)", HAS_LIMIT),
        FAILED_RUNS("1", FAILED),
        FAILED_CPU_SECONDS(CPU_TIME, FAILED),
        FAILED_GPU_SECONDS(GPU_TIME, FAILED),
        GPU_JOULES("gpu_joules", "true"),
        METERED_GPU_SECONDS("sampled_gpu_seconds", "gpu_joules is not null"),
        CPU_JOULES("cpu_joules", "true"),
        METERED_CPU_SECONDS("sampled_seconds::float8 * cpus", "cpu_joules is not null");

        private final String sum;

        Measure(String expression, String condition) {
            this.sum = "sum(" + expression + ") filter (where " + condition + ")";
        }
    }

    @Override
    public Set<Dimension> dimensions() {
        return Dimension.OF_RUNS;
    }

    @Override
    public int measures() {
        return Measure.values().length;
    }

    @Override
    public List<Ledger.Sum> sums(Sql sql, Where where, Grain grain) {
        return sql.list(
                "select " + grain.lineColumns() + ", min(period), "
                        + Stream.of(Measure.values())
                                .map(measure -> measure.sum)
                                .collect(Collectors.joining(", ")) + " from " + table + where.sql() + " group by "
                        + grain.lineColumns() + ", " + grain.periods(),
                row -> {
                    List<BigDecimal> amounts = new ArrayList<>();
                    for (int i = 0; i < measures(); i++) {
                        amounts.add(BigDecimal.valueOf(row.getDouble(8 + i)));
                    }
                    return new Ledger.Sum(Line.read(row), row.getInt(7), Map.of(), amounts);
                },
                where.values());
    }
}
