package io.sluice.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.contracts.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("StringConcatToTextBlock") // line endings are under test
class SacctReaderTest {
    private static final String HEADER = "JobID|State|Submit|Start|End|ElapsedRaw|AllocTRES|JobName\n";
    private static final String TIMES = "2025-04-07T07:55:00|2025-04-07T08:00:00|2025-04-07T09:00:00";
    private static final String LINE = "1|COMPLETED|" + TIMES + "|3600|cpu=2,mem=1G|fit\n";

    @ParameterizedTest
    @ValueSource(strings = {"slurm-22.05", "slurm-24.11"})
    void allColumnsAndRawNumbersGiveTheSameRuns(String version) throws IOException {
        Read all = Read.sample(version + "/sacct-all.psv");

        assertThat(all.reading().rejections()).isEmpty();
        assertThat(all.job("4").name()).isEqualTo("pipe|in|name");
        assertThat(all.runs())
                .hasSize(43)
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("timeLimitSeconds", "extras")
                .isEqualTo(Read.sample(version + "/sacct-raw.psv").runs());
    }

    @Property(seed = "2")
    void anyNameSurvivesInAnyColumn(@ForAll("names") String name, @ForAll @IntRange(max = 7) int place)
            throws IOException {
        List<String> headings =
                new ArrayList<>(List.of("JobID", "State", "Submit", "Start", "End", "ElapsedRaw", "AllocTRES"));
        List<String> cells = new ArrayList<>(List.of(("1|COMPLETED|" + TIMES + "|3600|cpu=2,mem=1G").split("\\|")));
        headings.add(place, "JobName");
        cells.add(place, name);

        Read read = Read.text(String.join("|", headings) + "\n" + String.join("|", cells));

        assertThat(read.runs()).extracting(Run::name, Run::activeSeconds).containsExactly(tuple(name, 3600L));
    }

