package io.sluice.merge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.contracts.Extras;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;
import io.sluice.formats.Drafts;
import io.sluice.formats.Read;
import io.sluice.formats.RunDraft;
import java.io.IOException;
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

        assertThat(mixed.stream().reduce(RunMergeTest::both))
                .isEqualTo(observations.stream().reduce(RunMergeTest::both));
    }

    @Property(seed = "8")
    void accountingsRecordOfAnEndedRunHasTheLastWord(@ForAll("observations") List<Run> observations) {
        Run record = observation(RunState.TIMEOUT, Run.Source.ACCOUNTING, 1100, "asha", false);

        assertThat(observations.stream()
                        .filter(run -> run.source() != Run.Source.ACCOUNTING || run.end() == null)
                        .reduce(record, RunMergeTest::both))
                .isEqualTo(record);
    }

    @Test
    void aPoorerFileTakesNothingAway() {
        Run full = observation(RunState.COMPLETED, Run.Source.ACCOUNTING, 1100, "asha", false);

        assertThat(both(full, observation(RunState.COMPLETED, Run.Source.ACCOUNTING, 1200, "", false)))
                .isEqualTo(full);
        assertThat(both(full, observation(RunState.COMPLETED, Run.Source.ACCOUNTING, 1200, "asha", true)))
                .isEqualTo(full);
    }

    @Test
    void aFileThatKnowsOfSuspensionsCorrectsOneThatDidNot() {
        Run wall = observation(RunState.COMPLETED, Run.Source.ACCOUNTING, 1100, "asha", false);

        assertThat(both(wall.asSeenAt(1100, 90), wall.asSeenAt(1100, 30)).activeSeconds())
                .isEqualTo(30);
    }

    @Test
    void whileARunGoesOnTheLaterSightWins() {
        Run later = observation(RunState.SUSPENDED, Run.Source.CONTROLLER, 1200, "asha", false);

        assertThat(both(observation(RunState.RUNNING, Run.Source.ACCOUNTING, 1100, "asha", false), later))
                .isEqualTo(later);
    }

    @Test
    void gpusThatOnlyTheControllerSawOutliveSlurmdbdsRecord() {
        Run seen = observation(RunState.RUNNING, Run.Source.CONTROLLER, 1100, "asha", false)
                .with(Extras.of(Tres.parse("gres/gpu=2,gres/gpu:a100=2"), 0, 0));

        Run merged = both(seen, observation(RunState.FAILED, Run.Source.ACCOUNTING, 1100, "asha", false));

        assertThat(merged.state()).isEqualTo(RunState.FAILED);
        assertThat(merged.allocated()).hasToString("cpu=1,gres/gpu=2,gres/gpu:a100=2");
    }

    @Test
    void aRunawayCountsOnlyAsLongAsTheControllerSawIt() {
        Run seen = observation(RunState.RUNNING, Run.Source.CONTROLLER, 1100, "asha", false);
        RunDraft runaway = Drafts.completed("lab", 1, 1000, 1100);
        runaway.state = RunState.RUNNING;
        runaway.timeLimitSeconds = 3600L;
        runaway.elapsed = 9_000_000L;

        assertThat(both(seen, runaway.toRun())).isEqualTo(seen);
    }

    @Test
    void siblingsAndWrappedIdsAreRunsOfTheirOwnAndOnlyOneSiblingCounts() throws IOException {
        String listing = """
                JobIDRaw|Cluster|State|Submit|Start|End|ElapsedRaw|AllocTRES
                67108870|iris|REVOKED|1744012500|1744012800|Unknown|900|cpu=4
                67108870|aion|COMPLETED|1744012500|1744012800|1744012900|100|cpu=4
                67108870|aion|COMPLETED|1760000000|1760000000|1760000010|10|cpu=4
                """;

        assertThat(RunMerge.of(Read.bytes(listing.getBytes(UTF_8), null, "UTC").runs())
                        .values())
                .extracting(Run::cluster, Run::activeSeconds)
                .containsExactly(tuple("iris", 0L), tuple("aion", 100L), tuple("aion", 10L));
        assertThat(RunMerge.of(Read.text(listing).runs()).values())
                .as("under one name")
                .extracting(Run::activeSeconds)
                .containsExactly(100L, 10L);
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

    private static Run both(Run one, Run other) {
        return RunMerge.of(List.of(one, other)).get(one.key());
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
