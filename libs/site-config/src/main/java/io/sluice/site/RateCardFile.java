package io.sluice.site;

import static io.sluice.site.Values.CURRENCY;
import static io.sluice.site.Values.DECIMAL;
import static io.sluice.site.Values.SWITCH;
import static io.sluice.site.Values.TEXT;

import io.sluice.contracts.Labels;
import io.sluice.contracts.StorageReport;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A {@link RateCard} as YAML. Reading throws {@link SiteException} with the line and the cause. */
public final class RateCardFile {
    private static final int MAX_ENTRIES = 1000;
    private static final Path NAME = Path.of("the card");
    private static final RateCard EMPTY = new RateCard(null, List.of(), null, List.of(), List.of());
    private static final Site.Rates FREE =
            new Site.Rates(BigFraction.ZERO, BigFraction.ZERO, BigFraction.ZERO, BigFraction.ZERO, new TreeMap<>());
    private static final Values.Kind<StorageReport.Kind> OWNERS = Values.choice(StorageReport.Kind.values());

    private RateCardFile() {}

    /** One that {@link #write} wrote. */
    public static RateCard read(String whole) {
        return read(new StringReader(whole), EMPTY);
    }

    /** A key that the file lacks stays as it is in the card before. */
    public static RateCard read(InputStream file, RateCard before) {
        return read(new UnicodeReader(file), before);
    }

    private static RateCard read(Reader text, RateCard before) {
        Section root = Section.read(NAME, text)
                .only("currency", "price-per-unit", "prices", "vat-percent", "rates", "storage");
        if (root.isEmpty()) {
            throw root.error("it sets nothing");
        }
        RateCard card = new RateCard(
                price(root, before.price()),
                entries(
                        root,
                        "prices",
                        before.prices(),
                        RateCardFile::otherPrice,
                        (first, next) -> first.matches(next.accountClass(), next.cluster(), next.partition())),
                root.has("vat-percent") ? root.get("vat-percent", Values.PERCENT) : before.vatPercent(),
                entries(
                        root,
                        "rates",
                        before.rates(),
                        RateCardFile::line,
                        (first, next) -> first.matches(next.cluster(), next.partition(), next.qos())),
                entries(
                        root,
                        "storage",
                        before.storage(),
                        RateCardFile::storage,
                        (first, next) -> first.filesystem().equals(next.filesystem())));
        if (card.price() == null && !card.prices().isEmpty()) {
            throw root.error("'prices' needs 'price-per-unit' and 'currency', for all that it does not list");
        }
        return card;
    }

    public static String write(RateCard card) {
        Map<String, Object> root = new LinkedHashMap<>();
        if (card.price() != null) {
            root.put("currency", card.price().currency().getCurrencyCode());
            root.put("price-per-unit", card.price().perUnit());
        }
        root.put(
                "prices",
                card.prices().stream()
                        .map(one -> present(
                                "class",
                                one.accountClass() == null ? "" : Labels.of(one.accountClass()),
                                "cluster",
                                one.cluster(),
                                "partition",
                                one.partition(),
                                "price-per-unit",
                                one.perUnit()))
                        .toList());
        if (card.vatPercent() != null) {
            root.put("vat-percent", card.vatPercent());
        }
        root.put("rates", card.rates().stream().map(RateCardFile::fields).toList());
        root.put(
                "storage",
                card.storage().stream()
                        .map(one -> present(
                                "filesystem",
                                one.filesystem(),
                                "owners",
                                Labels.of(one.owners()),
                                "tib-month",
                                one.unitsPerTibMonth()))
                        .toList());
        return Yamls.write(root);
    }

    private static Site.@Nullable Price price(Section root, Site.@Nullable Price before) {
        if (before == null) {
            return root.has("price-per-unit") || root.has("currency")
                    ? new Site.Price(root.get("price-per-unit", DECIMAL), root.get("currency", CURRENCY))
                    : null;
        }
        return new Site.Price(
                root.get("price-per-unit", DECIMAL, before.perUnit()),
                root.get("currency", CURRENCY, before.currency()));
    }

    private static <T> List<T> entries(
            Section root, String key, List<T> before, Function<Section, T> reader, BiPredicate<T, T> hides) {
        List<T> entries = new ArrayList<>();
        for (Section section : root.list(key)) {
            T entry = reader.apply(section);
            if (entries.size() == MAX_ENTRIES) {
                throw section.error("'" + key + "' is limited to " + MAX_ENTRIES + " entries");
            }
            if (entries.stream().anyMatch(earlier -> hides.test(earlier, entry))) {
                throw section.error("this entry would never count, as an earlier one of '" + key
                        + "' matches all that it does; put the narrower one first");
            }
            entries.add(entry);
        }
        return root.has(key) ? entries : before;
    }

    private static RateCard.OtherPrice otherPrice(Section section) {
        section.only("class", "cluster", "partition", "price-per-unit");
        return new RateCard.OtherPrice(
                section.has("class") ? section.get("class", AccountClass.KIND) : null,
                section.get("cluster", TEXT, ""),
                section.get("partition", TEXT, ""),
                section.get("price-per-unit", DECIMAL));
    }

    private static RateCard.Line line(Section section) {
        boolean free = section.get("free", SWITCH, false);
        if (free) {
            section.only("cluster", "partition", "qos", "free");
        }
        return new RateCard.Line(
                section.get("cluster", TEXT, ""),
                section.get("partition", TEXT, ""),
                section.get("qos", TEXT, ""),
                free ? FREE : SiteFile.rates(section, "cluster", "partition", "qos", "free"));
    }

    private static RateCard.Storage storage(Section section) {
        section.only("filesystem", "owners", "tib-month");
        return new RateCard.Storage(
                section.get("filesystem", TEXT), section.get("owners", OWNERS), section.get("tib-month", DECIMAL));
    }

    private static Map<String, Object> fields(RateCard.Line line) {
        Site.Rates rates = line.rates();
        Map<String, Object> fields =
                present("cluster", line.cluster(), "partition", line.partition(), "qos", line.qos());
        if (rates.equals(FREE)) {
            fields.put("free", true);
            return fields;
        }
        fields.putAll(present(
                "cpu",
                rates.cpu(),
                "mem-gib",
                unlessZero(rates.memGib()),
                "node",
                unlessZero(rates.node()),
                "gpu",
                unlessZero(rates.gpu()),
                "gpu-types",
                rates.gpuTypes().isEmpty() ? "" : rates.gpuTypes()));
        return fields;
    }

    private static Object unlessZero(BigFraction rate) {
        return rate.signum() == 0 ? "" : rate;
    }

    /** Keys and values in turn, but for those whose value is empty text. */
    private static Map<String, Object> present(Object... pairs) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            if (!pairs[i + 1].equals("")) {
                fields.put(pairs[i].toString(), pairs[i + 1]);
            }
        }
        return fields;
    }
}
