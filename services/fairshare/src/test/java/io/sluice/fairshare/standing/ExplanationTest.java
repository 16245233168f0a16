package io.sluice.fairshare.standing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.fairshare.Sample;
import io.sluice.fairshare.tree.Algorithm;
import io.sluice.fairshare.tree.Standings;
import io.sluice.fairshare.tree.Tree;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplanationTest {
    private static final Tree TREE = new Tree(Sample.associations(
            "root>heavy",
            "root>light",
            "heavy>course=parent",
            "course/ana",
            "heavy/ben",
            "light/cat",
            "light/dan",
            "light/eve"));
    private static final Map<String, Double> USAGE = Map.of("course/ana", 10.0, "heavy/ben", 70.0, "light/cat", 20.0);

    @ParameterizedTest
    @CsvSource({
        "FAIR_TREE, course, ana, root, 4",
        "FAIR_TREE, light, cat, light, 3",
        "FAIR_TREE, light, dan, , 1",
        "CLASSIC, heavy, ben, heavy, 5"
    })
    void theLevelWhereItLosesMostDecides(Algorithm algorithm, String account, String user, String level, int rank) {
        Explanation why = Explanation.of(
                "c", Sample.standings(TREE, algorithm, USAGE), TREE.place(account, user, ""), member -> true);

        assertThat(why.decidedUnder()).isEqualTo(level);
        assertThat(why.rank())
                .isEqualTo(rank)
                .isEqualTo(1
                        + why.levels().stream()
                                .mapToInt(Explanation.Level::usersAhead)
                                .sum());
    }

    @Test
    void itNamesWhoUsedWhatAsFarAsTheCallerSees() {
        Standings standings = Sample.standings(TREE, Algorithm.FAIR_TREE, USAGE);
        int ana = TREE.place("course", "ana", "");
        Explanation open = Explanation.of("c", standings, ana, member -> true);
        Explanation hidden = Explanation.of("c", standings, ana, member -> member == ana);

        assertThat(open.summary())
                .endsWith(
                        "under root, where heavy has 50.0 % of the shares and 80.0 % of the usage; that puts 3 ahead.");
        assertThat(open.rivals())
                .extracting(Explanation.Rival::name, Explanation.Rival::rawUsage)
                .containsExactly(tuple("heavy", 80L), tuple("light", 20L));
        assertThat(hidden.toString()).doesNotContain("light", "80", "0.8");
    }
}
