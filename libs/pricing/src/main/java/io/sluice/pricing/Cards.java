package io.sluice.pricing;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.Terms;
import io.sluice.site.RateCard;
import io.sluice.site.RateCardFile;
import io.sluice.site.Site;
import java.util.Collections;
import java.util.Currency;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rate card of each day: the last with a date that has come or, before the first, that of the site's file. */
public final class Cards {
    private final NavigableMap<Integer, RateCard> byFirstDay = new TreeMap<>();

    public Cards(Site site, Terms terms) {
        int from = Integer.MIN_VALUE;
        for (Terms.Fixed fixed : terms.fixed()) {
            byFirstDay.put(from, RateCardFile.read(fixed.card()));
            from = fixed.until();
        }
        byFirstDay.put(from, RateCard.of(site));
        if (!terms.cards().isEmpty()) {
            byFirstDay.tailMap(terms.cards().firstKey()).clear();
        }
        terms.cards().forEach((day, card) -> byFirstDay.put(day, RateCardFile.read(card)));
    }

    public RateCard on(int day) {
        return requireNonNull(byFirstDay.floorEntry(day)).getValue();
    }

    /** The first is from {@link Integer#MIN_VALUE}. */
    public NavigableMap<Integer, RateCard> byFirstDay() {
        return Collections.unmodifiableNavigableMap(byFirstDay);
    }

    /** That of the latest card with a price. */
    public @Nullable Currency currency() {
        return byFirstDay.descendingMap().values().stream()
                .map(RateCard::price)
                .filter(Objects::nonNull)
                .map(Site.Price::currency)
                .findFirst()
                .orElse(null);
    }
}
