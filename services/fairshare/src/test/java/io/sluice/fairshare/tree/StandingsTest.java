package io.sluice.fairshare.tree;

import static io.sluice.fairshare.Sample.associations;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Association;
import io.sluice.fairshare.Sample;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class StandingsTest {
    @Test
    void tiedAccountsAreWalkedInTurn() {
        assertThat(factors(
                        Algorithm.FAIR_TREE,
                        Map.of("a/a1", 1.0, "a/a2", 2.0, "b/b1", 1.0, "b/b2", 2.0),
                        "root>a",
                        "root>b",
                        "a/a1",
                        "a/a2",
                        "b/b1",
                        "b/b2"))
                .containsExactly(1.0, 0.75, 0.75, 0.25);
    }

    @Test
    void noSharesRankLastAndAGoneUsersUsageStaysWithTheAccount() {
        Standings standings = Sample.standings(
                new Tree(associations("root>a", "a/none=0", "a/some")),
                Algorithm.FAIR_TREE,
                Map.of("a/some", 5.0, "a/gone", 7.0));

        assertThat(IntStream.range(0, 4).mapToObj(member -> standings.usage(member) + " " + standings.factor(member)))
                .containsExactly("12.0 0.0", "12.0 0.0", "0.0 0.5", "5.0 1.0");
    }

    @Test
    void aJobIsChargedToItsPartitionsAssociationIfItHasOne() {
        Tree tree = new Tree(Stream.concat(
                        associations("root>a", "a/u").stream(),
                        Stream.of(new Association("a", "u", "gpu", "", 1L, null, null, "")))
                .toList());

        assertThat(Stream.of("gpu", "batch")
                        .map(partition ->
                                tree.get(tree.chargedFor("a", "u", partition)).partition()))
                .containsExactly("gpu", "");
    }

    @Test
    void classicDrawsAUserTowardsTheAccount() {
        // S = 1/4 and UE = 1/4 + (3/4 - 1/4) / 2 for u1; u3 has the account's 1/2 and 3/4.
        assertThat(factors(
                        Algorithm.CLASSIC,
                        Map.of("a/u1", 1.0, "a/u2", 2.0, "b/u4", 1.0),
                        "root>a",
                        "root>b",
                        "a/u1",
                        "a/u2",
                        "a/u3=parent",
                        "b/u4=0"))
                .containsExactly(0.25, Math.pow(2, -2.5), Math.pow(2, -1.5), 0.0);
    }

    @Test
    void aWeightThatNoDoubleHoldsStillGivesWholeUsage() {
        assertThat(0.57 * 100).isLessThan(57);
        assertThat(Standings.rolledUp(new Tree(associations("root/u")), new double[] {0, 0.57 * 100}))
                .containsOnly(57);
    }

    @Test
    void aDeepTreeAndACircleTrapNoWalk() {
        String[] chain = Stream.concat(
                        Stream.of("root>a0", "x>y", "y>x", "a50000/u"),
                        IntStream.range(0, 50_000).mapToObj(i -> "a" + i + ">a" + (i + 1)))
                .toArray(String[]::new);

        assertThat(factors(Algorithm.FAIR_TREE, Map.of("a50000/u", 1.0), chain)).containsExactly(1.0);
    }

    @Property(seed = "9")
    void amongEqualSharesLessUsageRanksHigher(
            @ForAll @Size(min = 2, max = 20) List<@IntRange(max = 5) Integer> usage, @ForAll Algorithm algorithm) {
        Tree tree = new Tree(associations(IntStream.range(0, usage.size())
                .mapToObj(i -> "root/u" + (10 + i))
                .toArray(String[]::new)));
        int[] ranks = new Standings(
                        tree,
                        DoubleStream.concat(DoubleStream.of(0), usage.stream().mapToDouble(used -> used))
                                .toArray(),
                        algorithm,
                        1)
                .ranks();

        for (int i = 0; i < usage.size(); i++) {
            int own = usage.get(i);
            assertThat(ranks[i + 1])
                    .isEqualTo(1 + usage.stream().filter(other -> other < own).count());
        }
    }

    private static double[] factors(Algorithm algorithm, Map<String, Double> usage, String... entries) {
        Tree tree = new Tree(associations(entries));
        return IntStream.range(0, tree.size())
                .filter(tree::isUser)
                .mapToDouble(Sample.standings(tree, algorithm, usage)::factor)
                .toArray();
    }
}
