package io.sluice.fragmentation.replay;

import static io.sluice.fragmentation.Sample.node;
import static io.sluice.fragmentation.Sample.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.formats.NodeDraft;
import io.sluice.fragmentation.Sample;
import io.sluice.fragmentation.stranding.Shape;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ReplayTest {
    private static final Fleet ONE_NODE = fleet(node("n1", 8, 64_000, "gpu:4"));

    @Test
    void aJobWaitsBesideTheGpusThatAnotherStrands() {
        assertThat(replay(ONE_NODE, Remedies.NONE, job(0, 100, 1, 8, 1), job(10, 50, 1, 2, 1)))
                .isEqualTo(new Outcome(4000, 150, 300, 300, 45, 90, 0));
    }

    @Test
    void aLargeJobIsNotStarvedButAShortOneBackfills() {
        Outcome outcome = replay(
                ONE_NODE,
                Remedies.NONE,
                job(0, 100, 1, 1, 1),
                job(0, 10, 3, 3, 1),
                job(1, 50, 4, 4, 1),
                job(20, 500, 1, 1, 1),
                job(20, 80, 1, 1, 1));

        assertThat(outcome.meanWaitSeconds()).isEqualTo((99 + 130) / 5.0);
    }

    @Test
    void theRuleSendsAJobWhereItFitsWellAndNeverLeavesItNoNode() {
        Fleet fleet = fleet(node("big", 32, 64_000, "gpu:4"), node("small", 8, 64_000, "gpu:4"));
        Job[] jobs = {job(0, 100, 1, 8, 1), job(100, 100, 1, 30, 1), job(200, 100, 1, 6, 2)};

        assertThat(replay(fleet, Remedies.NONE, jobs).strandedGpuSeconds()).isEqualTo(300 + 100 + 100);
        assertThat(replay(fleet, Remedies.NONE.withCpuTolerance(120), jobs))
                .extracting(Outcome::strandedGpuSeconds, Outcome::usedGpuSeconds, Outcome::unable)
                .containsExactly(200L, 400L, 0);
    }

    @Test
    void aNodeThatIsDownCountsOnlyIfItRanJobs() {
        NodeDraft down = node("n2", 8, 64_000, "gpu:4");
        down.states = "DOWN";
        Fleet fleet = fleet(node("n1", 8, 64_000, "gpu:4"), down);
        Job job = job(0, 100, 4, 4, 1);
        Job ranThere = new Job(job.demand(), 0, 0, 100, 100, List.of(1), 0);

        assertThat(replay(fleet, Remedies.NONE, job, job)).isEqualTo(replay(ONE_NODE, Remedies.NONE, job, job));
        assertThat(replay(fleet.countingOnNodesOf(List.of(ranThere)), Remedies.NONE, job, job)
                        .meanWaitSeconds())
                .isZero();
    }

    @Property(seed = "8")
    void everyJobRunsOnceUnderAnyRemedy(
            @ForAll long seed,
            @ForAll Placement placement,
            @ForAll Weighting weighting,
            @ForAll @IntRange(max = 3) int tolerance) {
        Fleet fleet = fleet(
                node("a1", 32, 64_000, "gpu:a:2,gpu:b:2"),
                node("a2", 32, 64_000, "gpu:a:4"),
                node("b1", 16, 64_000, "gpu:b:8"),
                node("c1", 32, 64_000, ""));
        SplittableRandom random = new SplittableRandom(seed);
        List<Job> jobs = IntStream.range(0, 300)
                .mapToObj(i -> job(
                        i / 10, random.nextInt(1, 30), random.nextInt(5), random.nextInt(1, 17), random.nextInt(1, 4)))
                .toList();

        Outcome outcome = Replay.of(
                fleet,
                Sample.FALLBACK,
                placement,
                Remedies.NONE.withCpuTolerance(100 * tolerance).with(weighting),
                new Period(0, 10_000, jobs));

        assertThat(outcome.usedGpuSeconds())
                .isEqualTo(jobs.stream()
                        .mapToLong(job -> job.seconds()
                                * job.demand().nodes()
                                * job.demand().shape().gpus())
                        .sum());
        assertThat(outcome.lostGpuSeconds())
                .isBetween(outcome.strandedGpuSeconds(), outcome.gpuSeconds() - outcome.usedGpuSeconds());
    }

    private static Fleet fleet(NodeDraft... nodes) {
        return new Fleet(nodes(nodes), Map.of());
    }

    private static Job job(long arrival, long seconds, int gpus, long cpus, int nodes) {
        return new Job(
                Sample.demand(new Shape("gpu", "", gpus, cpus, 1000), nodes),
                arrival,
                arrival,
                seconds,
                seconds,
                List.of(),
                0);
    }

    private static Outcome replay(Fleet fleet, Remedies remedies, Job... jobs) {
        return Replay.of(
                fleet, Sample.FALLBACK, Placement.FEWEST_FREE_CPUS, remedies, new Period(0, 1000, List.of(jobs)));
    }
}
