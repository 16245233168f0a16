package io.sluice.fragmentation.advice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.formats.NodeDraft;
import io.sluice.formats.Read;
import io.sluice.fragmentation.Sample;
import io.sluice.fragmentation.replay.Demand;
import io.sluice.fragmentation.replay.Fleet;
import io.sluice.fragmentation.replay.Job;
import io.sluice.fragmentation.replay.Period;
import io.sluice.fragmentation.replay.Placement;
import io.sluice.fragmentation.replay.Remedies;
import io.sluice.fragmentation.replay.Replay;
import io.sluice.fragmentation.replay.Weighting;
import io.sluice.fragmentation.stranding.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Packs Alibaba's 2023 GPU trace: pods are drawn until they ask for 130 % of the GPUs, a part of a GPU takes all of it, and
 * a pod that fits nowhere is dropped. CPUs are counted in thousandths, as the trace has them.
 */
class AlibabaTest {
    private static final List<Integer> FRESH_SEEDS = List.of(11, 12, 13, 14, 15, 16, 17, 18, 19, 20);

    @ParameterizedTest
    @CsvSource({
        "FIRST_FIT,        EQUAL",
        "FEWEST_FREE_CPUS, EQUAL",
        "FIRST_FIT,        FEWEST_CPUS",
        "MOST_FREE_CPUS,   FEWEST_CPUS_PER_GPU",
        "FEWEST_FREE_CPUS, FEWEST_CPUS_PER_GPU"
    })
    void theAdviceHalvesTheUnusedGpusOnOtherSeeds(Placement placement, Weighting today) throws IOException {
        List<NodeDraft> nodes = nodes();
        long[] weights = today.of(fleet(nodes));
        IntStream.range(0, weights.length).forEach(node -> nodes.get(node).weight = weights[node]);
        Fleet fleet = fleet(nodes);
        List<Demand> pods = pods();
        Period tuning = packing(pods, 1);

        Remedies advised = Advisor.advise(fleet, Sample.FALLBACK, placement, Remedies.NONE, tuning, packing(pods, 2))
                .best()
                .remedies();

        Function<Remedies, long[]> unused = remedies -> FRESH_SEEDS.stream()
                .map(seed -> Replay.of(fleet, Sample.FALLBACK, placement, remedies, packing(pods, seed)))
                .mapToLong(outcome -> outcome.gpuSeconds() - outcome.usedGpuSeconds())
                .toArray();
        long[] without = unused.apply(Remedies.NONE);
        long[] with = unused.apply(advised);
        System.out.printf(
                "Alibaba, %s, %s: unused %s, and with %s %s%n",
                placement.label(), today.label(), Arrays.toString(without), advised.changes(), Arrays.toString(with));
        assertThat(LongStream.of(without).sum()).isPositive();
        IntStream.range(0, with.length)
                .forEach(seed -> assertThat(2 * with[seed]).isLessThanOrEqualTo(without[seed]));
    }

    private static Period packing(List<Demand> pods, int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Job> jobs = new ArrayList<>();
        for (int gpus = 0; gpus < 1.3 * 6212; ) {
            Demand pod = pods.get(random.nextInt(pods.size()));
            gpus += pod.shape().gpus();
            jobs.add(new Job(pod, 0, 0, 2, 2, List.of(), 0));
        }
        return new Period(0, 1, jobs);
    }

    private static Fleet fleet(List<NodeDraft> nodes) {
        return new Fleet(Sample.nodes(nodes.toArray(NodeDraft[]::new)), Map.of());
    }

    private static List<NodeDraft> nodes() throws IOException {
        return rows(Files.readAllBytes(Read.publicFile("alibaba-2023/openb_node_list_all_node.csv")))
                .filter(row -> !row[3].equals("0"))
                .map(row -> Sample.node(row[0], Long.parseLong(row[1]), Long.parseLong(row[2]), "gpu:" + row[3]))
                .toList();
    }

    private static List<Demand> pods() throws IOException {
        try (InputStream in = new GZIPInputStream(
                Files.newInputStream(Read.publicFile("alibaba-2023/openb_pod_list_default.csv.gz")))) {
            return rows(in.readAllBytes())
                    .map(row -> Sample.demand(
                            new Shape(
                                    "gpu",
                                    "",
                                    Integer.parseInt(row[3]),
                                    Long.parseLong(row[1]),
                                    Long.parseLong(row[2])),
                            1))
                    .toList();
        }
    }

    private static Stream<String[]> rows(byte[] csv) {
        return new String(csv, UTF_8).lines().skip(1).map(line -> line.split(","));
    }
}
