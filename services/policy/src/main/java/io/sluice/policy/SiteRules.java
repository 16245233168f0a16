package io.sluice.policy;

import io.sluice.contracts.Run;
import io.sluice.contracts.Tres;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.pricing.Tariff;
import io.sluice.pricing.Units;
import io.sluice.rules.Hardware;
import io.sluice.rules.Rulebook;
import io.sluice.rules.Surroundings;
import io.sluice.rules.Waste;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The site's rules, and what they need to know of its clusters. */
@Singleton
public class SiteRules {
    private final Tariffs tariffs;
    private final Clusters clusters;
    private final Rulebook book;

    /**
     * All that verdicts on runs and their prices depend on. For one thread, and one batch or request.
     */
    public record Terms(Rulebook rules, Surroundings surroundings, Tariff tariff) {
        /** What the waste was charged; null if it is nothing, or its price is not known. */
        public @Nullable Units price(Waste waste, @Nullable Run run) {
            if (run == null || waste.equals(Waste.NONE)) {
                return null;
            }
            Tres held = run.allocated();
            BigFraction sum = BigFraction.ZERO;
            for (Part part : List.of(
                    new Part(Tres.CPU, held.cpus(), waste.cpuSeconds()),
                    new Part(Tres.GPU, held.gpus(), waste.gpuSeconds()),
                    new Part(Tres.MEMORY, held.count(Tres.MEMORY), waste.memoryMibSeconds()))) {
                if (part.wastedSeconds() > 0) {
                    BigFraction perHour = tariff.addedBy(run, part.resource()).orElse(null);
                    if (perHour == null || part.held() == 0) {
                        return null;
                    }
                    sum = sum.add(perHour.multiply(part.wastedSeconds()).divide(part.held()));
                }
            }
            return new Units(sum.divide(3600));
        }
    }

    private record Part(String resource, long held, long wastedSeconds) {}

    SiteRules(Site site, Clusters clusters, Tariffs tariffs) {
        this.tariffs = tariffs;
        this.clusters = clusters;
        this.book = Rulebook.read(site.policy());
    }

    public Rulebook book() {
        return book;
    }

    public Terms terms() {
        return terms(book);
    }

    public Terms terms(Rulebook rules) {
        Surroundings surroundings = new Surroundings(new TreeMap<>(), new TreeMap<>());
        for (String cluster : clusters.names()) {
            SortedMap<String, Hardware> hardware = Hardware.of(clusters.nodes(cluster), clusters.partitions(cluster));
            if (!hardware.isEmpty()) {
                surroundings.hardware().put(cluster, hardware);
            }
            rules.accounts()
                    .forEach(top -> surroundings
                            .below()
                            .computeIfAbsent(cluster, name -> new TreeMap<>())
                            .put(top, new TreeSet<>(clusters.tree(cluster).withAllBelow(Set.of(top)))));
        }
        return new Terms(rules, surroundings, tariffs.tariff());
    }
}
