package io.sluice.fragmentation.stranding;

import static io.sluice.fragmentation.Sample.node;
import static io.sluice.fragmentation.Sample.nodes;
import static io.sluice.fragmentation.Sample.running;
import static io.sluice.fragmentation.Sample.using;
import static io.sluice.fragmentation.Sample.waiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Partition;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;
import io.sluice.formats.NodeDraft;
import io.sluice.formats.Read;
import io.sluice.formats.RunDraft;
import io.sluice.fragmentation.Sample;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurveyTest {
    private static final String WHOLE_NODE = "cpu=32,mem=1000M,node=1,gres/gpu=4";

    @ParameterizedTest
    @CsvSource({
        "slurm-22.05/, rest-nodes.json, rest-jobs.json.gz",
        "slurm-22.05/, scontrol-nodes.txt, sacct-X.psv.gz",
        "slurm-22.05/, scontrol-nodes-d.txt, scontrol-jobs-d.txt.gz",
        "slurm-24.11/, rest-nodes.json, rest-jobs.json.gz"
    })
    void atTheLabsPeakOneJobStrandsThreeGpus(String version, String nodes, String jobs) throws IOException {
        Survey survey = new Survey(
                Read.sample(version + nodes).facts(ClusterFact.Node.class),
                Map.of(),
                Read.sample(version + jobs).runs(),
                Sample.NO_JOBS);

        assertThat(survey.nodes())
                .filteredOn(node -> node.gpus().stranded() > 0)
                .extracting(
                        NodeView::name,
                        NodeView::gpus,
                        node -> node.culprits().stream()
                                .map(hold -> hold.run().name())
                                .toList(),
                        survey::jobsBlockedBy)
                .containsExactly(tuple(
                        "small01",
                        new Stranding(4, 1, 0, 3, 0, Stranding.Cause.CPUS),
                        List.of("strands-3-gpus"),
                        jobs.startsWith("sacct") ? 0 : 1));
    }

    @Test
    void onlyJobsOverTheirShareAreBlamed() {
        RunDraft suspended = running(4, "n1", "cpu=32,node=1");
        suspended.state = RunState.SUSPENDED;
        NodeView node = survey(
                        using(bigNode(), 32, 0, "gpu:2"),
                        running(1, "n1", "cpu=8,node=1,gres/gpu=1"),
                        running(2, "n1", "cpu=10,node=1,gres/gpu=1"),
                        running(3, "n[1-2]", "cpu=28,node=2"),
                        suspended)
                .nodes()
                .get(0);

        assertThat(node.culprits()).extracting(hold -> hold.run().jobId()).containsExactly(3L, 2L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cpu=1,node=1,gres/gpu=1 | false | 3
            cpu=1,node=1            | false | 4
            cpu=1,node=1            | true  | 0
            cpu=1,node=1,gres/gpu=2 | true  | 2
            cpu=1,node=1,gres/gpu=4 | false | 0
            ''                      | false | 0
            """)
    void anExclusiveJobShutsInTheGpusThatItNeverAskedFor(String request, boolean wholeNodesOnly, int stranded) {
        RunDraft run = running(1, "n1", WHOLE_NODE);
        run.requested = Tres.parse(request);
        Map<String, Partition> partitions = Map.of(
                "gpu",
                new Partition(
                        "", 1, 32, new Partition.Allotment(0, 0, 0, 0, 0, wholeNodesOnly), Partition.Precedence.NONE));

        assertThat(new Survey(
                                nodes(using(bigNode(), 32, 1000, "gpu:4")),
                                partitions,
                                List.of(run.toRun()),
                                Sample.NO_JOBS)
                        .nodes()
                        .get(0)
                        .gpus())
                .isEqualTo(new Stranding(
                        4, 4 - stranded, 0, stranded, 0, stranded == 0 ? null : Stranding.Cause.EXCLUSIVE));
    }

    @Test
    void aNodeThatOneUserOwnsIsShutToo() {
        NodeDraft owned = using(bigNode(), 2, 1000, "gpu:1");
        owned.owner = "asha(1002)";

        assertThat(survey(owned).nodes().get(0).gpus())
                .isEqualTo(new Stranding(4, 1, 0, 3, 0, Stranding.Cause.EXCLUSIVE));
    }

    @Test
    void theSmallJobIsLearnedFromEnoughJobsOfTheNodesPartitions() {
        JobMix mix = new JobMix(
                Map.of(
                        new Shape("gpu", "", 1, 1, 500), 9L,
                        new Shape("gpu", "", 2, 12, 16_000), 50L,
                        new Shape("gpu", "", 1, 16, 64_000), 41L,
                        new Shape("rare", "", 1, 2, 2000), 19L),
                Sample.FALLBACK);

        assertThat(mix.smallJob(List.of("rare", "gpu", "cpu"))).isEqualTo(new SmallJob(6, 8000, true));
        assertThat(mix.smallJob(List.of("rare"))).isEqualTo(Sample.FALLBACK);
        assertThat(new Survey(nodes(using(bigNode(), 20, 1000, "gpu:1")), Map.of(), List.of(), mix)
                        .nodes()
                        .get(0)
                        .gpus()
                        .stranded())
                .isEqualTo(1);
    }

    @Test
    void idleGpusAreFragmentsForEachShapeThatCannotStart() {
        JobMix mix = new JobMix(
                Map.of(
                        new Shape("gpu", "", 1, 4, 1000), 50L,
                        new Shape("gpu", "", 1, 24, 1000), 20L,
                        new Shape("gpu", "", 1, 4, 99_000), 15L,
                        new Shape("gpu", "", 4, 4, 1000), 10L,
                        new Shape("gpu", "h100", 1, 4, 1000), 5L,
                        new Shape("other", "", 8, 4, 1000), 900L),
                Sample.FALLBACK);
        Survey survey = new Survey(nodes(using(bigNode(), 16, 2000, "gpu:1")), Map.of(), List.of(), mix);

        assertThat(survey.chanceOfFragments(survey.nodes().get(0))).isEqualTo(0.5);
    }

    @Test
    void aJobIsScatteredIfOnlyTheSpreadOfFreeGpusKeepsItWaiting() {
        Survey survey = new Survey(
                nodes(
                        using(node("n1", 32, 100_000, "gpu:a100:4"), 8, 0, "gpu:2"),
                        using(node("n2", 32, 100_000, "gpu:a100:4"), 8, 0, "gpu:2"),
                        using(node("n3", 32, 100_000, "gpu:t4:4"), 8, 0, "gpu:3")),
                Map.of(),
                List.of(
                        waiting(1, "cpu=4,node=1,gres/gpu=4", "Resources"),
                        waiting(2, "cpu=4,node=1,gres/gpu=3,gres/gpu:a100=3", "Priority"),
                        waiting(3, "cpu=4,node=1,gres/gpu=2", "Priority"),
                        waiting(4, "cpu=4,node=1,gres/gpu=2,gres/gpu:t4=2", "Priority"),
                        waiting(5, "cpu=4,node=1,gres/gpu=4", "Dependency"),
                        waiting(6, "cpu=4,node=1,gres/gpu=5", "Resources"),
                        waiting(7, "cpu=4,node=2,gres/gpu=6", "Resources")),
                Sample.NO_JOBS);

        assertThat(survey.scatter())
                .extracting(one -> one.run().jobId(), Survey.Scattered::freeGpus, Survey.Scattered::mostOnANode)
                .containsExactly(tuple(1L, 5, 2), tuple(2L, 4, 2));
    }

    @ParameterizedTest
    @CsvSource({"Resources, 4, 1", "Priority, 4, 1", "None, 4, 0", "Priority, 3, 0"})
    void aJobIsBlockedOnlyIfItHasNoRoomElsewhere(String reason, int usedElsewhere, int blocked) {
        Survey survey = new Survey(
                nodes(
                        using(bigNode(), 32, 0, "gpu:1"),
                        using(node("n2", 32, 100_000, "gpu:a100:4"), 8, 0, "gpu:" + usedElsewhere)),
                Map.of(),
                List.of(waiting(1, "cpu=4,node=1,gres/gpu=1", reason)),
                Sample.NO_JOBS);

        assertThat(survey.jobsBlockedBy(survey.nodes().get(0))).isEqualTo(blocked);
    }

    private static NodeDraft bigNode() {
        return node("n1", 32, 100_000, "gpu:a100:4");
    }

    private static Survey survey(NodeDraft node, RunDraft... runs) {
        return new Survey(
                nodes(node), Map.of(), Stream.of(runs).map(RunDraft::toRun).toList(), Sample.NO_JOBS);
    }
}
