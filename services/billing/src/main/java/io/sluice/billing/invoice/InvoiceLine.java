package io.sluice.billing.invoice;

import io.sluice.contracts.Labels;
import io.sluice.kit.api.Shown;
import io.sluice.pricing.Prices;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A line of an invoice or statement. Its amount is its units times its price, rounded once. That of an adjustment is the change in that figure for all of the month's units.
 *
 * @param kind compute, storage, refund or credit
 * @param adjustment whether it corrects a month that was closed before
 * @param item the partition or file system
 */
public record InvoiceLine(
        int line,
        String kind,
        boolean adjustment,
        String month,
        @Nullable String account,
        @Nullable String cluster,
        @Nullable String item,
        @Nullable String description,
        long runs,
        @Nullable BigDecimal serviceUnits,
        @Nullable BigDecimal price,
        @Nullable BigDecimal amount,
        @Nullable BigDecimal vatPercent) {
    static InvoiceLine of(int line, Entry entry, boolean adjustment, long runs, @Nullable BigDecimal vatPercent) {
        Prices.Item item = entry.key().item();
        Entry.Kind kind = entry.key().kind();
        boolean isOfCluster = kind == Entry.Kind.COMPUTE || kind == Entry.Kind.REFUND;
        return new InvoiceLine(
                line,
                Labels.of(kind),
                adjustment,
                item.month().toString(),
                Shown.text(item.account()),
                isOfCluster ? item.cluster() : null,
                Shown.text(item.partition().substring(item.isStorage() ? Prices.Item.STORAGE.length() : 0)),
                Shown.text(entry.description()),
                runs,
                kind == Entry.Kind.CREDIT ? null : entry.units().rounded(),
                item.price() == null ? null : item.price().perUnit(),
                entry.amount(),
                vatPercent);
    }
}
