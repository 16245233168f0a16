package io.sluice.formats.node;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One line of Prometheus's text format. Labels are by their names in lower case. */
record Metric(String name, Map<String, String> labels, double value) {
    private static final Pattern LINE =
            Pattern.compile("([\\w:]++)(?:\\s*+\\{(.*)})?\\s++([-+.\\deE]++)(?:\\s++-?\\d++)?\\s*+");
    private static final Pattern LABEL = Pattern.compile("(?<!\\w)(\\w++)=\"((?:[^\"\\\\]++|\\\\.)*+)\"");

    /** Those whose names begin in one of these ways, and whose values are numbers. */
    static List<Metric> read(String text, String... beginnings) {
        List<Metric> metrics = new ArrayList<>();
        text.lines()
                .filter(line -> Stream.of(beginnings).anyMatch(line::startsWith))
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .forEach(line -> {
                    Map<String, String> labels = new HashMap<>();
                    LABEL.matcher(requireNonNullElse(line.group(2), ""))
                            .results()
                            .forEach(label -> labels.put(label.group(1).toLowerCase(Locale.ROOT), label.group(2)));
                    metrics.add(new Metric(line.group(1), labels, Double.parseDouble(line.group(3))));
                });
        return metrics;
    }

    String label(String label) {
        return labels.getOrDefault(label, "");
    }
}
