package io.sluice.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.SlurmShare;
import io.sluice.contracts.Tres;
import io.sluice.formats.grammar.HostList;
import io.sluice.formats.grammar.JobLabels;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The right values of tests/samples/pitfalls, beyond the totals in DryRunTest. */
class PitfallsTest {
    @Test
    void typedGpusAreNotAddedToTheUntypedCount() throws IOException {
        assertThat(runs("01-gpu-typed-and-untyped.txt"))
                .extracting(run -> run.allocated().gpus())
                .containsExactly(2L, 1L, 4L, 3L, 0L);
    }

    @Test
    void requestedMemoryIsTheWholeJobs() throws IOException {
        assertThat(runs("02-reqmem-suffixes.txt"))
                .extracting(run -> run.requested().counts().get(Tres.MEMORY))
                .containsExactly(16_000L, 49_152L, 24_576L, 6144L, null, 1_048_576L);
    }

    @Test
    void surplusFieldsBelongToTheName() throws IOException {
        assertThat(runs("03-delimiter-in-job-name.txt"))
                .extracting(Run::name, Run::state, run -> run.allocated().cpus())
                .contains(
                        tuple("zcat reads.gz | wc -l", RunState.COMPLETED, 4L),
                        tuple("fit||retry|", RunState.FAILED, 8L));
    }

    @Test
    void aJobCancelledWhileItWaitedNeverStarted() throws IOException {
        assertThat(runs("04-never-started.txt"))
                .filteredOn(run -> run.start() != null)
                .extracting(Run::job, run -> run.start() - run.submit())
                .containsExactly(tuple("4403", 300L), tuple("4404", 300L));
    }

    @Test
    void eachRequeueIsARun() throws IOException {
        assertThat(runs("05-requeued-runs.txt"))
                .hasSize(3)
                .last()
                .extracting(Run::state)
                .isEqualTo(RunState.COMPLETED);
    }

    @Test
    void oneLineStandsForAllWaitingTasks() throws IOException {
        assertThat(runs("06-array-ranges.txt"))
                .extracting(run -> JobLabels.tasks(run.job()))
                .containsExactly(1L, 1L, 38L, 5L, 5L);
    }

    @Test
    void rangesOfHostsArePaddedToTheirLowerBound() throws IOException {
        assertThat(runs("07-hostlist-padding.txt"))
                .extracting(run -> String.join(" ", HostList.expand(run.nodes())))
                .containsExactly(
                        "r07-08 r07-09 r07-10 r07-11",
                        "crag8 crag9 crag10 crag11",
                        "fell098 fell099 fell100 fell101 fell107",
                        "solo r07-01 r07-03 gpu2x9",
                        "tor1 tor01");
    }

    @Test
    void infinityHasThreeSpellings() throws IOException {
        double infinite = Double.POSITIVE_INFINITY;

        assertThat(Read.sample("pitfalls/08-json-infinite.txt")
                        .facts(ClusterFact.Shares.class)
                        .get(0)
                        .rows())
                .extracting(
                        share -> share.user().isEmpty() ? share.account() : share.user(),
                        SlurmShare::levelFs,
                        SlurmShare::normShares)
                .containsExactly(
                        tuple("geolab", 0.75, 0.75),
                        tuple("info-inf", infinite, 0.25),
                        tuple("pipit", infinite, null),
                        tuple("stoat", infinite, 0.5));
    }

    private static List<Run> runs(String file) throws IOException {
        return Read.sample("pitfalls/" + file).runs();
    }
}
