package io.sluice.billing.invoice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.billing.charges.Pricing;
import io.sluice.pricing.Lineage;
import io.sluice.pricing.Prices;
import io.sluice.pricing.Units;
import io.sluice.site.Site;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is owed for one item or credit, what was invoiced for it, or the difference: a line.
 *
 * @param amount null where no price is set
 */
record Entry(Key key, Units units, @Nullable BigDecimal amount, String description, RunParts parts) {
    enum Kind {
        COMPUTE,
        STORAGE,
        REFUND,
        CREDIT
    }

    /** @param credit its id; zero for a charge */
    record Key(Prices.Item item, long credit) {
        static final Comparator<Key> IN_ORDER = Comparator.comparing((Key key) -> key.credit() != 0)
                .thenComparing(key -> key.item().month())
                .thenComparing(key -> key.item().account())
                .thenComparing(key -> key.item().isStorage())
                .thenComparing(key -> key.item().cluster())
                .thenComparing(key -> key.item().partition())
                .thenComparing(key -> Optional.ofNullable(key.item().price())
                        .map(Site.Price::perUnit)
                        .orElse(BigDecimal.ZERO))
                .thenComparingLong(Key::credit);

        Kind kind() {
            if (credit == 0) {
                return item.isStorage() ? Kind.STORAGE : Kind.COMPUTE;
            }
            return item.partition().isEmpty() && item.price() == null ? Kind.CREDIT : Kind.REFUND;
        }
    }

    static Entry charge(Prices.Item item, Units units, RunParts parts) {
        return new Entry(new Key(item, 0), units, units.cost(item.price()), "", parts);
    }

    /** The ledger's items, without their runs, and the chosen parts of credits. */
    static Stream<Entry> of(
            Map<Prices.Item, Pricing.Amount> items, List<Credit> credits, Prices prices, Credit.Within within) {
        return Stream.concat(
                items.entrySet().stream()
                        .map(item -> charge(item.getKey(), item.getValue().units(), new RunParts())),
                credits.stream().flatMap(credit -> credit.entries(prices, within).stream()));
    }

    /** The same, of nothing. */
    Entry none() {
        return new Entry(key, Units.ZERO, BigDecimal.ZERO, description, new RunParts());
    }

    Entry with(RunParts other) {
        return new Entry(key, units, amount, description, other);
    }

    /** Of two lines, but for their runs. */
    Entry plus(Entry other) {
        return new Entry(key, units.plus(other.units), money().add(other.money()), description, parts);
    }

    Entry minus(Entry other) {
        return new Entry(
                key, units.minus(other.units), money().subtract(other.money()), description, parts.minus(other.parts));
    }

    /** Of one that is invoiced. */
    Lineage.BillTo billTo() {
        return requireNonNull(key.item().billTo());
    }

    boolean isNothing() {
        return units.isZero() && money().signum() == 0 && parts.isEmpty();
    }

    /** Throws {@link IllegalArgumentException} if there are units and no price. */
    BigDecimal money() {
        if (amount == null && !units.isZero()) {
            throw new IllegalArgumentException(
                    "no price is set for " + key.item().account() + " in "
                            + key.item().month() + ", which has a payer; add a rate card with one");
        }
        return requireNonNullElse(amount, BigDecimal.ZERO);
    }
}
