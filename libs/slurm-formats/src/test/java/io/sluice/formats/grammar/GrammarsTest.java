package io.sluice.formats.grammar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrammarsTest {
    @Property(seed = "3")
    void durationsReadWhatTheyWrite(@ForAll @LongRange(max = 400_000_000) long seconds) {
        assertThat(Durations.seconds(Durations.text(seconds))).isEqualTo(seconds);
    }

    @ParameterizedTest
    @CsvSource({
        "90,5400",
        "10:00,600",
        "2-00:00:00,172800",
        "1:01,120",
        "1-2,93600",
        "1-2:03,93780",
        "-1,",
        "UNLIMITED,",
        "Partition_Limit,"
    })
    void readsTimeLimits(String text, Long seconds) {
        assertThat(Durations.limitSeconds(text)).isEqualTo(seconds);
    }

    @Property(seed = "4")
    void timesAgreeWithTheJdk(@ForAll @LongRange(min = 1_000_000_000, max = 4_000_000_000L) long second) {
        ZoneId zone = ZoneId.of("America/Chicago");
        String printed = DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                Instant.ofEpochSecond(second).atZone(zone));

        assertThat(Times.epochSeconds(printed, zone, second)).isEqualTo(second);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            r07-[08-11]          | r07-08 r07-09 r07-10 r07-11
            crag[8-11]           | crag8 crag9 crag10 crag11
            a,f[099-100,107],b   | a f099 f100 f107 b
            r[0-1]_b[0-1]        | r0_b0 r0_b1 r1_b0 r1_b1
            """)
    void expandsHostLists(String list, String hosts) {
        assertThat(HostList.expand(list)).containsExactly(hosts.split(" "));
    }

    @Test
    void joinsHosts() {
        assertThat(HostList.of(List.of("n03", "login", "n01", "n02", "n07", "n100", "r1b2")))
                .isEqualTo("login,n100,n[01-03,07],r1b2");
    }

    @Property(seed = "4")
    void joinedHostsExpandToThemselves(
            @ForAll Set<@Chars({'n', '0', '1', '9'}) @StringLength(min = 1, max = 12) String> hosts) {
        assertThat(HostList.expand(HostList.of(hosts))).containsExactlyInAnyOrderElementsOf(hosts);
    }

    @ParameterizedTest
    @ValueSource(strings = {"n[3-1]", "n[1-2", "n]", "n[0-999999999]", "a[0-999]b[0-999]"})
    void refusesWrongOrHugeHostLists(String list) {
        assertThatThrownBy(() -> HostList.expand(list)).isInstanceOf(IllegalArgumentException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gpu:4(S:0-1)                                   | {untyped=4}
            gpu:a100:3(IDX:0,2-3),gpu:V100:1(IDX:4)        | {a100=3, v100=1}
            gpu:(null):2(IDX:0-1),shard:2(2/4,0/4),mps:100 | {untyped=2}
            gpu:a100:1,gpu:1g.10gb:21                      | {1g.10gb=21, a100=1}
            gres:gpu:a100,gres/gpu:2,gres/gpumem=4G        | {a100=1, untyped=2}
            cpu=4,gres/gpu:v100=3,gpu(CNT:2)               | {untyped=2, v100=3}
            gpu(IDX:0-1,3)                                 | {untyped=3}
            (null)                                         | {}
            gpu:rtx8000:0(IDX:N/A),gpfs:no_consume:1       | {}
            """)
    void countsGpus(String gres, String byType) {
        assertThat(Gres.gpus(Gres.parse(gres))).hasToString(byType);
    }

    @Property(seed = "13")
    void gresListsReadWhatSlurmWouldWrite(
            @ForAll @Size(max = 8) Set<@IntRange(max = 15) Integer> indices, @ForAll @IntRange(max = 99) int shards) {
        List<Integer> sorted = indices.stream().sorted().toList();
        String listed =
                sorted.isEmpty() ? "N/A" : sorted.stream().map(String::valueOf).collect(Collectors.joining(","));

        assertThat(Gres.parse("gpu:a100_3g.20gb:" + sorted.size() + "(IDX:" + listed + "),shard:" + shards + "(0/99,"
                        + shards + "/99),bandwidth:lustre:no_consume:4K"))
                .containsExactly(
                        new Gres("gpu", "a100_3g.20gb", sorted.size(), sorted),
                        new Gres("shard", "", shards, shards > 0 ? List.of(1) : List.of()),
                        new Gres("bandwidth", "lustre", 4096, List.of()));
    }

    @Test
    void refusesMoreIndicesThanANodeHas() {
        assertThatThrownBy(() -> Gres.parse("a(IDX:0-3999)".repeat(66))).hasMessageContaining("limited to 4096");
    }

    @Property(seed = "14")
    void memoryScalesByPowersOf1024(
            @ForAll @LongRange(max = 100_000) long gib, @ForAll @IntRange(min = 1, max = 512) int cpus) {
        assertThat(Memory.requestedMib(gib + "Gc", cpus, 1))
                .isEqualTo(Memory.requestedMib(1024 * gib + "n", 1, cpus))
                .isEqualTo(1024 * gib * cpus);
        assertThat(Memory.usedKib(gib + ".50G"))
                .isEqualTo(Memory.usedKib(Long.toString((2 * gib + 1) << 29)))
                .isEqualTo((2 * gib + 1) << 19);
    }

    @Property(seed = "15")
    void waitingTasksAreThoseOfTheirRange(
            @ForAll @IntRange(max = 50) int first,
            @ForAll @IntRange(max = 50) int length,
            @ForAll @IntRange(min = 1, max = 7) int step) {
        String label = "9_[" + first + "-" + (first + length) + ":" + step + "%2]";
        List<Integer> tasks = IntStream.iterate(first, task -> task <= first + length, task -> task + step)
                .boxed()
                .toList();

        assertThat(IntStream.range(0, 110).filter(task -> JobLabels.waits(label, task)))
                .containsExactlyElementsOf(tasks);
        assertThat(JobLabels.tasks(label)).isEqualTo(tasks.size());
        assertThat(JobLabels.tasks(label.replace("%2]", ",..."))).isNull();
    }

    @ParameterizedTest
    @CsvSource({"22:53.824,1373824", "1-00:00:01,86401000", "00:00.5,500"})
    void readsCpuTime(String text, long millis) {
        assertThat(Durations.millis(text)).isEqualTo(millis);
    }

    @ParameterizedTest
    @CsvSource({
        "IDLE+DRAIN,IDLE DRAIN",
        "down*,DOWN NOT_RESPONDING",
        "idle~,IDLE POWERED_DOWN",
        "drained,DRAIN",
        "MIXED+RESERVED+MAINT,MIXED MAINTENANCE RESERVED"
    })
    void readsNodeStates(String text, String states) {
        assertThat(NodeStates.parse(text)).containsExactly(states.split(" "));
    }
}
