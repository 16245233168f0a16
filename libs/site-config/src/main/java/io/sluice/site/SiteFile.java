package io.sluice.site;

import static io.sluice.site.Values.CURRENCY;
import static io.sluice.site.Values.DATABASE_ADDRESS;
import static io.sluice.site.Values.DECIMAL;
import static io.sluice.site.Values.DURATION;
import static io.sluice.site.Values.FRACTION;
import static io.sluice.site.Values.INTERVAL;
import static io.sluice.site.Values.NAME;
import static io.sluice.site.Values.SWITCH;
import static io.sluice.site.Values.TEXT;
import static io.sluice.site.Values.WEB_ADDRESS;
import static io.sluice.site.Values.ZONE;
import static io.sluice.site.Values.wholeNumber;
import static org.apache.commons.numbers.fraction.BigFraction.ZERO;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads the site's YAML file. Every key and default is here, in {@link SharePolicySection} or in {@link TelemetrySections}, and in docs/configuration.md. */
public final class SiteFile {
    private SiteFile() {}

    /** The site that an empty file describes. */
    public static Site defaults() {
        return site(new Section(Path.of(""), "the file", null));
    }

    public static Site read(Path file) {
        try (Reader reader = new UnicodeReader(Files.newInputStream(file))) {
            return site(Section.read(file, reader));
        } catch (NoSuchFileException e) {
            throw new SiteException(file + ": no such file");
        } catch (IOException e) {
            throw new SiteException(file + ": cannot be read (" + e.getMessage() + ")");
        }
    }

    private static Site site(Section root) {
        root.only(
                "timezone",
                "clusters",
                "billing",
                "fragmentation",
                "policy",
                "share-policy",
                "telemetry",
                "notifier",
                "outside",
                "servers",
                "simulated");

        return new Site(
                root.get("timezone", ZONE, ZoneId.systemDefault()),
                clusters(root.list("clusters")),
                root.optional("billing", SiteFile::price),
                fragmentation(root.section("fragmentation")),
                root.section("policy"),
                SharePolicySection.read(root.section("share-policy")),
                TelemetrySections.telemetry(root.section("telemetry")),
                Notifications.read(root.section("notifier")),
                root.optional("outside", TelemetrySections::outside),
                servers(root.section("servers")),
                root.get("simulated", SWITCH, false));
    }

    private static List<Site.Cluster> clusters(List<Section> entries) {
        Map<String, Site.Cluster> clusters = new LinkedHashMap<>();
        for (Section entry : entries) {
            Site.Cluster cluster = cluster(entry);
            if (clusters.put(cluster.name(), cluster) != null) {
                throw entry.error("the cluster '" + cluster.name() + "' is listed twice");
            }
        }
        return List.copyOf(clusters.values());
    }

    private static Site.Cluster cluster(Section section) {
        section.only(
                "name",
                "commands",
                "slurmrestd",
                "jobcomp",
                "poll",
                "accounting-poll",
                "reconcile",
                "history",
                "half-life",
                "rates",
                "allow-changes",
                "approve-cancellations",
                "approve-budgets",
                "account-sync",
                "exporters");
        Site.Commands commands = section.isSwitch("commands")
                ? (section.get("commands", SWITCH) ? Site.Commands.ON_THE_PATH : null)
                : section.optional("commands", SiteFile::commands);
        if (section.has("slurmrestd") && commands == null && !section.has("half-life")) {
            throw section.error("a cluster with 'slurmrestd' needs 'half-life', which slurmrestd does not tell:"
                    + " see 'scontrol show config | grep PriorityDecayHalfLife', and write 7d, or 0 for no decay");
        }
        String name = section.get("name", NAME);
        Site.Polling usual = Site.Polling.DEFAULT;
        return new Site.Cluster(
                name,
                section.optional("slurmrestd", SiteFile::slurmrestd),
                commands,
                section.optional("jobcomp", jobcomp -> jobcomp(jobcomp, name)),
                new Site.Polling(
                        section.get("poll", INTERVAL, usual.controller()),
                        section.get("accounting-poll", INTERVAL, usual.accounting()),
                        section.get("reconcile", INTERVAL, usual.reconciliation()),
                        section.get("history", DURATION, usual.history())),
                section.has("half-life") ? section.get("half-life", DURATION) : null,
                section.section("rates").byName((card, partition) -> rates(card.section(partition))),
                new Site.Changes(
                        Set.copyOf(section.values("allow-changes", Values.PERMISSION)),
                        section.optional("account-sync", SiteFile::accountSync),
                        section.get("approve-cancellations", SWITCH, false),
                        section.get("approve-budgets", SWITCH, false)),
                section.optional("exporters", TelemetrySections::exporters));
    }

