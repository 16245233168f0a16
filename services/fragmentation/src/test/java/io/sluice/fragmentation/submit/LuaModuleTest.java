package io.sluice.fragmentation.submit;

import static io.sluice.fragmentation.Sample.node;
import static io.sluice.fragmentation.Sample.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Partition;
import io.sluice.formats.NodeDraft;
import io.sluice.formats.grammar.HostList;
import io.sluice.fragmentation.Sample;
import io.sluice.fragmentation.replay.Demand;
import io.sluice.fragmentation.replay.Exclusion;
import io.sluice.fragmentation.replay.Fleet;
import io.sluice.fragmentation.replay.Remedies;
import io.sluice.fragmentation.stranding.Hardware;
import io.sluice.fragmentation.stranding.Shape;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LuaModuleTest {
    private static final String LAB =
            "{ gpu = { nodes = 'mix01,quad01,rtx[01-02],small01', def_mem_per_cpu = 2900, flag_default = 1 }, batch = { nodes = 'cpu[01-03]' } }";
    private static final Remedies PLAIN_RULE = Remedies.NONE.withCpuTolerance(120);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            cpus_per_task = 8, tres_per_node = 'gpu:1'                                | small01
            cpus_per_task = 8, tres_per_node = 'gres:gpu'                             | small01
            cpus_per_task = 8, tres_per_node = 'gres/gpu:1', tres_per_task = 'cpu=8'  | small01
            cpus_per_task = 8, tres_per_node = 'gres/gpu:4'                           | ""
            cpus_per_task = 16, tres_per_job = 'gres:gpu:1'                           | mix01
            cpus_per_task = 32, tres_per_job = 'gres/gpu:1'                           | mix01
            cpus_per_tres = 'gres/gpu:4', tres_per_job = 'gres/gpu:2'                 | small01
            cpus_per_task = 4, num_tasks = 2, tres_per_task = 'cpu=4,gres/gpu=1'      | small01
            cpus_per_task = 2, num_tasks = 2, tres_per_task = 'gres:gpu:1'            | ""
            cpus_per_task = 4, tres_per_job = 'gpu:2', tres_per_task = 'gpu:1'        | small01
            ntasks_per_node = 8, min_nodes = 2, tres_per_node = 'gres:gpu:1'          | small01
            cpus_per_task = 8, tres_per_node = 'gres/gpu:1', routed = 'batch'         | ""
            cpus_per_task = 8                                                         | ""
            """)
    void excludesIllFittingNodesInEverySpelling(String job, String excluded) throws IOException {
        assertThat(lab(PLAIN_RULE, Sample.NO_REQUIREMENTS).submit(job)).isEqualTo(excluded);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            req_nodes = 'small01'                           | ""
            features = 'old'                                | ""
            reservation = 'class'                           | ""
            het_job_offset = 0                              | ""
            shared = 0                                      | ""
            tres_per_node = 'gres:gpu:1,gres:nvme:1'        | ""
            tres_per_node = 'gres:gpu:GTX1080ti:1'          | ""
            min_nodes = 5, num_tasks = 5                    | ""
            num_tasks = 16                                  | ""
            partition = 'gpu,batch'                         | ""
            exc_nodes = 'rtx01'                             | rtx01,small01
            exc_nodes = 'rtx[01,02],mix01,quad01'           | rtx[01,02],mix01,quad01
            exc_nodes = 'rtx[01-02]', min_nodes = 3         | rtx[01-02]
            own_status = 2072                               | "2072 "
            """)
    void respectsTheUsersChoicesAndLeavesNodesThatCanRunTheJob(String more, String excluded) throws IOException {
        assertThat(lab(PLAIN_RULE, Sample.NO_REQUIREMENTS)
                        .submit("cpus_per_task = 8, tres_per_node = 'gpu:1', " + more))
                .isEqualTo(excluded);
    }

    @Test
    void namesNoNodeThatIsGoneAndCountsOnNone() throws IOException {
        String module = LuaModule.of(Sample.lab(), PLAIN_RULE, Sample.NO_REQUIREMENTS);
        String job = "cpus_per_task = 8, tres_per_node = 'gpu:1', partition = 'gpu'";

        assertThat(new Controller(module, "{ gpu = { nodes = 'rtx01,new01' } }").submit(job))
                .isEmpty();
        assertThat(new Controller(module, "{ gpu = { nodes = 'small01,new01' } }").submit(job))
                .isEmpty();
    }

    @Test
    void aJobIsNotLeftToNodesThatAreDown() {
        NodeDraft big = node("big", 64, 100_000, "gpu:4");
        NodeDraft small = node("small", 8, 100_000, "gpu:4");
        String job = "cpus_per_task = 8, tres_per_node = 'gpu:1', partition = 'gpu'";
        Supplier<String> excluded = () -> new Controller(
                        LuaModule.of(new Fleet(nodes(big, small), Map.of()), PLAIN_RULE, Sample.NO_REQUIREMENTS),
                        "{ gpu = { nodes = 'big,small' } }")
                .submit(job);

        assertThat(excluded.get()).isEqualTo("small");
        big.states = "DOWN";
        assertThat(excluded.get()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"min_nodes = 1, small01", "min_nodes = 5, ''", "max_cpus_per_node = 4, ''"})
    void thePartitionsLimitsCanMakeAJobSpread(String limit, String excluded) throws IOException {
        assertThat(new Controller(
                                LuaModule.of(Sample.lab(), PLAIN_RULE, Sample.NO_REQUIREMENTS),
                                LAB.replace("flag_default", limit + ", flag_default"))
                        .submit("cpus_per_task = 8, tres_per_node = 'gpu:1'"))
                .isEqualTo(excluded);
    }

    @Test
    void noGpuIsRequiredWhereJobsGetWholeNodesOrCpusAreHeldBack() throws IOException {
        Fleet whole = new Fleet(
                nodes(node("n1", 8, 1000, "gpu:1")),
                Map.of(
                        "gpu",
                        new Partition(
                                "", 1, 8, new Partition.Allotment(0, 0, 0, 0, 0, true), Partition.Precedence.NONE)));

        assertThat(new Controller(LuaModule.of(whole, PLAIN_RULE, Requirements.parse("gpu,mem", null, whole)), LAB)
                        .submit(""))
                .isEmpty();
        assertThat(lab(
                                Remedies.NONE.with(new Remedies.HeldBack(Map.of("gpu", 4L), 0)),
                                Requirements.parse("gpu", null, Sample.lab()))
                        .submit(""))
                .isEmpty();
    }

    @Test
    void aFailureAcceptsTheJob() throws IOException {
        assertThat(lab(PLAIN_RULE, Sample.NO_REQUIREMENTS)
                        .submit("tres_per_node = 'gpu:1', exc_nodes = 'n[0-999999999]'"))
                .startsWith("0 ")
                .contains("a host list is too long");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            gpu  | ""                               | -1 The partition gpu is for GPU jobs. Add --gres=gpu:1, or choose another partition.
            gpu  | tres_per_node = 'gres:gpu:0'     | -1 The partition gpu is for GPU jobs. Add --gres=gpu:1, or choose another partition.
            gpu  | tres_per_node = 'gres/shard:1'   | ""
            gpu  | partition = 'batch'              | ""
            type | tres_per_task = 'gres/gpu=2'     | -1 Name a GPU type, as in --gres=gpu:TYPE:1. To list them: sinfo -p gpu -o %G
            type | tres_per_job = 'gres:gpu:2080:1' | ""
            mem  | ""                               | -1 Say how much memory the job needs, as in --mem=16G. In gpu the rest is kept for other jobs.
            mem  | min_mem_per_node = 0             | ""
            mem  | mem_per_tres = 'gres/gpu:2048'   | ""
            """)
    void refusesAJobThatLacksWhatIsRequired(String required, String job, String answer) throws IOException {
        assertThat(lab(Remedies.NONE, Requirements.parse(required, null, Sample.lab()))
                        .submit(job))
                .isEqualTo(answer);
    }

    @Test
    void namesStayText() {
        NodeDraft node = node("n1", 8, 1000, "gpu:x\"..error\\\\%s:1");
        node.partitions = List.of("p\"]=error('é')\n--");
        Fleet fleet = new Fleet(nodes(node), Map.of());

        assertThat(new Controller(LuaModule.of(fleet, PLAIN_RULE, Requirements.parse("type", null, fleet)), "{}")
                        .submit("tres_per_node = 'gpu', partition = 'p\"]=error(\\'é\\')\\n--'"))
                .endsWith("sinfo -p p\"]=error('é')\n-- -o %G");
    }

    @Property(seed = "5")
    void itExcludesWhatTheReplayDoes(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Fleet fleet = new Fleet(
                nodes(IntStream.range(0, 6)
                        .mapToObj(i -> {
                            NodeDraft node = node(
                                    "n" + i,
                                    8L << random.nextInt(4),
                                    32_000L << random.nextInt(3),
                                    "gpu:" + (1 << random.nextInt(4)));
                            node.threadsPerCore = random.nextInt(1, 3);
                            return node;
                        })
                        .toArray(NodeDraft[]::new)),
                Map.of());
        Remedies rule =
                Remedies.NONE.withCpuTolerance(random.nextInt(100, 200)).withMemoryTolerance(150 * random.nextInt(2));
        boolean allMemory = random.nextInt(4) == 0;
        Shape shape = new Shape("gpu", "", random.nextInt(1, 3), random.nextInt(1, 20), random.nextInt(1, 70_000));
        Demand demand = new Demand(shape, random.nextInt(1, 4), false, false, false, allMemory);
        List<Exclusion.Able> able = fleet.kinds().stream()
                .filter(demand::fits)
                .map(kind -> new Exclusion.Able(kind, fleet.names(kind).size()))
                .toList();

        String excluded = new Controller(
                        LuaModule.of(fleet, rule, Sample.NO_REQUIREMENTS),
                        "{ gpu = { nodes = 'n[0-5]', flag_default = 1 } }")
                .submit("min_nodes = %d, tres_per_node = 'gpu:%d', cpus_per_task = %d, min_mem_per_node = %d"
                        .formatted(demand.nodes(), shape.gpus(), shape.cpus(), allMemory ? 0 : shape.memoryMib()));

        List<Hardware> ill = able.stream()
                .map(Exclusion.Able::kind)
                .filter(rule.exclusion().allowed(demand, able).negate())
                .toList();
        long nodes = able.stream().mapToLong(Exclusion.Able::nodes).sum();
        assertThat(HostList.expand(excluded))
                .containsExactlyInAnyOrderElementsOf(
                        ill.stream().flatMap(kind -> fleet.names(kind).stream()).toList())
                .hasSizeLessThanOrEqualTo((int) Math.max(0, nodes - demand.nodes()));
    }

    private static Controller lab(Remedies remedies, Requirements requirements) throws IOException {
        return new Controller(LuaModule.of(Sample.lab(), remedies, requirements), LAB);
    }
}
