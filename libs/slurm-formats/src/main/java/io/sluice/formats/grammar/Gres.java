package io.sluice.formats.grammar;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Tres;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A node's generic resources, such as {@code gpu:a100:4(S:0-1),shard:8} or {@code gpu:a100:3(IDX:0,2-3)}. */
public final class Gres {
    private static final Pattern DETAIL = Pattern.compile("\\([^()]*\\)");
    private static final Pattern GPU = Pattern.compile("gpu(?::([^:]+))??(?::no_consume)?:(\\d{1,6})");
    private static final Pattern MIG_SLICE = Pattern.compile("\\d+g\\.\\d+gb");

    private Gres() {}

    /** Whole cards by type. */
    public static SortedMap<String, Integer> gpus(String text) {
        SortedMap<String, Integer> byType = new TreeMap<>();
        String plain = DETAIL.matcher(text.replace(":(null)", "")).replaceAll("");
        for (String item : plain.toLowerCase(Locale.ROOT).split(",")) {
            Matcher gpu = GPU.matcher(item.equals("gpu") ? "gpu:1" : item);
            if (gpu.matches()) {
                String type = requireNonNullElse(gpu.group(1), Tres.UNTYPED);
                int count = Integer.parseInt(gpu.group(2));
                if (count > 0 && !MIG_SLICE.matcher(type).find()) {
                    byType.merge(type, count, Integer::sum);
                }
            }
        }
        return byType;
    }
}