    private static Site.AccountSync accountSync(Section section) {
        section.only("sheet", "under", "every", "approve");
        return new Site.AccountSync(
                section.get(
                        "sheet",
                        new Values.Kind<>("a file or a web address", text -> Sheets.address(text, section.folder()))),
                section.get("under", NAME).toLowerCase(Locale.ROOT),
                section.get("every", INTERVAL, Duration.ofMinutes(15)),
                section.get("approve", SWITCH, false));
    }

    private static Site.Commands commands(Section section) {
        section.only("bin", "slurm-conf");
        return new Site.Commands(section.optionalPath("bin"), section.optionalPath("slurm-conf"));
    }

    private static Site.Slurmrestd slurmrestd(Section section) {
        section.only("url", "user", "token-file", "token-command");
        if (section.has("token-file") == section.has("token-command")) {
            throw section.error("'slurmrestd' needs either 'token-file' or 'token-command'");
        }
        return new Site.Slurmrestd(
                section.get("url", WEB_ADDRESS),
                section.get("user", NAME),
                section.has("token-file")
                        ? new Site.TokenFile(section.path("token-file"))
                        : new Site.TokenCommand(section.get("token-command", TEXT), section.folder()));
    }

    private static Site.Jobcomp jobcomp(Section section, String cluster) {
        section.only("bootstrap-servers", "properties-file", "topic", "start-topic");
        return new Site.Jobcomp(
                kafka(section),
                section.get("topic", NAME, cluster),
                section.get("start-topic", NAME, cluster + "-job-start"));
    }

    static Site.Rates rates(Section section, String... otherKeys) {
        section.only(Stream.concat(Stream.of(otherKeys), Stream.of("cpu", "mem-gib", "node", "gpu", "gpu-types"))
                .toArray(String[]::new));
        if (section.has("gpu-types") && !section.has("gpu")) {
            throw section.error("'gpu-types' needs 'gpu', the rate of any other type, which can be 0");
        }
        return new Site.Rates(
                section.get("cpu", FRACTION),
                section.get("mem-gib", FRACTION, ZERO),
                section.get("node", FRACTION, ZERO),
                section.get("gpu", FRACTION, ZERO),
                section.section("gpu-types").byName((types, type) -> types.get(type, FRACTION)));
    }

    private static Site.Price price(Section section) {
        section.only("price-per-unit", "currency");
        return new Site.Price(section.get("price-per-unit", DECIMAL), section.get("currency", CURRENCY));
    }

    private static Site.Fragmentation fragmentation(Section section) {
        section.only("cpus-per-gpu", "memory-mib-per-gpu", "grace");
        return new Site.Fragmentation(
                section.get("cpus-per-gpu", wholeNumber(1, 1024), 1),
                section.get("memory-mib-per-gpu", wholeNumber(1, 1 << 24), 1024),
                section.get("grace", DURATION, Duration.ofMinutes(10)));
    }

    private static Site.Servers servers(Section section) {
        section.only("kafka", "postgresql", "keycloak");
        return new Site.Servers(
                section.optional("kafka", own -> kafka(own.only("bootstrap-servers", "properties-file"))),
                section.optional("postgresql", SiteFile::postgresql),
                section.optional("keycloak", SiteFile::keycloak));
    }

    private static Site.Kafka kafka(Section section) {
        return new Site.Kafka(section.get("bootstrap-servers", TEXT), section.optionalPath("properties-file"));
    }

    private static Site.Postgresql postgresql(Section section) {
        section.only("url", "user", "password-file");
        return new Site.Postgresql(
                section.get("url", DATABASE_ADDRESS), section.get("user", TEXT), section.path("password-file"));
    }

    private static Site.Keycloak keycloak(Section section) {
        section.only("url", "realm", "admin-user", "admin-password-file");
        return new Site.Keycloak(
                section.get("url", WEB_ADDRESS),
                section.get("realm", NAME, "sluice"),
                section.get("admin-user", TEXT),
                section.path("admin-password-file"));
    }
}
