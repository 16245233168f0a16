package io.sluice.formats.grammar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrammarsTest {
    @Property(seed = "3")
    void durationsReadWhatTheyWrite(@ForAll @LongRange(max = 400_000_000) long seconds) {
        assertThat(Durations.seconds(Durations.text(seconds))).isEqualTo(seconds);
    }

    @ParameterizedTest
    @CsvSource({"90,5400", "10:00,600", "2-00:00:00,172800", "UNLIMITED,", "Partition_Limit,"})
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
            gpu:a100:1,gpu:1g.10gb:21                      | {a100=1}
            gpu:rtx8000:0(IDX:N/A),gpfs:no_consume:1       | {}
            """)
    void countsWholeCards(String gres, String byType) {
        assertThat(Gres.gpus(gres)).hasToString(byType);
    }
}
