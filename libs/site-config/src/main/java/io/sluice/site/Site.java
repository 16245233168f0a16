package io.sluice.site;

import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Everything that a site sets. {@link SiteFile} reads it and holds the defaults. */
public record Site(
        ZoneId timezone,
        List<Cluster> clusters,
        @Nullable Price price,
        Fragmentation fragmentation,
        LongTimeLimit longTimeLimit,
        @Nullable URI discordWebhook,
        Servers servers) {

    /** Slurm's default for PriorityDecayHalfLife. */
    public static final Duration DEFAULT_HALF_LIFE = Duration.ofDays(7);

    public Optional<Cluster> cluster(String name) {
        return clusters.stream().filter(cluster -> cluster.name().equals(name)).findFirst();
    }

    /**
     * One Slurm cluster.
     *
     * @param halfLife of fairshare usage; zero means no decay
     * @param rates the rate card, by partition
     */
    public record Cluster(
            String name, @Nullable Slurmrestd slurmrestd, Duration halfLife, SortedMap<String, Rates> rates) {}

    public record Slurmrestd(
            URI url, String user, Path tokenFile, Duration poll, Duration accountingPoll, Duration history) {}

    /** Service units an hour for one of each. A GPU whose type is in {@code gpuTypes} costs that, not {@code gpu}. */
    public record Rates(
            BigFraction cpu,
            BigFraction memGib,
            BigFraction node,
            BigFraction gpu,
            SortedMap<String, BigFraction> gpuTypes) {}

    public record Price(BigDecimal perUnit, Currency currency) {}

    /** The smallest job that could use a GPU, and how long stranding lasts before it raises an alert. */
    public record Fragmentation(int cpusPerGpu, int memoryMibPerGpu, Duration grace) {}

    public record LongTimeLimit(boolean enabled, int usedBelowPercent, Duration unusedAtLeast) {}

    /** The site's own servers. Sluice starts an embedded one for each that is null. */
    public record Servers(
            @Nullable Kafka kafka,
            @Nullable Postgresql postgresql,
            @Nullable Keycloak keycloak) {}

    public record Kafka(String bootstrapServers, @Nullable Path propertiesFile) {}

    public record Postgresql(URI url, String user, Path passwordFile) {}

    public record Keycloak(URI url, String realm, String adminUser, Path adminPasswordFile) {}
}
