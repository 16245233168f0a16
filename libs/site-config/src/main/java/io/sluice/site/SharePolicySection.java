package io.sluice.site;

import static io.sluice.site.Values.FRACTION;
import static io.sluice.site.Values.NAME;
import static io.sluice.site.Values.wholeNumber;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.numbers.fraction.BigFraction;

/** Reads the site file's share-policy. */
final class SharePolicySection {
    /** By depth under root, from 1. */
    private static final List<String> LEVELS = List.of("organisation", "unit", "group");

    private SharePolicySection() {}

    static Site.SharePolicy read(Section section) {
        section.only("organisation", "unit", "group", "combine", "fixed-percent", "investments");
        SortedMap<Integer, Site.Level> levels = new TreeMap<>();
        LEVELS.stream()
                .filter(section::has)
                .forEach(name -> levels.put(LEVELS.indexOf(name) + 1, level(section.section(name))));
        SortedMap<String, Integer> fixed =
                section.section("fixed-percent").byName((parts, account) -> parts.get(account, wholeNumber(1, 99)));
        if (fixed.values().stream().mapToInt(Integer::intValue).sum() >= 100) {
            throw section.section("fixed-percent").error("the fixed parts must add up to less than 100");
        }
        SortedMap<String, Integer> byAccount = new TreeMap<>();
        fixed.forEach((account, percent) -> byAccount.put(account.toLowerCase(Locale.ROOT), percent));
        return new Site.SharePolicy(
                levels,
                section.get("combine", Values.oneOf(Map.of("sum", false, "product", true)), false),
                byAccount,
                section.list("investments").stream()
                        .map(SharePolicySection::investment)
                        .toList());
    }

    private static Site.Level level(Section section) {
        section.only("base", "per-child", "alpha");
        return new Site.Level(
                section.get("base", wholeNumber(0, 1_000_000), 1),
                section.get("per-child", FRACTION, BigFraction.ZERO),
                section.get("alpha", FRACTION, BigFraction.ONE));
    }

    private static Site.Investment investment(Section section) {
        section.only("account", "year", "amount", "months");
        return new Site.Investment(
                section.get("account", NAME).toLowerCase(Locale.ROOT),
                section.get("year", wholeNumber(2000, 2199)),
                Values.exact(section.get("amount", Values.DECIMAL)),
                section.get("months", wholeNumber(1, 600), 12));
    }
}
