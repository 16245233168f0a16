package io.sluice.site;

import io.sluice.contracts.StorageReport;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What runs and storage cost in service units, and a unit in money. Of each list, the first entry that matches counts.
 *
 * @param price of a unit for which none of {@code prices} matches
 * @param vatPercent for payers that have no rate of their own
 */
public record RateCard(
        Site.@Nullable Price price,
        List<OtherPrice> prices,
        @Nullable BigDecimal vatPercent,
        List<Line> rates,
        List<Storage> storage) {

    /** A name that is empty matches any. */
    public record Line(String cluster, String partition, String qos, Site.Rates rates) {
        public boolean matches(String itsCluster, String itsPartition, String itsQos) {
            return fits(cluster, itsCluster)
                    && (partition.isEmpty() || partition.equals(itsPartition))
                    && fits(qos, itsQos);
        }
    }

    /** Another price of a unit. Without a class it is for all. */
    public record OtherPrice(
            @Nullable AccountClass accountClass, String cluster, String partition, BigDecimal perUnit) {
        public boolean matches(@Nullable AccountClass itsClass, String itsCluster, String itsPartition) {
            return (accountClass == null || accountClass == itsClass)
                    && fits(cluster, itsCluster)
                    && (partition.isEmpty() || partition.equals(itsPartition));
        }
    }

    /** One kind of owner is charged, as each byte is listed under a user, a group and a project alike. */
    public record Storage(String filesystem, StorageReport.Kind owners, BigDecimal unitsPerTibMonth) {}

    /** The one of the site's file, which holds until the first that has a date. */
    public static RateCard of(Site site) {
        return new RateCard(
                site.price(),
                List.of(),
                null,
                site.clusters().stream()
                        .flatMap(cluster -> cluster.rates().entrySet().stream()
                                .map(rates -> new Line(cluster.name(), rates.getKey(), "", rates.getValue())))
                        .toList(),
                List.of());
    }

    private static boolean fits(String name, String other) {
        return name.isEmpty() || name.equalsIgnoreCase(other);
    }
}
