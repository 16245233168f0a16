package io.sluice.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Prints how long each page of a running installation takes, from the request for its document until every table and chart shows. It
 * is no test, and runs only when it is named; docs/performance.md says how.
 */
class PagesBenchmark {
    private static final int ROUNDS = 3;

    @Test
    void timeEveryPage() {
        Product sluice =
                new Product(Path.of(System.getProperty("sluice.data")), Integer.getInteger("sluice.port"), Map.of());
        try (Chromium chromium = Chromium.start()) {
            time(sluice, chromium, "--role=admin");
            time(
                    sluice,
                    chromium,
                    "--role=user --slurm-user="
                            + sluice.json("jobs --limit=1").at("/rows/0/user").asText());
        }
    }

    private static void time(Product sluice, Chromium chromium, String rights) {
        Dashboard dashboard = sluice.dashboard(chromium, "benchmark " + rights, "/health");
        try {
            System.out.printf("%n%-40s %8s %8s %8s%n", rights, "first", "median", "slowest");
            dashboard.settle();
            List<String> paths = new ArrayList<>(dashboard.page().locator("nav a").all().stream()
                    .map(PagesBenchmark::target)
                    .toList());
            for (int next = 0; next < paths.size(); next++) {
                String path = paths.get(next);
                double first = load(dashboard, sluice.address() + path);
                double[] later = DoubleStream.generate(() -> load(dashboard, sluice.address() + path))
                        .limit(ROUNDS)
                        .sorted()
                        .toArray();
                System.out.printf("%-40.40s %8.0f %8.0f %8.0f%n", path, first, later[ROUNDS / 2], later[ROUNDS - 1]);
                Stream.of(dashboard
                                .page()
                                .locator("main a[href^='" + path + "/']")
                                .first())
                        .filter(Locator::isVisible)
                        .forEach(item -> paths.add(target(item)));
            }
        } finally {
            dashboard.page().close();
            sluice.run("users", "remove", "benchmark").ok();
        }
    }

    private static double load(Dashboard dashboard, String address) {
        dashboard.page().navigate(address);
        double ms = dashboard.settle();
        assertThat(dashboard.page().locator("[role=alert]").allTextContents())
                .as(address)
                .isEmpty();
        return ms;
    }

    private static String target(Locator link) {
        return link.getAttribute("href");
    }
}
