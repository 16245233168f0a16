package io.sluice.merge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.formats.Drafts;
import io.sluice.formats.Read;
import io.sluice.formats.RunDraft;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Slurm's different sources really said of the same jobs, in any order and mix, must give what slurmdbd has. */
class SourcesTest {
    private static final Map<String, List<String>> SOURCES = Map.of(
            "slurm-22.05/sacct-raw.psv",
                    List.of(
                            "sacct-all.psv",
                            "sacct.json.gz",
                            "sacct-X.psv.gz",
                            "rest-slurmdb-jobs.json.gz",
                            "rest-jobs.json.gz",
                            "scontrol-jobs-d.txt.gz",
                            "jobcomp.log.gz"),
            "slurm-24.11/sacct-raw.psv",
                    List.of(
                            "sacct-all.psv",
                            "sacct-X.psv.gz",
                            "squeue.json.gz",
                            "scontrol-jobs-d-o.txt.gz",
                            "jobcomp.log.gz"),
            "resize-22.05/sacct.psv",
                    List.of(
                            "rest-slurmdb-jobs.json.gz",
                            "rest-slurmdb-jobs-v0.0.37.json.gz",
                            "rest-jobs.json.gz",
                            "scontrol-jobs.txt.gz",
                            "jobcomp.log"),
            "kafka-24.11/sacct.psv", List.of("messages.jsonl.gz"));

    private static final Map<String, List<Run>> READ = new HashMap<>();

    @Property(seed = "21", tries = 200)
    void shuffledRepeatedAndMixedTheyGiveSlurmdbdsRuns(@ForAll("records") String record, @ForAll Random random) {
        List<Run> observations = new ArrayList<>(runs(record));
        observations.addAll(others(record, random));

        assertThat(figures(mergedPiecemeal(observations, random)))
                .containsExactlyInAnyOrderElementsOf(figures(runs(record)));
    }

    @Property(seed = "22", tries = 200)
    void anyPartOfThemGivesTheSameRunsInAnyOrder(@ForAll("records") String record, @ForAll Random random) {
        List<Run> observations = others(record, random);
        runs(record).stream().filter(run -> random.nextBoolean()).forEach(observations::add);

        assertThat(mergedPiecemeal(observations, random))
                .containsExactlyInAnyOrderElementsOf(RunMerge.of(observations).values());
    }