    @Provide
    Arbitrary<String> names() {
        return Arbitraries.strings().withChars("|| \"',;=ab1模").ofMaxLength(20);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFJobs of April\r\n\r\njobid;STATE;submit;Start;End;Elapsed;AllocTRES;Job Name\r\n;;;;;;;\r\n"
                        + "1;completed;2025-04-07 07:55:00;2025/4/7 8:00:00;2025-04-07T11:00:00+02:00;01:00:00;cpu=2,mem=1G;fit\r\n",
                "\"JobID\",\"State\",\"Submit\",\"Start\",\"End\",\"AllocTRES\",\"JobName\"\n"
                        + "1,COMPLETED,1744012500,1744012800,1744016400,\"cpu=2,mem=1024M\",fit",
                "JobID|State|Submit|Start|End|ElapsedRaw|AllocTRES|JobName|\n1|COMPLETED|" + TIMES
                        + "|3600|cpu=2,mem=1G|fit|\n",
                HEADER
                        + "1|COMPLETED|07.04.2025 07:55:00|7 Apr 2025 08:00:00|2025-04-07T09:00:00.000Z|3600.0|cpu=2,mem=1G|fit",
                "JobID|State|Submit|Start|End|ReqTRES\n" + HEADER + LINE
            })
    void otherSpellingsGiveTheSameRun(String text) throws IOException {
        Read read = Read.text(text);

        assertThat(read.reading().rejections()).isEmpty();
        assertThat(read.runs()).isEqualTo(Read.text(HEADER + LINE).runs()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '"', textBlock = """
            COMPLETED           > FOO                 > State 'FOO': not a job state of Slurm
            2025-04-07T07:55:00 > 04/07/2025 07:55    > Submit '04/07/2025 07:55': not a time with the year first
            2025-04-07T07:55:00 > 2025-02-30T07:55:00 > Submit '2025-02-30T07:55:00': no such date
            2025-04-07T07:55:00 > Unknown             > Submit is missing
            2025-04-07T09:00:00 > Unknown             > the state is COMPLETED, but there is no end time
            2025-04-07T09:00:00 > 2025-04-07T07:59:00 > the run ends before it starts
            2025-04-07T08:00:00 > Unknown             > the run has elapsed time, but no start
            3600                > 1.5                 > ElapsedRaw '1.5': not a whole number
            3600                > 432000              > the elapsed time is longer than from start to end
            cpu=2               > cpu=two             > AllocTRES 'cpu=two,mem=1G': not a TRES list
            1|                  > 1_4|                > JobID '1_4': a part of an array
            1|                  > 1.23E+07|           > JobID '1.23E+07': not a whole number
            |fit                > ""                  > the line has 7 fields, but the header has 8
            """)
    void rejectsABadLineAndKeepsTheOthers(String good, String bad, String cause) throws IOException {
        Read read = Read.text(HEADER + LINE + LINE.replace(good, bad) + LINE);

        assertThat(read.runs()).hasSize(2);
        assertThat(read.reading().rejections()).singleElement().satisfies(rejection -> {
            assertThat(rejection.line()).isEqualTo(3);
            assertThat(rejection.cause()).startsWith(cause);
        });
    }

    @Test
    void refusesAFileThatLacksWhatAFigureNeeds() {
        assertThatThrownBy(() -> Read.text("JobID|State|Start|End\n"))
                .hasMessageContaining("lacks Submit, AllocTRES; export it with: sacct -a");
        assertThatThrownBy(() -> Read.text("hello\n")).hasMessageContaining("this is no output of sacct");
        assertThatThrownBy(() -> Read.bytes((HEADER + LINE).getBytes(UTF_8), null, "UTC"))
                .hasMessageContaining("--cluster");
        assertThatThrownBy(() -> Read.text(HEADER + "x".repeat(9 << 20)))
                .hasMessageContaining("line 2 is over the limit");
    }

    @Test
    void requestedAmountsStandInAndAreMarked() throws IOException {
        Run run = Read.text(
                        "JobID|State|Submit|Start|End|ReqCPUS|ReqTRES\n1|COMPLETED|" + TIMES + "|20|cpu=12,gres/gpu=4")
                .job("1");

        assertThat(run.estimated()).isTrue();
        assertThat(run.allocated()).hasToString("cpu=20,gres/gpu=4");
    }

    @Test
    void elapsedTimeTellsWhichOfARepeatedHourIsMeant() throws IOException {
        String line = "1|COMPLETED|2025-10-26T02:00:00|2025-10-26T02:30:00|2025-10-26T02:40:00|4200|cpu=1|x";

        assertThat(Read.bytes((HEADER + line).getBytes(UTF_8), "lab", "Europe/Paris")
                        .job("1")
                        .wallSeconds())
                .isEqualTo(4200);
        String startsInIt = "1|COMPLETED|2025-10-25T20:00:00|2025-10-26T02:30:00|2025-10-26T04:00:00|5400|cpu=1|x";
        assertThat(Read.bytes((HEADER + startsInIt).getBytes(UTF_8), "lab", "Europe/Paris")
                        .job("1")
                        .wallSeconds())
                .isEqualTo(5400);
    }

    @Test
    void theRecordAfterAResizeCountsOnlyItsOwnTime() throws IOException {
        Run run = Read.text(
                        HEADER + "1|COMPLETED|2025-04-07T08:20:00|2025-04-07T08:00:00|2025-04-07T09:00:00|3600|cpu=1|x")
                .job("1");

        assertThat(run.start()).isEqualTo(run.submit());
        assertThat(run.activeSeconds()).isEqualTo(2400);
    }

    @Test
    void readsJoinedGzipFilesAndKeepsWhatPrecedesDamage() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        for (int part = 0; part < 2; part++) {
            try (OutputStream gzip = new GZIPOutputStream(file)) {
                gzip.write((HEADER + LINE.repeat(20_000)).getBytes(UTF_8));
            }
        }

        assertThat(Read.bytes(file.toByteArray(), "lab", "UTC").runs()).hasSize(40_000);
        Read cut = Read.bytes(Arrays.copyOf(file.toByteArray(), file.size() * 3 / 4), "lab", "UTC");
        assertThat(cut.runs()).hasSizeBetween(20_000, 39_999);
        assertThat(cut.reading().rejections())
                .extracting(Reading.Rejection::cause)
                .containsExactly("the gzip data is cut off or damaged; the rest was not read");
    }
}
