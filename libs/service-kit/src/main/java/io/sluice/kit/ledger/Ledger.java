package io.sluice.kit.ledger;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Exact totals by {@link Line} and period, in a service's table {@code ledger (period, line, measures...)}. A line is
 * stored as a small id, which keeps the rows narrow: an import writes about one for every two runs.
 */
public final class Ledger implements Totals.Source {
    /** The sums of one line, in the order of the measures, over the periods from {@code period} on that were merged, and for one value of any other dimensions. */
    public record Sum(Line line, int period, Map<Dimension, String> others, List<BigDecimal> amounts) {
        /** With the amounts of both. */
        public Sum plus(Sum other) {
            return new Sum(
                    line,
                    period,
                    others,
                    IntStream.range(0, amounts.size())
                            .mapToObj(i -> amounts.get(i).add(other.amounts.get(i)))
                            .toList());
        }
    }

    private final List<String> measures;
    private final String table;
    private final String lines;
    private final String upsert;
    private final LineIds ids;

    /** The measures are column names; elsewhere a measure is known by its place in this list. */
    public Ledger(Database database, List<String> measures) {
        this.ids = new LineIds(database);
        this.measures = measures;
        this.table = database.schema() + ".ledger";
        this.lines = ids.table();
        this.upsert = "insert into " + table + " as old (period, line, " + eachMeasure("%s") + ")"
                + " select * from unnest(?::integer[], ?::integer[], " + eachMeasure("?::text::numeric[]") + ")"
                + " on conflict (period, line) do update set " + eachMeasure("%1$s = old.%1$s + excluded.%1$s");
    }

    /** Posts the changes, given what one run contributes. */
    public void post(Sql sql, List<RunChanges.Change> changes, BiConsumer<Run, Entries> contribution) {
        Map<Entries.Place, BigDecimal[]> sums =
                Entries.of(measures.size(), changes, contribution).sums();
        if (sums.isEmpty()) {
            return;
        }
        ids.learn(sums.keySet().stream().map(Entries.Place::line));
        List<Object> columns = new ArrayList<>();
        columns.add(sums.keySet().stream().mapToInt(Entries.Place::period).toArray());
        columns.add(
                sums.keySet().stream().mapToInt(place -> ids.id(place.line())).toArray());
        for (int measure = 0; measure < measures.size(); measure++) {
            StringJoiner array = new StringJoiner(",", "{", "}");
            for (BigDecimal[] amounts : sums.values()) {
                array.add(amounts[measure].toString());
            }
            columns.add(array.toString());
        }
        sql.execute(upsert, columns.toArray());
    }

    public void clear(Sql sql) {
        sql.execute("delete from " + table);
    }

    /** What the changes would post, by day. */
    public static List<Sum> sums(int measures, List<RunChanges.Change> changes, BiConsumer<Run, Entries> contribution) {
        return Entries.of(measures, changes, contribution).sums().entrySet().stream()
                .map(sum -> new Sum(sum.getKey().line(), sum.getKey().period(), Map.of(), List.of(sum.getValue())))
                .toList();
    }

    /** Those that are not zero. Adding up by the line's id first is quicker than by its texts. */
    @Override
    public List<Sum> sums(Sql sql, Where where, Grain grain) {
        String measured = "min(period) as period, " + eachMeasure("sum(%1$s) %1$s");
        List<Sum> sums = sql.list(
                "select " + grain.lineColumns() + ", " + measured + " from (select line, " + measured + " from " + table
                        + " join " + lines + " on id = line" + where.sql() + " group by line, " + grain.periods()
                        + ") sums join " + lines + " on id = line group by " + grain.lineColumns() + ", "
                        + grain.periods(),
                this::readSum,
                where.values());
        sums.removeIf(sum -> sum.amounts().stream().allMatch(amount -> amount.signum() == 0));
        return sums;
    }

    @Override
    public Set<Dimension> dimensions() {
        return Dimension.OF_RUNS;
    }

    @Override
    public int measures() {
        return measures.size();
    }

    private Sum readSum(ResultSet row) throws SQLException {
        List<BigDecimal> amounts = new ArrayList<>(measures.size());
        for (int i = 0; i < measures.size(); i++) {
            amounts.add(row.getBigDecimal(8 + i));
        }
        return new Sum(Line.read(row), row.getInt(7), Map.of(), amounts);
    }

    private String eachMeasure(String format) {
        return measures.stream().map(format::formatted).collect(Collectors.joining(", "));
    }
}
