package io.sluice.collector.plans;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.sluice.contracts.Change;
import io.sluice.contracts.Change.Kind;
import io.sluice.contracts.Plan;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WishTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # wish       | account | limit | replaced | last plan | change             | note
            HOLD_JOBS    | bio     | ''    |          |           | HOLD_JOBS [] []    | budget 7
            HOLD_JOBS    | bio     | 5     |          |           | HOLD_JOBS [5] []   | budget 7
            HOLD_JOBS    | bio     | 9     | 5        | APPLIED   | HOLD_JOBS [9] []   | budget 7
            HOLD_JOBS    | bio     | 0     | 5        | APPLIED   | ''                 |
            HOLD_JOBS    | bio     | 0     |          |           | ''                 |
            HOLD_JOBS    | bio     |       |          |           | ''                 | has no account bio
            HOLD_JOBS    | root    | ''    |          |           | ''                 | never held
            RELEASE_JOBS | bio     | 0     | 5        | APPLIED   | RELEASE_JOBS [0] [5] | budget 7
            RELEASE_JOBS | bio     | 0     | ''       | FAILED    | RELEASE_JOBS [0] []  | budget 7
            RELEASE_JOBS | bio     | 9     | 5        | APPLIED   | ''                 | nothing is released
            RELEASE_JOBS | bio     | 0     |          | APPLIED   | ''                 | Sluice did not set it
            RELEASE_JOBS | bio     | 0     |          |           | ''                 |
            RELEASE_JOBS | bio     | 5     |          | PENDING   | ''                 | no longer be held
            RELEASE_JOBS | bio     | 5     |          | APPLIED   | ''                 |
            RELEASE_JOBS | bio     |       |          |           | ''                 |
            """)
    void plansOnlyWhatSlurmLacks(
            Kind kind,
            String account,
            String limit,
            String replaced,
            StoredPlan.State last,
            String change,
            String note) {
        Plan plan = wish(kind, account).given(limit, replaced, last == null ? null : hold(last));

        assertThat(plan.changes().stream()
                        .map(one -> one.kind() + " [" + one.from() + "] [" + one.to() + "]")
                        .collect(Collectors.joining()))
                .isEqualTo(change);
        if (note == null) {
            assertThat(plan.notes()).isEmpty();
        } else {
            assertThat(plan.notes()).last().asString().contains(note);
        }
    }

    @Test
    void whoeverHoldsAnAccountThemselvesIsToldOnceToReleaseIt() {
        Wish release = wish(Kind.RELEASE_JOBS, "bio");

        assertThat(wish(Kind.HOLD_JOBS, "bio").unseen(null).changes())
                .containsExactly(Change.of(Kind.HOLD_JOBS, "bio", "", ""));
        assertThat(release.unseen(hold(StoredPlan.State.PENDING)).notes())
                .last()
                .asString()
                .contains("restore");
        assertThat(release.unseen(hold(StoredPlan.State.APPLIED)).notes()).isEmpty();
    }

    @Test
    void noOtherChangeComesInUnderTheStandingRule() {
        assertThatIllegalArgumentException().isThrownBy(() -> wish(Kind.REMOVE_ACCOUNT, "bio"));
    }

    private static StoredPlan hold(StoredPlan.State state) {
        return new StoredPlan(wish(Kind.HOLD_JOBS, "bio").plan(), state, false, "", false, "", 0);
    }

    private static Wish wish(Kind kind, String account) {
        return new Wish(Plan.now(
                "lab",
                Plan.Source.BUDGET,
                account,
                "",
                List.of(Change.of(kind, account, "", "")),
                List.of("budget 7")));
    }
}
