package io.sluice.usage.runs;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;
import io.sluice.formats.Drafts;
import io.sluice.formats.RunDraft;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class RunMergeTest {
    @Property(seed = "7")
    void anyOrderAndAnyRepeatsGiveTheSameRun(@ForAll("observations") List<Run> observations, @ForAll Random random) {
        List<Run> mixed = new ArrayList<>(observations);
        mixed.addAll(observations.subList(0, random.nextInt(observations.size())));
        Collections.shuffle(mixed, random);

        assertThat(mixed.stream().reduce(RunMerge::of))
                .isEqualTo(observations.stream().reduce(RunMerge::of));
    }

    @Property(seed = "8")
    void accountingsRecordOfAnEndedRunHasTheLastWord(@ForAll("observations") List<Run> observations) {
        Run record = observation(RunState.TIMEOUT, Run.Source.ACCOUNTING, 1100, "asha", false);

        assertThat(observations.stream()
                        .filter(run -> run.source() == Run.Source.CONTROLLER || run.end() == null)
                        .reduce(record, RunMerge::of))
                .isEqualTo(record);
    }

    @Test
    void aPoorerFileTakesNothingAway() {
        Run full = observation(RunState.COMPLETED, Run.Source.ACCOUNTING, 1100, "asha", false);

        assertThat(RunMerge.of(full, observation(RunState.COMPLETED, Run.Source.ACCOUNTING, 1200, "", false)))
                .isEqualTo(full);
        assertThat(RunMerge.of(full, observation(RunState.COMPLETED, Run.Source.ACCOUNTING, 1200, "asha", true)))
                .isEqualTo(full);
    }

    @Test
    void aFileThatKnowsOfSuspensionsCorrectsOneThatDidNot() {
        Run wall = observation(RunState.COMPLETED, Run.Source.ACCOUNTING, 1100, "asha", false);

        assertThat(RunMerge.of(wall.asSeenAt(1100, 90), wall.asSeenAt(1100, 30)).activeSeconds())
                .isEqualTo(30);
    }

    @Test
    void whileARunGoesOnTheLaterSightWins() {
        Run later = observation(RunState.SUSPENDED, Run.Source.CONTROLLER, 1200, "asha", false);

        assertThat(RunMerge.of(observation(RunState.RUNNING, Run.Source.ACCOUNTING, 1100, "asha", false), later))
                .isEqualTo(later);
    }

    @Provide
    Arbitrary<List<Run>> observations() {
        return Combinators.combine(
                        Arbitraries.of(RunState.class),
                        Arbitraries.of(Run.Source.class),
                        Arbitraries.longs().between(1100, 1103),
                        Arbitraries.of("", "asha", "bruno"),
                        Arbitraries.of(true, false))
                .as(RunMergeTest::observation)
                .list()
                .ofMinSize(1)
                .ofMaxSize(8);
    }

    private static Run observation(RunState state, Run.Source source, long seenAt, String user, boolean estimated) {
        RunDraft run = Drafts.completed("lab", 1, 1000, 1100);
        run.state = state;
        run.source = source;
        run.seenAt = seenAt;
        run.user = user;
        run.elapsed = 100L;
        run.requested = run.allocated;
        run.allocated = estimated ? Tres.NONE : run.allocated;
        return run.toRun();
    }
}
