package io.sluice.usage.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Extras;
import io.sluice.contracts.NodeSample;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Sampled;
import io.sluice.contracts.Tres;
import io.sluice.formats.Drafts;
import io.sluice.formats.RunDraft;
import io.sluice.site.Site;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run of an hour, on one node with 16 CPUs, 64 GiB and two GPUs, beside another job on a third. */
class RunUseTest {
    private static final long START = 1_800_000_000;
    private static final Site.Telemetry SETTINGS =
            new Site.Telemetry(Duration.ofDays(1), Duration.ofDays(1), 100.0, 1.5);

    @Test
    void halfAnHourOfSamplesTellsOfItsOwnGpusAlone() {
        Run run = run(RunState.COMPLETED);
        RunUse use = RunUse.of(run, sampled(80.0), SETTINGS);

        assertThat(words(use)).isEqualTo("12.5 6.3 40.0 50.0 0.5000 0.300000 0.050000 0.052500 50.0 50.0");
        assertThat(NextRequest.of(run, use, true))
                .map(line -> line.split("  # ")[0])
                .containsExactly(
                        "#SBATCH --gres=gpu:1",
                        "#SBATCH --cpus-per-task=3",
                        "#SBATCH --mem=6G",
                        "#SBATCH --time=01:45:00");
        assertThat(NextRequest.of(run, use, false)).noneMatch(line -> line.contains("--time"));
    }

    @Test
    void whatWasNotMeasuredIsNotZeroAndGivesNoAdvice() {
        Run run = run(RunState.COMPLETED);
        RunUse use = RunUse.of(run, sampled(null), SETTINGS);

        assertThat(words(RunUse.of(run, List.of(), SETTINGS))).isEqualTo("null ".repeat(8) + "0.0 0.0");
        assertThat(words(use)).isEqualTo("12.5 6.3 null 50.0 null 0.300000 0.050000 0.052500 50.0 0.0");
        assertThat(NextRequest.of(run, use, true)).noneMatch(line -> line.contains("GPU"));
    }

    @Test
    void slurmsOwnFiguresStandOnceTheRunHasEndedAndOneThreadOfTwoIsNoWaste() {
        Run run = run(RunState.COMPLETED).with(Extras.NONE.measured(8 * 3_600_000, 48L << 20, 0));
        RunUse use = RunUse.of(run, sampled(80.0), SETTINGS);

        assertThat(words(use)).startsWith("50.0 75.0 ");
        assertThat(NextRequest.of(run, use, false)).singleElement().asString().contains("--gres");
    }

    @ParameterizedTest
    @CsvSource({"OUT_OF_MEMORY, #SBATCH --mem=128G", "TIMEOUT, #SBATCH --time=2-00:00:00", "FAILED, ''"})
    void aRunThatWasStoppedIsOnlyToldOfItsLimit(RunState state, String line) {
        assertThat(String.join("", NextRequest.of(run(state), RunUse.of(run(state), sampled(80.0), SETTINGS), true))
                        .split("  # ")[0])
                .isEqualTo(line);
    }

    private static String words(RunUse use) {
        return Stream.of(
                        use.cpuPercent(),
                        use.memoryPercent(),
                        use.gpuPercent(),
                        use.gpuMemoryPercent(),
                        use.idleGpuHours(),
                        use.gpuEnergyKwh(),
                        use.cpuEnergyKwh(),
                        use.co2Kg(),
                        use.sampledPercent(),
                        use.gpuSampledPercent())
                .map(String::valueOf)
                .collect(Collectors.joining(" "));
    }

    /** Its second GPU does nothing. */
    private static List<JobUses.OnNode> sampled(Double percent) {
        return LongStream.rangeClosed(0, 60)
                .mapToObj(i -> new NodeSample(
                        START + 30 * i,
                        30,
                        new NodeSample.Host(64L, 8.0, null, null, null, null, null, 400.0),
                        List.of(gpu(0, 7, percent), gpu(1, 7, percent == null ? null : 0.0), gpu(2, 8, 100.0)),
                        List.of(new NodeSample.Job(7, START, 2.0, 4096L), new NodeSample.Job(8, START, 6.0, 1L)),
                        null,
                        null))
                .flatMap(sample -> JobUse.of(1, sample).stream())
                .filter(use -> use.key().job() == 7)
                .map(use -> new JobUses.OnNode("n", use))
                .toList();
    }

    @Test
    void aGpuThatWasSampledOnlyBrieflyIsNotUnusedAndTheFullestNodeSetsTheMemory() {
        List<JobUses.OnNode> found = List.of(
                sums("a", JobUse.HOST, 3600, 0, 100),
                sums("a", 0, 3600, 0, 1),
                sums("a", 1, 3600, 3600, 1),
                sums("b", JobUse.HOST, 60, 0, 10),
                sums("b", 0, 60, 60, 1));

        assertThat(RunSums.of(run(RunState.COMPLETED), found).sampled(5))
                .isEqualTo(new Sampled(5, 60, 2.0, 200L, 0, 7260, 3600, 1, 3600, 1L, null, null));
    }

    private static JobUses.OnNode sums(String node, int gpu, long seconds, long idleSeconds, long peakMib) {
        return new JobUses.OnNode(
                node,
                new JobUse(
                        new JobUse.Key(7, 0, START, gpu),
                        START + seconds,
                        seconds,
                        seconds,
                        idleSeconds,
                        seconds - idleSeconds,
                        null,
                        peakMib,
                        null));
    }

    private static NodeSample.Gpu gpu(int index, long job, Double percent) {
        return new NodeSample.Gpu(
                index,
                null,
                "",
                "",
                job,
                new NodeSample.GpuState(percent, 40L, 80L, 300.0, null, null, null, null),
                null);
    }

    private static Run run(RunState state) {
        RunDraft run = Drafts.completed("c", 7, START, START + 3600);
        run.state = state;
        run.timeLimitSeconds = 86_400L;
        run.allocated = Tres.parse("cpu=16,mem=64G,node=1,gres/gpu=2");
        return run.toRun();
    }
}
