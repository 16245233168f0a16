package io.sluice.pricing;

import io.sluice.contracts.Run;
import io.sluice.contracts.Terms;
import io.sluice.site.RateCard;
import io.sluice.site.Site;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What runs cost in money, and who pays. For one thread, as its {@link Tariff} is. */
public final class Prices {
    /**
     * What one line of an invoice or statement is for. Money is rounded once for each, and all other amounts are sums of those.
     *
     * @param partition or the file system, after {@link #STORAGE}
     * @param price of a service unit; null if none is set
     * @param billTo null if it is not invoiced
     */
    public record Item(
            YearMonth month,
            String cluster,
            String account,
            String partition,
            Site.@Nullable Price price,
            Lineage.@Nullable BillTo billTo) {
        public static final String STORAGE = "storage:";

        public boolean isStorage() {
            return partition.startsWith(STORAGE);
        }
    }

    /**
     * The active seconds of a run that fall under one item at one rate.
     *
     * @param rate null if they cannot be priced
     */
    public record Piece(
            int firstDay, long seconds, @Nullable Rate rate, Item item) {
        public @Nullable Units units() {
            return rate == null ? null : rate.over(seconds);
        }

        /** Such as "(4 cpu × 1 + 8 GiB × 1/4) an hour × 7200 s = 12 units × 0.03 = 0.36 EUR". */
        public String arithmetic() {
            if (rate == null) {
                return seconds + " s that cannot be priced";
            }
            Site.Price price = item.price();
            return rate.arithmetic(seconds)
                    + (price == null
                            ? ""
                            : " × " + price.perUnit().toPlainString() + " = "
                                    + rate.over(seconds).cost(price) + " " + price.currency());
        }
    }

    private record Spot(String cluster, String account, String partition, int day) {}

    private final Cards cards;
    private final Tariff tariff;
    private final Lineage lineage;
    private final Terms terms;
    private final @Nullable Currency currency;
    private final Map<Spot, Item> items = new HashMap<>();

    public Prices(Cards cards, Tariff tariff, Lineage lineage, Terms terms) {
        this.cards = cards;
        this.tariff = tariff;
        this.lineage = lineage;
        this.terms = terms;
        this.currency = cards.currency();
    }

    public Cards cards() {
        return cards;
    }

    public Tariff tariff() {
        return tariff;
    }

    public Lineage lineage() {
        return lineage;
    }

    public @Nullable Currency currency() {
        return currency;
    }

    /** Zero in the site's currency; null if it has none. */
    public @Nullable BigDecimal noMoney() {
        return currency == null ? null : money(BigDecimal.ZERO);
    }

    /** With the currency's decimals. Throws {@link IllegalArgumentException} if it has more, or there is no currency. */
    public BigDecimal money(BigDecimal amount) {
        if (currency == null) {
            throw new IllegalArgumentException("no price is set, so there is no money; give one in a rate card");
        }
        if (amount.stripTrailingZeros().scale() > currency.getDefaultFractionDigits()) {
            throw new IllegalArgumentException(
                    "an amount of " + currency + " has " + currency.getDefaultFractionDigits() + " decimals at most");
        }
        return amount.setScale(currency.getDefaultFractionDigits(), RoundingMode.UNNECESSARY);
    }

    public Item item(String cluster, String account, String partition, int day) {
        return items.computeIfAbsent(
                new Spot(cluster, account, partition, day),
                spot -> new Item(
                        YearMonth.from(LocalDate.ofEpochDay(day)),
                        cluster,
                        account,
                        partition,
                        price(spot),
                        terms.invoiceFrom() == null || day < terms.invoiceFrom()
                                ? null
                                : lineage.billTo(cluster, account, day).orElse(null)));
    }

    /** The days on which an item can change, besides the first of each month. */
    public NavigableSet<Integer> changeDays() {
        NavigableSet<Integer> days = new TreeSet<>(lineage.moveDays());
        days.addAll(cards.byFirstDay().tailMap(Integer.MIN_VALUE, false).keySet());
        terms.accounts().forEach(set -> days.add(set.from()));
        Optional.ofNullable(terms.invoiceFrom()).ifPresent(days::add);
        return days;
    }

    /** In the order of time. Their seconds add up to the run's active ones. */
    public List<Piece> pieces(Run run) {
        List<Piece> pieces = new ArrayList<>(1);
        tariff.days().split(run, (day, seconds) -> {
            Piece piece = new Piece(
                    day,
                    seconds,
                    tariff.rate(run, day).orElse(null),
                    item(run.cluster(), run.account(), run.partition(), day));
            Piece last = pieces.isEmpty() ? null : pieces.getLast();
            if (last != null
                    && Objects.equals(last.rate(), piece.rate())
                    && last.item().equals(piece.item())) {
                pieces.set(
                        pieces.size() - 1,
                        new Piece(last.firstDay(), last.seconds() + seconds, last.rate(), last.item()));
            } else if (seconds > 0) {
                pieces.add(piece);
            }
        });
        return pieces;
    }

    public boolean dependsOnClass() {
        return cards.byFirstDay().values().stream()
                .flatMap(card -> card.prices().stream())
                .anyMatch(price -> price.accountClass() != null);
    }

    /** Differs where any run's cost could, but for accounts' classes. */
    @Override
    public String toString() {
        StringJoiner all = new StringJoiner(", ").add(tariff.toString());
        RateCard last = null;
        for (Map.Entry<Integer, RateCard> dated : cards.byFirstDay().entrySet()) {
            RateCard card = dated.getValue();
            if (last == null
                    || !Objects.equals(last.price(), card.price())
                    || !last.prices().equals(card.prices())) {
                all.add(dated.getKey() + " " + card.price() + " " + card.prices());
            }
            last = card;
        }
        return all.toString();
    }

    /** A price in a currency that the site has left is none: amounts of two cannot be added. */
    private Site.@Nullable Price price(Spot spot) {
        RateCard card = cards.on(spot.day());
        Site.Price usual = card.price();
        if (usual == null || !usual.currency().equals(currency)) {
            return null;
        }
        BigDecimal perUnit = card.prices().stream()
                .filter(one -> one.matches(
                        lineage.accountClass(spot.cluster(), spot.account(), spot.day()),
                        spot.cluster(),
                        spot.partition()))
                .map(RateCard.OtherPrice::perUnit)
                .findFirst()
                .orElse(usual.perUnit());
        return new Site.Price(Units.shortest(perUnit), usual.currency());
    }
}
