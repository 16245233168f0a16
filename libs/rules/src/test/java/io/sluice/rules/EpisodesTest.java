package io.sluice.rules;

import static io.sluice.rules.Scene.HOUR;
import static io.sluice.rules.Scene.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Change;
import io.sluice.contracts.Plan;
import io.sluice.contracts.RunState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EpisodesTest {
    private static final String GPUS = "cpu=8,gres/gpu=2";
    private static final String CANCELS = "idle-gpu: {after: 10m, urgent-after: 20m, cancel-after: 30m}";

    @Test
    void anIdleGpuOpensWhenItsGraceEndsEscalatesAndResolves() {
        Scene scene = new Scene("").running(GPUS, "x").samples(START + 10, START + 1780, 4, 0, 0);

        assertThat(scene.told("idle-gpu", START + 1809)).isEmpty();
        assertThat(scene.told("idle-gpu", START + 1810))
                .as("before the next sample")
                .containsExactly("warning");
        assertThat(scene.told("idle-gpu", START + 1830)).as("which is late").isEmpty();
        assertThat(scene.samples(START + 1810, START + 7210, 4, 0, 0).told("idle-gpu", START + 7210))
                .containsExactly("urgent");
        assertThat(scene.told("idle-gpu", START + 3 * HOUR))
                .as("without samples")
                .isEmpty();
        assertThat(scene.samples(START + 3 * HOUR, START + 3 * HOUR, 4, 0, 0).told("idle-gpu", START + 3 * HOUR))
                .as("still idle after the gap")
                .isEmpty();
        assertThat(scene.samples(START + 3 * HOUR + 30, START + 3 * HOUR + 30, 4, 50, 50)
                        .told("idle-gpu", START + 3 * HOUR + 30))
                .containsExactly("it is no longer so");
        assertThat(scene.plans).as("cancelling is off").isEmpty();
    }

    @Test
    void resumingADrainedNodeDoesNotMakeItUrgent() {
        Scene scene = new Scene("node-down: {after: 0}");

        assertThat(scene.node("c1", "IDLE+DRAIN").told("node-down", START)).containsExactly("warning");
        assertThat(scene.node("c1", "IDLE+NOT_RESPONDING").told("node-down", START + 1))
                .isEmpty();
        assertThat(scene.node("c1", "IDLE").told("node-down", START + 2)).containsExactly("it is no longer so");
    }

    @Test
    void aViolationEndsWithItsJob() {
        Scene scene = new Scene("").running(GPUS, "x").samples(START, START + HOUR, 4, 0, 0);

        assertThat(scene.told("idle-gpu", START + HOUR)).containsExactly("warning");
        scene.runs.clear();
        assertThat(scene.told("idle-gpu", START + HOUR + 1)).containsExactly("the job has ended");
    }

    @Test
    void aGraceBeginsAnewAfterABreak() {
        Scene scene = new Scene("");

        assertThat(scene.node("c1", "DRAIN").told("node-down", START)).isEmpty();
        assertThat(scene.node("c1", "IDLE").told("node-down", START + 30)).isEmpty();
        assertThat(scene.node("c1", "DRAIN").told("node-down", START + 60)).isEmpty();
        assertThat(scene.told("node-down", START + 120)).containsExactly("warning");
        assertThat(scene.node("c1", "DOWN").told("node-down", START + 121)).containsExactly("urgent");
        scene.isExempt = found -> true;
        assertThat(scene.told("node-down", START + 122)).containsExactly("an exemption covers it");
    }

    @Test
    void nobodyIsToldOfAnOldListingUntilANewOneBearsItOut() {
        Scene scene = new Scene("").quota(1000, 1);

        assertThat(scene.told("quota", scene.now + 24 * HOUR)).isEmpty();
        scene.storage.clear();
        assertThat(scene.quota(1000, 1).told("quota", scene.now)).containsExactly("urgent");
    }

    @Test
    void aJobIsCancelledAfterTwoWarningsAndSparedOnceItWorks() {
        Scene scene = new Scene(CANCELS).running(GPUS, "x");

        assertThat(idleUntil(scene, 0, 1770, 0)).containsExactly("warning", "urgent");
        assertThat(scene.warnings).containsExactly(600L, 1200L);
        assertThat(scene.plans).isEmpty();
        idleUntil(scene, 1800, 1800, 0);
        idleUntil(scene, 1830, 1830, 5);

        assertThat(scene.plans)
                .map(Plan::changes)
                .containsExactly(
                        List.of(new Change(Change.Kind.CANCEL_JOB, "vision", "asha", Long.toString(START), "1", "")),
                        List.of());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void bothWarningsGetTheirTimeAfterAnExemptionOrOnceTheLastGpuRests(boolean wasExempt) {
        Scene scene = new Scene(CANCELS).running(GPUS, "x");
        scene.isExempt = found -> wasExempt && scene.now < START + HOUR;

        idleUntil(scene, 0, 2970, wasExempt ? 0 : 80);
        idleUntil(scene, 3000, HOUR + 1170, 0);
        assertThat(scene.warnings).containsExactly(HOUR, HOUR + 600);
        assertThat(scene.plans).isEmpty();
        idleUntil(scene, HOUR + 1200, HOUR + 1200, 0);
        assertThat(scene.plans).hasSize(1);
    }

    @Test
    void aShortReliefResolvesNothingAndNeitherDoesANodeThatIsForgotten() {
        Scene scene = new Scene("").sample("login1", START, List.of(), List.of(), List.of());
        scene.node("c1", "DOWN").told("node-down", START + 121);

        assertThat(scene.told("silent-agent", START + 721)).containsExactly("warning");
        assertThat(scene.node("c1", "IDLE").told("node-down", START + 730)).isEmpty();
        assertThat(scene.node("c1", "DOWN").told("node-down", START + 759)).isEmpty();
        assertThat(scene.node("c1", "IDLE").told("node-down", START + 760)).isEmpty();
        assertThat(scene.told("node-down", START + 790)).containsExactly("it is no longer so");
        assertThat(scene.told("silent-agent", START + 48 * HOUR)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "one GPU works",
                "one GPU is not sampled",
                "samples stop",
                "a gap",
                "polls stop",
                "exempt",
                "heterogeneous"
            })
    void nothingIsCancelledInDoubt(String doubt) {
        Scene scene = new Scene(CANCELS)
                .job(doubt.equals("one GPU is not sampled") ? "cpu=8,gres/gpu=3" : GPUS, run -> {
                    run.state = RunState.RUNNING;
                    run.elapsed = 0L;
                    run.label = doubt.equals("heterogeneous") ? "1+0" : "";
                });
        double second = doubt.equals("one GPU works") ? 80 : 0;
        assertThat(idleUntil(scene, 0, 1740, second)).containsExactly("warning", "urgent");
        scene.lastPoll = doubt.equals("polls stop") ? START + 1700 : null;
        scene.isExempt = found -> doubt.equals("exempt");

        if (doubt.equals("samples stop")) {
            LongStream.range(1741, 2400).forEach(at -> scene.told("idle-gpu", START + at));
        } else {
            idleUntil(scene, doubt.equals("a gap") ? 1830 : 1770, 2400, second);
        }

        assertThat(scene.plans).isEmpty();
    }

    private static List<String> idleUntil(Scene scene, long from, long to, double secondGpu) {
        List<String> told = new ArrayList<>();
        for (long at = START + from; at <= START + to; at += 30) {
            told.addAll(scene.samples(at, at, 4, 0, secondGpu).told("idle-gpu", at));
        }
        return told;
    }
}
