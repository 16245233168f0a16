package io.sluice.pricing;

import static io.sluice.contracts.Terms.Field.CLASS;
import static io.sluice.contracts.Terms.Field.COST_CENTRE;
import static io.sluice.contracts.Terms.Field.GRANT;
import static io.sluice.contracts.Terms.Field.PARENT;
import static io.sluice.contracts.Terms.Field.PAYER;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Days;
import io.sluice.contracts.Terms;
import io.sluice.site.AccountClass;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LineageTest {
    private static final Days DAYS = new Days(ZoneOffset.UTC);
    private static final Map<String, String> TODAY =
            Map.of("physics", "root", "biology", "root", "prof", "biology", "project", "prof");

    @Test
    void aMoveChangesNoEarlierDay() {
        Lineage lineage = lineage(List.of(move("prof", "physics", 100)));

        assertThat(lineage.path("iris", "project", 99)).containsExactly("project", "prof", "physics", "root");
        assertThat(lineage.path("iris", "project", 100)).containsExactly("project", "prof", "biology", "root");
        assertThat(lineage.path("aion", "project", 99)).contains("biology");
    }

    @Test
    void aRemovedAccountStaysWhereItLastWas() {
        Lineage lineage = lineage(List.of(move("gone", "physics", 50), move("gone", "biology", 100)));

        assertThat(Stream.of(49, 50, 500)
                        .map(day -> lineage.path("iris", "gone", day).get(1)))
                .containsExactly("physics", "biology", "biology");
    }

    @Test
    void anAdminsParentHoldsUntilSlurmsNextMove() {
        Lineage lineage =
                lineage(List.of(move("prof", "physics", 100)), new Terms.OfAccount("prof", PARENT, 80, "root"));

        assertThat(Stream.of(79, 80, 100)
                        .map(day -> lineage.path("iris", "prof", day).get(1)))
                .containsExactly("physics", "root", "biology");
    }

    @Test
    void parentsInACircleEnd() {
        assertThat(lineage(List.of(), new Terms.OfAccount("biology", PARENT, 0, "project"))
                        .path("iris", "prof", 1))
                .containsExactly("prof", "biology", "project");
    }

    @Test
    void theNearestPayerPaysAndTakesNoCostCentreFromAnother() {
        Lineage lineage = lineage(
                List.of(),
                new Terms.OfAccount("biology", PAYER, 10, "faculty"),
                new Terms.OfAccount("biology", COST_CENTRE, 10, "4711"),
                new Terms.OfAccount("project", GRANT, 10, "G-1"),
                new Terms.OfAccount("prof", PAYER, 20, "acme"),
                new Terms.OfAccount("prof", CLASS, 20, "external"),
                new Terms.OfAccount("project", PAYER, 30, "none"));

        assertThat(Stream.of(9, 10, 20, 30)
                        .map(day -> lineage.billTo("iris", "project", day).orElse(null)))
                .containsExactly(
                        null,
                        new Lineage.BillTo("faculty", "4711", "G-1"),
                        new Lineage.BillTo("acme", "", "G-1"),
                        null);
        assertThat(Stream.of(19, 20).map(day -> lineage.accountClass("iris", "project", day)))
                .containsExactly(AccountClass.INTERNAL, AccountClass.EXTERNAL);
    }

    private static ClusterFact.Move move(String account, String formerParent, int day) {
        return new ClusterFact.Move(account, formerParent, DAYS.startOf(day) + 3600);
    }

    private static Lineage lineage(List<ClusterFact.Move> moves, Terms.OfAccount... set) {
        return new Lineage(
                (cluster, account) -> Optional.ofNullable(TODAY.get(account)),
                List.of(new ClusterFact.Moves("iris", moves)),
                List.of(set),
                DAYS);
    }
}
