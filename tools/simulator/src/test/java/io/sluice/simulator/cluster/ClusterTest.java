package io.sluice.simulator.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.simulator.university.Amounts;
import io.sluice.simulator.university.Blueprint;
import io.sluice.simulator.university.Origin;
import io.sluice.simulator.university.University;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterTest {
    private static final Origin ORIGIN =
            new Origin(Instant.parse("2027-01-12T15:00:00Z").getEpochSecond());

    private record Step(long at, int sign, Amounts amounts, List<Integer> gpus) {}

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void noNodeIsEverOverbookedOrUsedWhileOut(long seed) {
        for (Blueprint blueprint : University.CLUSTERS) {
            Cluster cluster = new Cluster(blueprint, ORIGIN, seed);
            cluster.advanceTo(ORIGIN.second());
            cluster.enliven(Origin.HOUR);
            cluster.advanceTo(ORIGIN.second() + Origin.DAY);

            Map<Host, List<Step>> steps = new HashMap<>();
            for (Attempt run : cluster.runsSince(0)) {
                for (Attempt.Seat seat : run.seats()) {
                    Amounts each = run.job.habit().each();
                    steps.computeIfAbsent(seat.host(), host -> new ArrayList<>())
                            .addAll(List.of(
                                    new Step(run.start(), 1, each, seat.gpus()),
                                    new Step(run.end(), -1, each, seat.gpus())));
                }
            }

            assertThat(steps).hasSameSizeAs(cluster.hosts);
            steps.forEach((host, ofHost) ->
                    assertThat(faults(host, ofHost)).as(host.machine.name()).isEmpty());
        }
    }

    @Test
    void aSeedGivesOneHistoryInWhateverStepsItIsReached() {
        Cluster atOnce = new Cluster(University.RESEARCH, ORIGIN, 7);
        Cluster stepwise = new Cluster(University.RESEARCH, ORIGIN, 7);
        Cluster other = new Cluster(University.RESEARCH, ORIGIN, 8);
        long end = ORIGIN.firstSecond() + 20 * Origin.DAY;

        atOnce.advanceTo(end);
        other.advanceTo(end);
        new Random(1).longs(500, ORIGIN.firstSecond(), end).sorted().forEach(moment -> {
            stepwise.advanceTo(moment);
            stepwise.standings();
        });
        stepwise.advanceTo(end);

        assertThat(history(stepwise)).isEqualTo(history(atOnce)).isNotEqualTo(history(other));
        assertThat(stepwise.fingerprint()).isEqualTo(atOnce.fingerprint()).isNotEqualTo(other.fingerprint());
    }

    @Test
    void theHistoryHasEveryEndingAndTheWeeksRhythm() {
        Cluster cluster = new Cluster(University.RESEARCH, ORIGIN, 3);
        cluster.advanceTo(ORIGIN.second());
        List<Attempt> runs = cluster.runsSince(0);

        assertThat(runs).hasSizeBetween(25_000, 40_000);
        assertThat(runs.stream().map(run -> run.state(cluster.now()).name()).distinct())
                .containsExactlyInAnyOrder(
                        "COMPLETED", "FAILED", "CANCELLED", "TIMEOUT", "OUT_OF_MEMORY", "REQUEUED", "RUNNING");
        assertThat(runs.stream()
                        .map(run -> run.job.id() + " " + run.submit)
                        .distinct()
                        .count())
                .isEqualTo(runs.size());
        assertThat(runs).allMatch(run -> run.start() >= run.submit && run.job.seconds() <= run.job.limitSeconds());
        Map<DayOfWeek, Long> byDay = runs.stream()
                .collect(Collectors.groupingBy(
                        run -> LocalDate.ofEpochDay(run.submit / Origin.DAY).getDayOfWeek(), Collectors.counting()));
        assertThat(byDay.get(DayOfWeek.TUESDAY)).isGreaterThan(byDay.get(DayOfWeek.SUNDAY) * 3 / 2);
    }

    @Test
    void theStudentAlwaysRunsAndWaitsAndTheQueueStaysShort() {
        Cluster cluster = new Cluster(University.RESEARCH, ORIGIN, 4);
        for (int day = 0; day < 30; day++) {
            cluster.advanceTo(ORIGIN.second() + day * Origin.DAY);

            assertThat(cluster.runsSince(Long.MAX_VALUE))
                    .anyMatch(run -> run.job.user().equals(University.STUDENT));
            assertThat(cluster.waiting())
                    .hasSizeLessThan(300)
                    .anyMatch(run -> run.job.user().equals(University.STUDENT));
        }
    }

    @Test
    void aHeldAccountAndThoseBelowItStartNothingUntilItIsReleased() {
        Cluster cluster = new Cluster(University.RESEARCH, ORIGIN, 5);
        Predicate<Attempt> ofProjects = run -> run.job.account().startsWith("grant-");

        cluster.accounting.limitJobs("projects", 0);
        cluster.advanceTo(ORIGIN.firstSecond() + 2 * Origin.DAY);
        assertThat(cluster.runsSince(0)).noneMatch(ofProjects);
        assertThat(cluster.waiting())
                .filteredOn(ofProjects)
                .extracting(Attempt::reason)
                .containsOnly("AssocGrpJobsLimit");

        cluster.accounting.limitJobs("projects", -1);
        cluster.advanceTo(cluster.now() + Origin.DAY);
        assertThat(cluster.runsSince(0)).anyMatch(ofProjects);
    }

    private static List<Step> faults(Host host, List<Step> steps) {
        steps.sort(Comparator.comparingLong(Step::at).thenComparingInt(Step::sign));
        Amounts size = host.machine.size();
        List<Step> faults = new ArrayList<>();
        int[] holders = new int[size.gpus()];
        int cpus = 0;
        int gib = 0;
        for (Step step : steps) {
            cpus += step.sign() * step.amounts().cpus();
            gib += step.sign() * step.amounts().gib();
            step.gpus().forEach(index -> holders[index] += step.sign());
            if (cpus > size.cpus()
                    || gib > size.gib()
                    || IntStream.of(holders).anyMatch(count -> count > 1)
                    || step.gpus().size() != step.amounts().gpus()
                    || step.amounts().model() != size.model()
                    || host.outageAt(step.at()).isPresent()) {
                faults.add(step);
            }
        }
        return faults;
    }

    private static List<String> history(Cluster cluster) {
        return cluster.runsSince(0).stream()
                .map(run -> run.job + " " + run.start() + " "
                        + run.seats().get(0).host().machine.name())
                .toList();
    }
}
