package io.sluice.billing.terms;

import io.sluice.kit.db.Sql;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who invoices.
 *
 * @param payment how to pay, such as an IBAN
 * @param invoiceFrom the first day that is invoiced; until it is set, nothing is
 * @param numberPrefix before the year in each number
 */
public record Issuer(
        String name,
        String address,
        String vatNumber,
        @Nullable String payment,
        @Nullable LocalDate invoiceFrom,
        @Nullable String numberPrefix,
        int dueDays) {
    public static Optional<Issuer> read(Sql sql) {
        return sql.list("select body from billing.issuer", row -> Json.read(row.getString(1), Issuer.class)).stream()
                .findFirst();
    }
}
