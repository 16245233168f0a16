package io.sluice.fairshare.tree;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.sluice.contracts.Association;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.formats.SlurmFile;
import io.sluice.pricing.Tariff;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FairTreeTest {
    private static final Association ROOT = new Association("root", "", "", "", 1L);

    @ParameterizedTest
    @ValueSource(strings = {"slurm-22.05", "slurm-24.11"})
    void equalsEveryRowOfSshare(String version) throws IOException {
        Path samples = Path.of(System.getProperty("sluice.root"), "tests/samples", version);
        List<Run> runs = new ArrayList<>();
        List<ClusterFact> facts = new ArrayList<>();
        for (String file : List.of(
                "sacct-all.psv", "rest-partitions.json", "rest-slurmdb-qos.json", "rest-slurmdb-associations.json")) {
            try (InputStream in = Files.newInputStream(samples.resolve(file))) {
                SlurmFile.read(in, SlurmFile.Options.parse("lab", "UTC", null, false), runs::add, facts::add);
            }
        }
        Tariff tariff = Tariff.ofSlurm(List.of((ClusterFact.Partitions) facts.get(0)));
        Map<String, BigDecimal> factors = ((ClusterFact.UsageFactors) facts.get(1)).byQos();
        List<FairTree.Used> usage = runs.stream()
                .flatMap(run -> tariff.rate(run).stream()
                        .map(rate -> new FairTree.Used(
                                run.account(),
                                run.user(),
                                run.partition(),
                                rate.perHour()
                                        .multiply(run.wallSeconds())
                                        .bigDecimalValue()
                                        .multiply(factors.get(run.qos())))))
                .toList();

        List<Share> shares = FairTree.shares("lab", ((ClusterFact.Associations) facts.get(2)).associations(), usage);

        assertThat(shares.stream().map(FairTreeTest::asSshare))
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(samples.resolve("sshare.psv")).stream()
                        .skip(1)
                        .map(line -> String.join(
                                "|", List.of(line.strip().split("\\|", -1)).subList(0, 9)))
                        .toList());
    }

    @Test
    void tiedAccountsAreWalkedInTurn() {
        List<Share> shares = FairTree.shares(
                "lab",
                List.of(
                        ROOT,
                        account("a"),
                        account("b"),
                        user("a", "a1", 1),
                        user("a", "a2", 1),
                        user("b", "b1", 1),
                        user("b", "b2", 1)),
                List.of(used("a", "a1", 1), used("a", "a2", 2), used("b", "b1", 1), used("b", "b2", 2)));

        assertThat(shares)
                .filteredOn(share -> share.user() != null)
                .extracting(Share::fairShare)
                .containsExactly(1.0, 0.75, 0.75, 0.25);
    }

    @Test
    void noSharesRankLastAndAGoneUsersUsageStaysWithTheAccount() {
        List<Share> shares = FairTree.shares(
                "lab",
                List.of(ROOT, account("a"), user("a", "none", 0), user("a", "some", 1)),
                List.of(used("a", "some", 5), used("a", "gone", 7)));

        assertThat(shares)
                .extracting(Share::rawUsage, Share::fairShare)
                .containsExactly(tuple(12L, null), tuple(12L, null), tuple(0L, 0.5), tuple(5L, 1.0));
    }

    @Property(seed = "9")
    void amongEqualSharesLessUsageRanksHigher(@ForAll @Size(min = 2, max = 20) List<@IntRange(max = 5) Integer> usage) {
        List<Association> tree = new ArrayList<>(List.of(ROOT));
        List<FairTree.Used> used = new ArrayList<>();
        for (int i = 0; i < usage.size(); i++) {
            tree.add(user("root", "u" + i, 1));
            used.add(used("root", "u" + i, usage.get(i)));
        }

        List<Share> users = FairTree.shares("lab", tree, used).subList(1, tree.size());

        for (Share user : users) {
            long notBetter = users.stream()
                    .filter(other -> other.rawUsage() >= user.rawUsage())
                    .count();
            assertThat(user.fairShare()).isCloseTo((double) notBetter / users.size(), within(1e-6));
        }
    }

    private static String asSshare(Share share) {
        String shares =
                share.rawShares() != null ? share.rawShares().toString() : share.normUsage() == null ? "" : "parent";
        return String.join(
                "|",
                share.account(),
                requireNonNullElse(share.user(), ""),
                shares,
                six(share.normShares()),
                Long.toString(share.rawUsage()),
                six(share.normUsage()),
                six(share.effectiveUsage()),
                six(share.fairShare()),
                six(share.levelFs()));
    }

    private static String six(Double value) {
        return value == null ? "" : value.isInfinite() ? "inf" : String.format(Locale.ROOT, "%.6f", value);
    }

    private static Association account(String name) {
        return new Association(name, "", "", "root", 1L);
    }

    private static Association user(String account, String name, long shares) {
        return new Association(account, name, "", "", shares);
    }

    private static FairTree.Used used(String account, String user, long usage) {
        return new FairTree.Used(account, user, "p", BigDecimal.valueOf(usage));
    }
}
