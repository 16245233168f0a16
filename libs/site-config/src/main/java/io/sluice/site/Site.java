package io.sluice.site;

import io.sluice.contracts.Change;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a site sets. {@link SiteFile} reads it and holds the defaults.
 *
 * @param policy as it is written: each rule reads its own keys
 * @param simulated whether its clusters and people are made up, which pages then say
 */
public record Site(
        ZoneId timezone,
        List<Cluster> clusters,
        @Nullable Price price,
        Fragmentation fragmentation,
        Section policy,
        SharePolicy sharePolicy,
        Telemetry telemetry,
        Notifications notifier,
        @Nullable Outside outside,
        Servers servers,
        boolean simulated) {

    public Optional<Cluster> cluster(String name) {
        return clusters.stream().filter(cluster -> cluster.name().equals(name)).findFirst();
    }

    /** Whether the site's file leaves it open how to reach Slurm, so that this host's commands are asked. */
    public boolean namesNoSource() {
        return clusters.stream().noneMatch(Cluster::isFollowed);
    }

    /** Follows the cluster that this host's commands belong to, unless the file names a source or lists only other clusters. */
    public Site following(String found) {
        if (!namesNoSource()) {
            return this;
        }
        List<Cluster> listed = clusters.isEmpty()
                ? List.of(new Cluster(
                        found, null, null, null, Polling.DEFAULT, null, new TreeMap<>(), Changes.NONE, null))
                : clusters;
        return new Site(
                timezone,
                listed.stream()
                        .map(cluster -> cluster.name().equals(found)
                                ? new Cluster(
                                        found,
                                        null,
                                        Commands.ON_THE_PATH,
                                        null,
                                        cluster.polling(),
                                        cluster.halfLife(),
                                        cluster.rates(),
                                        cluster.changes(),
                                        cluster.exporters())
                                : cluster)
                        .toList(),
                price,
                fragmentation,
                policy,
                sharePolicy,
                telemetry,
                notifier,
                outside,
                servers,
                simulated);
    }

    /**
     * One Slurm cluster, with any of three live sources.
     *
     * @param halfLife of fairshare usage, in place of what Slurm tells; zero means no decay
     * @param rates the rate card, by partition
     */
    public record Cluster(
            String name,
            @Nullable Slurmrestd slurmrestd,
            @Nullable Commands commands,
            @Nullable Jobcomp jobcomp,
            Polling polling,
            @Nullable Duration halfLife,
            SortedMap<String, Rates> rates,
            Changes changes,
            @Nullable Exporters exporters) {
        public boolean isPolled() {
            return slurmrestd != null || commands != null;
        }

        public boolean isFollowed() {
            return isPolled() || jobcomp != null;
        }
    }

    /**
     * What Sluice may change in a cluster, and the sheet that its accounts are kept to.
     *
     * @param approvesCancellations whether they are made with nobody asked
     * @param approvesBudgets likewise for holding and releasing the jobs of accounts
     */
    public record Changes(
            Set<Change.Permission> allowed,
            @Nullable AccountSync sync,
            boolean approvesCancellations,
            boolean approvesBudgets) {
        public static final Changes NONE = new Changes(Set.of(), null, false, false);
    }

    /**
     * A sheet that is compared with a subtree on schedule.
     *
     * @param approves whether its plans are applied with nobody asked, but for removals
     */
    public record AccountSync(URI sheet, String under, Duration every, boolean approves) {}

    /**
     * How accounts get their yearly shares.
     *
     * @param levels by depth under root
     * @param multiplies whether shares are multiplied by one more than the funding score, rather than added to it
     * @param fixedPercents of the shares under root, by account
     */
    public record SharePolicy(
            SortedMap<Integer, Level> levels,
            boolean multiplies,
            SortedMap<String, Integer> fixedPercents,
            List<Investment> investments) {}

    public record Level(int base, BigFraction perChild, BigFraction alpha) {}

    /** Depreciated over so many months. */
    public record Investment(String account, int year, BigFraction amount, int months) {}

    /**
     * The ages at which samples are thinned and dropped, and what their energy emits.
     *
     * @param pue the computing centre's energy over that of its computers
     */
    public record Telemetry(
            Duration inFull, Duration thinned, @Nullable Double gramsCo2PerKwh, double pue) {}

    /** The addresses of dcgm-exporter and node_exporter, in which {node} stands for each node's name. */
    public record Exporters(@Nullable String dcgm, @Nullable String node, Duration every) {}

    /**
     * Where other hosts reach Sluice.
     *
     * @param listen the address on which it takes their connections, at the port
     * @param certificate null, like the key, for one that Sluice makes
     */
    public record Outside(
            URI url,
            String listen,
            int port,
            @Nullable Path certificate,
            @Nullable Path key) {}

    /** The pauses between polls and between reconciliations, and how far back history is read. */
    public record Polling(Duration controller, Duration accounting, Duration reconciliation, Duration history) {
        public static final Polling DEFAULT =
                new Polling(Duration.ofSeconds(10), Duration.ofSeconds(30), Duration.ofDays(1), Duration.ofDays(365));
    }

    public record Slurmrestd(URI url, String user, Token token) {}

    /** Where slurmrestd's token comes from. */
    public sealed interface Token {}

    public record TokenFile(Path path) implements Token {}

    /** A line for the shell, which runs in the folder. */
    public record TokenCommand(String line, Path folder) implements Token {}

    /**
     * Slurm's own commands.
     *
     * @param bin their folder; null for the PATH
     * @param slurmConf null for the one that they find themselves
     */
    public record Commands(@Nullable Path bin, @Nullable Path slurmConf) {
        public static final Commands ON_THE_PATH = new Commands(null, null);
    }

    /** The broker and topics to which slurmctld's jobcomp/kafka writes. */
    public record Jobcomp(Kafka kafka, String topic, String startTopic) {}

    /** Service units an hour for one of each. A GPU whose type is in {@code gpuTypes} costs that, not {@code gpu}. */
    public record Rates(
            BigFraction cpu,
            BigFraction memGib,
            BigFraction node,
            BigFraction gpu,
            SortedMap<String, BigFraction> gpuTypes) {}

    public record Price(BigDecimal perUnit, Currency currency) {}

    /** The smallest job that could use a GPU, where none can be learned, and how long stranding lasts before it raises an alert. */
    public record Fragmentation(int cpusPerGpu, int memoryMibPerGpu, Duration grace) {}

    /** The site's own servers. Sluice starts an embedded one for each that is null. */
    public record Servers(
            @Nullable Kafka kafka,
            @Nullable Postgresql postgresql,
            @Nullable Keycloak keycloak) {}

    public record Kafka(String bootstrapServers, @Nullable Path propertiesFile) {
        /** Those of the file, if there is one. Throws {@link SiteException} if it cannot be read. */
        public Properties clientProperties() {
            Properties properties = new Properties();
            if (propertiesFile != null) {
                try (Reader reader = Files.newBufferedReader(propertiesFile)) {
                    properties.load(reader);
                } catch (IOException e) {
                    throw new SiteException("cannot read Kafka's properties in " + propertiesFile + ": " + e);
                }
            }
            return properties;
        }
    }

    public record Postgresql(URI url, String user, Path passwordFile) {}

    public record Keycloak(URI url, String realm, String adminUser, Path adminPasswordFile) {}
}
