package io.sluice.reports.metrics;

import com.fasterxml.jackson.databind.JsonNode;
import io.prometheus.client.Gauge;
import io.prometheus.client.exporter.common.TextFormat;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;

/** The values of one scrape. A series exists only once it has been given a value. */
final class Gauges {
    private final Map<Metric, Gauge> gauges = new EnumMap<>(Metric.class);

    void add(Metric metric, double amount, String... labels) {
        series(metric, labels).inc(amount);
    }

    /** Null is no amount. */
    void addKnown(Metric metric, JsonNode amount, String... labels) {
        if (amount.isNumber()) {
            add(metric, amount.asDouble(), labels);
        }
    }

    /** As a ratio. Null is no amount. */
    void addPercent(Metric metric, JsonNode percent, String... labels) {
        if (percent.isNumber()) {
            add(metric, percent.decimalValue().movePointLeft(2).doubleValue(), labels);
        }
    }

    void raiseTo(Metric metric, double least, String... labels) {
        Gauge.Child series = series(metric, labels);
        series.set(Math.max(series.get(), least));
    }

    /** In Prometheus's text format. */
    String text() throws IOException {
        StringWriter text = new StringWriter();
        TextFormat.write004(
                text,
                Collections.enumeration(gauges.values().stream()
                        .flatMap(gauge -> gauge.collect().stream())
                        .toList()));
        return text.toString();
    }

    private Gauge.Child series(Metric metric, String... labels) {
        return gauges.computeIfAbsent(metric, Metric::newGauge).labels(labels);
    }
}
