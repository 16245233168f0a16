package io.sluice.billing.terms;

import io.sluice.kit.db.Sql;
import java.math.BigDecimal;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Who is invoiced.
 *
 * @param vatPercent null for the rate card's
 * @param vatNote such as "Reverse charge"
 * @param dueDays null for the issuer's
 */
public record Payer(
        String id,
        String name,
        String address,
        @Nullable String vatNumber,
        @Nullable BigDecimal vatPercent,
        @Nullable String vatNote,
        @Nullable Integer dueDays) {
    /** By id. */
    public static SortedMap<String, Payer> all(Sql sql) {
        SortedMap<String, Payer> all = new TreeMap<>();
        sql.stream(
                "select body from billing.payer",
                row -> Json.read(row.getString(1), Payer.class),
                payer -> all.put(payer.id(), payer));
        return all;
    }
}
