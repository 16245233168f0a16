package io.sluice.site;

import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;

/** Reads the site file's keys for telemetry, and for the address that other hosts reach. */
final class TelemetrySections {
    private static final int HTTPS_PORT = 443;

    private static final Values.Kind<String> OF_EACH_NODE = new Values.Kind<>(
            "an address such as http://{node}:9400/metrics",
            text -> Values.that(
                    text.contains("{node}")
                            && Values.WEB_ADDRESS
                                    .parser()
                                    .apply(text.replace("{node}", "node"))
                                    .isAbsolute(),
                    text));

    private TelemetrySections() {}

    static Site.Telemetry telemetry(Section section) {
        section.only("in-full", "thinned", "grams-co2-per-kwh", "pue");
        Site.Telemetry telemetry = new Site.Telemetry(
                section.get("in-full", Values.INTERVAL, Duration.ofDays(14)),
                section.get("thinned", Values.INTERVAL, Duration.ofDays(400)),
                section.has("grams-co2-per-kwh")
                        ? section.get("grams-co2-per-kwh", Values.DECIMAL).doubleValue()
                        : null,
                section.get("pue", Values.DECIMAL, BigDecimal.ONE).doubleValue());
        if (telemetry.thinned().compareTo(telemetry.inFull()) < 0) {
            throw section.error(
                    "'thinned' is the age at which samples are dropped, so it cannot be less than 'in-full'");
        }
        if (telemetry.pue() < 1) {
            throw section.error("'pue' is at least 1");
        }
        return telemetry;
    }

    static Site.Exporters exporters(Section section) {
        section.only("dcgm", "node", "every");
        if (!section.has("dcgm") && !section.has("node")) {
            throw section.error("'exporters' needs 'dcgm', 'node' or both");
        }
        Duration every = section.get("every", Values.INTERVAL, Duration.ofSeconds(30));
        if (every.toMinutes() > 10) {
            throw section.error("'every' is at most 10m");
        }
        return new Site.Exporters(
                section.has("dcgm") ? section.get("dcgm", OF_EACH_NODE) : null,
                section.has("node") ? section.get("node", OF_EACH_NODE) : null,
                every);
    }

    static Site.Outside outside(Section section) {
        section.only("url", "listen", "port", "certificate", "key");
        if (section.has("certificate") != section.has("key")) {
            throw section.error("'outside' needs both 'certificate' and 'key', or neither");
        }
        URI url = section.get(
                "url",
                new Values.Kind<>(
                        "an address such as https://sluice.example.org:8443",
                        text -> Values.that(
                                text.matches("https://[\\w.-]+(:\\d{1,5})?/?"),
                                Values.WEB_ADDRESS.parser().apply(text))));
        return new Site.Outside(
                url,
                section.get("listen", Values.TEXT, "0.0.0.0"),
                section.get("port", Values.wholeNumber(1, 65_535), url.getPort() < 0 ? HTTPS_PORT : url.getPort()),
                section.optionalPath("certificate"),
                section.optionalPath("key"));
    }
}
