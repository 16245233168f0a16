package io.sluice.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.contracts.Change;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SiteFileTest {
    @TempDir
    Path folder;

    @Test
    void pinsTheDefaults() throws IOException {
        Site site = read("""
                clusters:
                  - name: lab
                    half-life: 0
                    slurmrestd: {url: "http://ctl:6820/", user: slurm, token-file: lab.jwt}
                  - name: old
                    commands: true
                    jobcomp: {bootstrap-servers: "k:9092"}
                """);
        Site.Polling polling = new Site.Polling(
                Duration.ofSeconds(10), Duration.ofSeconds(30), Duration.ofDays(1), Duration.ofDays(365));

        assertThat(site)
                .usingRecursiveComparison()
                .ignoringFields("policy")
                .isEqualTo(new Site(
                        ZoneId.systemDefault(),
                        List.of(
                                new Site.Cluster(
                                        "lab",
                                        new Site.Slurmrestd(
                                                URI.create("http://ctl:6820"),
                                                "slurm",
                                                new Site.TokenFile(folder.resolve("lab.jwt"))),
                                        null,
                                        null,
                                        polling,
                                        Duration.ZERO,
                                        new TreeMap<>(),
                                        Site.Changes.NONE,
                                        null),
                                new Site.Cluster(
                                        "old",
                                        null,
                                        new Site.Commands(null, null),
                                        new Site.Jobcomp(new Site.Kafka("k:9092", null), "old", "old-job-start"),
                                        polling,
                                        null,
                                        new TreeMap<>(),
                                        Site.Changes.NONE,
                                        null)),
                        null,
                        new Site.Fragmentation(1, 1024, Duration.ofMinutes(10)),
                        SiteFile.defaults().policy(),
                        new Site.SharePolicy(new TreeMap<>(), false, new TreeMap<>(), List.of()),
                        new Site.Telemetry(Duration.ofDays(14), Duration.ofDays(400), null, 1),
                        SiteFile.defaults().notifier(),
                        null,
                        new Site.Servers(null, null, null),
                        false));
        assertThat(read("# nothing yet\n"))
                .usingRecursiveComparison()
                .ignoringFields("policy")
                .isEqualTo(SiteFile.defaults());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timezone: UTC                                            | lab
            clusters: [{name: lab, half-life: 1d}, {name: old}]      | lab
            clusters: [{name: old}]                                  | ''
            clusters: [{name: lab}, {name: other, commands: {}}]     | other
            """)
    void followsThisHostsClusterUnlessTheFileSaysOtherwise(String yaml, String followed) throws IOException {
        assertThat(read(yaml).following("lab").clusters().stream()
                        .filter(Site.Cluster::isFollowed)
                        .map(Site.Cluster::name)
                        .collect(Collectors.joining(",")))
                .isEqualTo(followed);
    }

    @Test
    void pinsTheDefaultsOfChanges() throws IOException {
        Site site = read("""
                clusters:
                  - name: a
                    allow-changes: [shares, default-accounts]
                    account-sync: {sheet: groups.csv, under: Faculty}
                share-policy:
                  fixed-percent: {UL: 80}
                  unit: {per-child: 1/2}
                  investments: [{account: Physics, year: 2026, amount: 0.5}]
                """);

        assertThat(site.clusters().get(0).changes())
                .isEqualTo(new Site.Changes(
                        Set.of(Change.Permission.SHARES, Change.Permission.DEFAULT_ACCOUNTS),
                        new Site.AccountSync(
                                folder.resolve("groups.csv").toUri(), "faculty", Duration.ofMinutes(15), false),
                        false,
                        false));
        assertThat(site.sharePolicy())
                .isEqualTo(new Site.SharePolicy(
                        new TreeMap<>(Map.of(2, new Site.Level(1, BigFraction.of(1, 2), BigFraction.ONE))),
                        false,
                        new TreeMap<>(Map.of("ul", 80)),
                        List.of(new Site.Investment("physics", 2026, BigFraction.of(1, 2), 12))));
    }

    @Test
    void pinsTheDefaultsOfExportersAndTheOutsideAddress() throws IOException {
        Site site = read(
                "clusters: [{name: a, exporters: {dcgm: 'http://{node}:9400/metrics'}}]\noutside: {url: 'https://head/'}");

        assertThat(site.clusters().get(0).exporters())
                .isEqualTo(new Site.Exporters("http://{node}:9400/metrics", null, Duration.ofSeconds(30)));
        assertThat(site.outside()).isEqualTo(new Site.Outside(URI.create("https://head"), "0.0.0.0", 443, null, null));
    }

    @Test
    void keepsFractionsExact() throws IOException {
        Site.Rates rates =
                read("\uFEFFclusters:\r\n- name: a\r\n  rates:\r\n    27: {cpu: 0.57, mem-gib: 1 / 1.75}\r\n")
                        .clusters()
                        .get(0)
                        .rates()
                        .get("27");

        assertThat(rates.cpu()).isEqualTo(BigFraction.of(57, 100));
        assertThat(rates.memGib()).isEqualTo(BigFraction.of(4, 7));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            timezone: UTC~timezon: UTC                           | 2: unknown key 'timezon' in the file; the keys are timezone,
            ~timezone: Mars/Olympus                              | 2: 'timezone' must be a time zone
            timezone: UTC~timezone: UTC                          | 2: 'timezone' is set twice
            billing:~  currency: EUR~  price-per-unit: 0,03      | 3: 'price-per-unit' must be a number
            billing:~  price-per-unit: 1                         | 2: 'billing' needs 'currency'
            clusters:~- name: a~  rates:~    p:~      cpu: 1/0   | 5: 'cpu' must be a number or a fraction
            clusters:~- name: a~  rates:~    p:~      cpu: -1    | 5: 'cpu' must be a number or a fraction
            clusters:~- name: a~- name: a                        | 3: the cluster 'a' is listed twice
            clusters:~- name: a~  slurmrestd: {}                 | 2: a cluster with 'slurmrestd' needs 'half-life'
            clusters:~- name: a~  allow-changes: [all]           | 3: each of 'allow-changes' must be
            share-policy:~  fixed-percent: {a: 60, b: 40}        | 2: the fixed parts must add up to less than 100
            outside:~  url: http://head:8443                     | 2: 'url' must be an address such as https://
            clusters:~- name: a~  exporters: {node: http://x}    | 3: 'node' must be an address such as http://{node}
            telemetry:~  thinned: 7d                             | 2: 'thinned' is the age at which
            clusters:~  name: a                                  | 2: 'clusters' must be a list
            fragmentation:~  grace: 10                           | 2: 'grace' must be a duration
            fragmentation: on                                    | 1: 'fragmentation' must hold 'key: value' lines
            policy:~  a: 1~ b: 2                                 | 3: expected <block end>
            """)
    void refusesAMistakeWithItsLine(String text, String message) {
        assertThatThrownBy(() -> read(text.replace('~', '\n')))
                .isInstanceOf(SiteException.class)
                .hasMessageStartingWith(folder.resolve("site.yaml") + ":" + message);
    }

    @Test
    void neverRepeatsAWebhook() {
        assertThatThrownBy(() -> read("notifier:\n  discord-webhook: discord.example/s3cret\n"))
                .hasMessageContaining("must be an address")
                .hasMessageNotContaining("s3cret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"university.yaml", "department.yaml", "laboratory.yaml"})
    void readsTheExamples(String name) {
        assertThat(SiteFile.read(Path.of(System.getProperty("sluice.root"), "examples", name))
                        .clusters())
                .isNotEmpty();
    }

    @Test
    void aSimulatedSiteSaysSo() throws IOException {
        assertThat(read("simulated: true\n").following("found").simulated()).isTrue();
    }

    private Site read(String text) throws IOException {
        return SiteFile.read(Files.writeString(folder.resolve("site.yaml"), text));
    }
}