    @Property(seed = "23", tries = 50)
    void thePluginsMessagesAloneGiveEveryRunButKnowOfNoSuspension(@ForAll Random random) {
        List<Run> slurms = runs("kafka-24.11/sacct.psv").stream()
                .map(run -> run.asSeenAt(run.seenAt(), run.wallSeconds()))
                .toList();

        assertThat(figures(mergedPiecemeal(runs("kafka-24.11/messages.jsonl.gz"), random)))
                .containsExactlyInAnyOrderElementsOf(figures(slurms));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "resize-22.05/sacct.psv",
                "resize-22.05/rest-slurmdb-jobs.json.gz",
                "resize-22.05/rest-jobs.json.gz",
                "resize-22.05/scontrol-jobs.txt.gz",
                "resize-22.05/jobcomp.log",
                "kafka-24.11/sacct.psv",
                "kafka-24.11/messages.jsonl.gz"
            })
    void aJobShrunkTwiceIsThreeRunsThatDoNotOverlap(String file) {
        List<Run> runs = named(file, "shrunk");

        assertThat(runs).extracting(run -> run.allocated().cpus()).containsExactly(6L, 4L, 2L);
        assertThat(runs.get(0).lastHeld()).isLessThanOrEqualTo(runs.get(1).start());
        assertThat(runs.get(1).lastHeld()).isLessThanOrEqualTo(runs.get(2).start());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "resize-22.05/sacct.psv",
                "resize-22.05/rest-jobs.json.gz",
                "resize-22.05/scontrol-jobs.txt.gz",
                "resize-22.05/jobcomp.log",
                "kafka-24.11/sacct.psv",
                "kafka-24.11/messages.jsonl.gz"
            })
    void aJobCancelledWhileHeldIsOneRunThatNeverStarted(String file) {
        assertThat(named(file, "held"))
                .extracting(Run::state, Run::start)
                .containsExactly(tuple(RunState.CANCELLED, null));
    }

    @Property(seed = "24")
    void localTimesAcrossAClockChangeDoubleNoRun(
            @ForAll @IntRange(min = -4000, max = 4000) int submitted,
            @ForAll @IntRange(max = 4000) int waited,
            @ForAll @IntRange(min = 1, max = 4000) int ran,
            @ForAll Random random)
            throws IOException {
        ZoneId zone = ZoneId.of("Europe/Paris");
        long submit = Instant.parse("2025-10-26T01:00:00Z").getEpochSecond() + submitted;
        Function<Function<Long, String>, byte[]> listing =
                time -> ("JobID|State|Submit|Start|End|ElapsedRaw|AllocTRES\n1|FAILED|"
                                + Stream.of(submit, submit + waited, submit + waited + ran)
                                        .map(time)
                                        .collect(Collectors.joining("|"))
                                + "|" + ran + "|cpu=1")
                        .getBytes(UTF_8);
        List<Run> local = Read.bytes(
                        listing.apply(second -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                                Instant.ofEpochSecond(second).atZone(zone))),
                        "lab",
                        zone.getId())
                .runs();
        Run exact =
                Read.bytes(listing.apply(String::valueOf), "lab", zone.getId()).job("1");

        assertThat(local).extracting(Run::activeSeconds, Run::wallSeconds).containsExactly(tuple((long) ran, (long)
                ran));
        assertThat(mergedPiecemeal(List.of(local.get(0), exact), random))
                .extracting(Run::key, Run::wallSeconds)
                .containsExactly(tuple(exact.key(), (long) ran));
    }

    @Test
    void anEndAfterTheRepeatedHourStaysWhenItsRunMoves() throws IOException {
        String listing = "JobID|State|Submit|Start|End|AllocTRES\n1|FAILED|%s|%1$s|%s|cpu=1";
        List<Run> observations = new ArrayList<>();
        for (String text : List.of(
                listing.formatted("2019-10-27T02:30:00", "2019-10-27T05:30:00"),
                listing.formatted(1572139800, 1572150600))) {
            observations.addAll(
                    Read.bytes(text.getBytes(UTF_8), "lab", "Europe/Paris").runs());
        }

        assertThat(RunMerge.of(observations).values())
                .extracting(Run::submit, Run::end, Run::activeSeconds)
                .containsExactly(tuple(1572139800L, 1572150600L, 3 * 3600L));
    }

    @Property(seed = "25", tries = 20)
    void anObservationMayTurnOutToBeTheRunThatItBecomesAndNoOtherAttempt(
            @ForAll("records") String record, @ForAll Random random) {
        for (Run seen : others(record, random)) {
            for (Run run : runs(record)) {
                if (run.jobId() != seen.jobId()
                        || run.key().equals(seen.key())
                        || runs(record).stream()
                                .noneMatch(part -> part.jobId() == run.jobId() && part.state() == RunState.RESIZING)) {
                    assertThat(RunMerge.mayTurnOutToBe(seen, run.key()))
                            .as("%s as %s", seen, run)
                            .isFalse();
                } else if (seen.source() == Run.Source.JOBCOMP && seen.lastHeld() == run.lastHeld()) {
                    assertThat(RunMerge.mayTurnOutToBe(seen, run.key())).isTrue();
                }
            }
        }
    }

    @Test
    void theOldestApiGivesTheSameRunsThoughItMisnamesTheStart() {
        assertThat(figures(RunMerge.of(runs("resize-22.05/rest-slurmdb-jobs-v0.0.37.json.gz"))
                        .values()))
                .containsExactlyInAnyOrderElementsOf(figures(runs("resize-22.05/sacct.psv")));
    }

    @Test
    void aRevokedSiblingIsTheSameFromEverySource() throws IOException {
        for (String said : List.of(
                "JobID|State|Submit|Start|End|AllocTRES\n67108870|REVOKED|1798903834|None|1798903834|",
                "{\"jobs\": [{\"job_id\": 67108870, \"job_state\": [\"PENDING\", \"REVOKED\"], \"submit_time\": 1798903834, \"start_time\": 1798903851, \"end_time\": 1798904451}]}",
                "{\"jobid\": 67108870, \"state\": \"COMPLETED\", \"@submit\": \"2027-01-02T15:30:34\", \"@start\": \"2027-01-02T15:30:34\", \"@end\": \"2027-01-02T15:30:34\"}")) {
            assertThat(Read.text(said).runs())
                    .extracting(Run::state, Run::start, Run::end)
                    .containsExactly(tuple(RunState.REVOKED, null, 1_798_903_834L));
        }
    }

    @Test
    void aResizeThatIsWrittenASecondLateDoublesNoRun() throws IOException {
        String log = Files.readString(Read.SAMPLES.resolve("resize-22.05/jobcomp.log"));
        List<Run> observations = new ArrayList<>(Read.text(log.replace(
                        "StartTime=2027-01-02T14:00:15 EndTime=2027-01-02T14:00:15 NodeList=cpu",
                        "StartTime=2027-01-02T14:00:15 EndTime=2027-01-02T14:00:16 NodeList=cpu"))
                .runs());
        observations.addAll(runs("resize-22.05/sacct.psv"));

        assertThat(RunMerge.of(observations).values())
                .containsExactlyInAnyOrderElementsOf(runs("resize-22.05/sacct.psv"));
    }

    @Test
    void aStartEventCountsUntilItsFinishComes() throws IOException {
        String start =
                "{\"jobid\":5,\"@submit\":\"2025-04-07T07:55:00\",\"@start\":\"2025-04-07T08:00:00\",\"nodes\":\"n1\",\"tres_alloc\":\"cpu=2\",\"state\":null,\"@end\":null}\n";
        String finish =
                start.replace("\"state\":null,\"@end\":null", "\"state\":\"FAILED\",\"@end\":\"2025-04-07T08:01:00\"");

        assertThat(Read.text(start).job("5").state()).isEqualTo(RunState.RUNNING);
        assertThat(RunMerge.of(Read.text(finish + start).runs()).values())
                .extracting(Run::state, Run::activeSeconds)
                .containsExactly(tuple(RunState.FAILED, 60L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"[%s,\n%s]", "[%s,%s]", "[\n%s,\n%s\n]\n"})
    void messagesCanBeAList(String list) throws IOException {
        String message =
                "{\"jobid\":%d,\"@submit\":\"2025-04-07T07:55:00\",\"@end\":\"2025-04-07T08:00:00\",\"state\":\"CANCELLED\"}";

        assertThat(Read.text(list.formatted(message.formatted(1), message.formatted(2)))
                        .runs())
                .extracting(Run::jobId)
                .containsExactly(1L, 2L);
    }

    @Test
    void aSpoolMergesWhatItHadToPutOnDisk() throws IOException {
        try (RunSpool spool = new RunSpool()) {
            for (int i = 0; i < 6000; i++) {
                RunDraft run = Drafts.completed("lab", i % 2000, 1000, 1001 + i / 2000);
                run.name = "x".repeat(10_000);
                spool.add(run.toRun());
            }
            List<Long> seconds = new ArrayList<>();
            for (int bucket = 0; bucket < RunSpool.BUCKETS; bucket++) {
                spool.merged(bucket).values().forEach(run -> seconds.add(run.activeSeconds()));
            }

            assertThat(seconds).hasSize(2000).containsOnly(3L);
        }
    }

    @Provide
    Arbitrary<String> records() {
        return Arbitraries.of(new TreeSet<>(SOURCES.keySet()));
    }

    /** As the usage service does it: in batches of any size, each merged into what is stored. */
    private static Collection<Run> mergedPiecemeal(List<Run> observations, Random random) {
        List<Run> stream = new ArrayList<>(observations);
        observations.stream().filter(run -> random.nextBoolean()).forEach(stream::add);
        Collections.shuffle(stream, random);
        List<Run> stored = new ArrayList<>();
        for (Run run : stream) {
            stored.add(run);
            if (random.nextBoolean()) {
                stored = new ArrayList<>(RunMerge.of(stored).values());
            }
        }
        return RunMerge.of(stored).values();
    }

    private static List<Run> others(String record, Random random) {
        String folder = record.substring(0, record.indexOf('/') + 1);
        return SOURCES.get(record).stream()
                .flatMap(file -> runs(folder + file).stream())
                .filter(run -> random.nextInt(4) > 0)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static List<Run> named(String file, String name) {
        return RunMerge.of(runs(file)).values().stream()
                .filter(run -> run.name().equals(name))
                .sorted(Comparator.comparingLong(Run::submit))
                .toList();
    }

    private static List<String> figures(Collection<Run> runs) {
        return runs.stream()
                .map(run -> Arrays.asList(
                                run.key(),
                                run.user(),
                                run.account(),
                                run.partition(),
                                run.qos(),
                                run.state(),
                                run.start(),
                                run.end(),
                                run.activeSeconds(),
                                run.allocated())
                        .toString())
                .toList();
    }

    private static List<Run> runs(String file) {
        return READ.computeIfAbsent(file, name -> {
            try {
                return Read.sample(name).runs();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
