package io.sluice.fragmentation.advice;

import static io.sluice.fragmentation.Sample.node;
import static io.sluice.fragmentation.Sample.nodes;
import static io.sluice.fragmentation.Sample.ran;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.sluice.contracts.Extras;
import io.sluice.contracts.Run;
import io.sluice.formats.NodeDraft;
import io.sluice.formats.Read;
import io.sluice.formats.RunDraft;
import io.sluice.fragmentation.Sample;
import io.sluice.fragmentation.replay.Fleet;
import io.sluice.fragmentation.replay.Job;
import io.sluice.fragmentation.replay.Placement;
import io.sluice.fragmentation.submit.SlurmFiles;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudyTest {
    @Test
    void theModelAgreesWithTheRealSlurmAndItsAdviceHalvesTheStranding() throws IOException {
        Study study = study(
                        Sample.lab(), Read.sample("gpu-mix-22.05/sacct.psv.gz").runs())
                .orElseThrow();

        long real = study.real().outcome().strandedGpuSeconds();
        assertThat(study.placement()).isEqualTo(Placement.FEWEST_FREE_CPUS);
        assertThat(study.real().agreed().get(study.placement()))
                .isGreaterThan(study.real().choices() * 7 / 10);
        assertThat(study.advice().today().checking().strandedGpuSeconds()).isCloseTo(real, within(real / 5));
        assertThat(study.advice().best().checking().strandedGpuSeconds()).isLessThan(real / 2);
    }

    @Test
    void whereNothingIsStrandedItChangesNothing() {
        Fleet fleet = fleet(node("n1", 32, 64_000, "gpu:4"), node("n2", 16, 64_000, "gpu:4"));
        List<Run> runs =
                rounds(200, (round, at) -> Stream.of(ran(round, "n2", "cpu=4,mem=1G,gres/gpu=1", at, at + 50)));

        Advisor.Advice advice = study(fleet, runs).orElseThrow().advice();

        assertThat(advice.best()).isEqualTo(advice.today());
        assertThat(SlurmFiles.of(fleet, advice.best().remedies(), Sample.NO_REQUIREMENTS)
                        .files())
                .isEmpty();
        assertThat(study(fleet, runs.subList(0, 99))).isEmpty();
    }

    @Test
    void whatOnlyHelpsInTheTuningPeriodIsNotAdvised() {
        Fleet fleet = fleet(node("n1", 32, 64_000, "gpu:4"), node("n2", 8, 64_000, "gpu:4"));

        Advisor.Advice advice = study(
                        fleet,
                        rounds(
                                200,
                                (round, at) -> Stream.of(ran(
                                        round, "n2", "mem=1G,gres/gpu=1,cpu=" + (round < 100 ? 8 : 2), at, at + 50))))
                .orElseThrow()
                .advice();

        assertThat(advice.trials()).anyMatch(trial -> trial.tuningVerdict() == Verdict.WINS);
        assertThat(advice.best()).isEqualTo(advice.today());
    }

    @Test
    void aRuleThatTheJobsAlreadyKeepToIsNotAdvisedAgain() {
        Fleet fleet = fleet(node("n1", 32, 64_000, "gpu:4"), node("n2", 8, 64_000, "gpu:4"));

        Advisor.Advice advice = study(
                        fleet,
                        rounds(
                                200,
                                (round, at) -> Stream.of(
                                        ran(round, "n1", "cpu=8,mem=1G,gres/gpu=1", at, at + 40),
                                        ran(1000L + round, "n2", "cpu=2,mem=1G,gres/gpu=1", at + 50, at + 90))))
                .orElseThrow()
                .advice();

        assertThat(advice.today().remedies().changes()).containsExactly("CPU rule 1.0");
        assertThat(advice.best()).isEqualTo(advice.today());
    }

    @Test
    void jobsThatGetAllMemoryByDefaultCallForDefMemPerGpuButNoLessThanTheyUse() {
        Fleet fleet = fleet(node("n1", 32, 64_000, "gpu:4"));
        List<Run> runs =
                rounds(200, (round, at) -> Stream.of(ran(round, "n1", "cpu=4,mem=64000M,gres/gpu=1", at, at + 50)))
                        .stream()
                        .map(run -> run.with(Extras.NONE.measured(1, 12_000 * 1024, 0)))
                        .toList();

        assertThat(changes(fleet, runs)).containsExactly("PartitionName=gpu DefMemPerGPU=12000 # was unset");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cpu | 22.05.8 | PartitionName=cpu MaxCPUsPerNode=16 # was unset
            gpu | 24.11.5 | NodeName=n1 RestrictedCoresPerGPU=4 # needs each GPU's cores in gres.conf, or AutoDetect
            gpu | 22.05.8 |
            """)
    void jobsWithoutGpusCallForCpusToBeHeldBack(String theirPartition, String slurm, String line) {
        NodeDraft node = node("n1", 32, 64_000, "gpu:4");
        node.partitions = List.of("cpu", "gpu");
        node.version = slurm;
        List<Run> runs = rounds(
                60,
                (round, at) -> IntStream.range(0, 6).mapToObj(i -> {
                    RunDraft run = i < 2
                            ? ran(6L * round + i, "n1", "cpu=16,mem=1G", at, at + 40)
                            : ran(6L * round + i, "n1", "cpu=4,mem=1G,gres/gpu=1", at + 40, at + 80);
                    run.partition = i < 2 ? theirPartition : "gpu";
                    run.submit = Sample.DAWN + at;
                    return run;
                }));

        assertThat(changes(fleet(node), runs))
                .containsExactlyElementsOf(Stream.ofNullable(line).toList());
    }

    private static List<String> changes(Fleet fleet, List<Run> runs) {
        return SlurmFiles.of(
                        fleet, study(fleet, runs).orElseThrow().advice().best().remedies(), Sample.NO_REQUIREMENTS)
                .files()
                .values()
                .stream()
                .flatMap(String::lines)
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    /** One each hundred seconds. */
    private static List<Run> rounds(int count, BiFunction<Integer, Long, Stream<RunDraft>> runs) {
        return IntStream.range(0, count)
                .boxed()
                .flatMap(round -> runs.apply(round, 100L * round))
                .map(RunDraft::toRun)
                .toList();
    }

    private static Fleet fleet(NodeDraft... nodes) {
        return new Fleet(nodes(nodes), Map.of());
    }

    private static Optional<Study> study(Fleet fleet, List<Run> runs) {
        return Study.of(
                fleet,
                runs.stream().map(run -> Job.of(run, fleet).orElseThrow()).toList(),
                0,
                Sample.FALLBACK);
    }
}
