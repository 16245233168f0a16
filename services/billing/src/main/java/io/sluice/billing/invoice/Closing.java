package io.sluice.billing.invoice;

import io.sluice.contracts.Labels;
import io.sluice.kit.api.Shown;
import io.sluice.kit.db.Sql;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One closing of a month, with the sums of its invoices.
 *
 * @param draft its number, by which a review or issue can make sure that no other has replaced it
 * @param state draft, reviewed, out-of-date or issued
 * @param gaps where the data may be incomplete
 * @param reason why it was issued in spite of them
 * @param unpricedRuns of the month, in any account
 */
public record Closing(
        long draft,
        String period,
        String state,
        long invoices,
        BigDecimal net,
        BigDecimal gross,
        long unpricedRuns,
        List<String> gaps,
        @Nullable String reason,
        String draftedBy,
        @Nullable String reviewedBy,
        @Nullable String issuedBy,
        @Nullable LocalDate issuedOn) {
    enum State {
        DRAFT,
        REVIEWED,
        OUT_OF_DATE,
        ISSUED
    }

    /** The latest first. */
    static List<Closing> all(Sql sql) {
        return sql.list(
                """
            select closing.id, month, state, count(invoice.id), coalesce(sum(net), 0), coalesce(sum(gross), 0), closing.unpriced_runs, gaps, reason, drafted_by, reviewed_by, issued_by, issued_on
            from billing.closing left join billing.invoice on closing.id = closing group by closing.id order by closing.id desc""",
                row -> new Closing(
                        row.getLong(1),
                        row.getString(2),
                        Labels.of(State.valueOf(row.getString(3))),
                        row.getLong(4),
                        row.getBigDecimal(5),
                        row.getBigDecimal(6),
                        row.getLong(7),
                        List.of((String[]) row.getArray(8).getArray()),
                        Shown.text(row.getString(9)),
                        row.getString(10),
                        Shown.text(row.getString(11)),
                        Shown.text(row.getString(12)),
                        row.getObject(13, LocalDate.class)));
    }

    boolean is(State other) {
        return state.equals(Labels.of(other));
    }
}
