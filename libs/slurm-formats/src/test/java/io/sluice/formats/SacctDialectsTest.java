package io.sluice.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same listing, printed or saved in other ways. */
class SacctDialectsTest {
    private static final List<String> HEADINGS = List.of(
            "JobID",
            "JobIDRaw",
            "User",
            "State",
            "Submit",
            "Start",
            "End",
            "ElapsedRaw",
            "ReqTRES",
            "AllocTRES",
            "JobName",
            "NodeList",
            "TotalCPU");

    @Property(seed = "11")
    void aSpreadsheetsCopyGivesTheSameRuns(
            @ForAll("names") String name,
            @ForAll("separators") String separator,
            @ForAll boolean quotesAll,
            @ForAll boolean titled)
            throws IOException {
        UnaryOperator<String> cell =
                text -> quotesAll || text.chars().anyMatch(c -> (separator + "\"\n").indexOf(c) >= 0)
                        ? '"' + text.replace("\"", "\"\"") + '"'
                        : text;
        String empty = separator.repeat(HEADINGS.size() - 1) + "\r\n";
        // It takes the step 7.0 for the number 7.
        String saved = "\uFEFF" + (titled ? "Jobs of April" + empty + empty : "")
                + rows(name)
                        .map(row -> row.stream()
                                .map(text -> text.equals("7.0") ? "7" : text)
                                .map(cell)
                                .collect(Collectors.joining(separator, "", "\r\n")))
                        .collect(Collectors.joining())
                + empty;

        assertSameAsClean(Read.text(saved), name);
    }

    @Property(seed = "12")
    void anyDelimiterAndLineEndsInANameAreRead(
            @ForAll("names") String name, @ForAll("delimiters") String delimiter, @ForAll boolean ends)
            throws IOException {
        assertSameAsClean(Read.text(printed(name, delimiter, ends)), name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"|", "|#", ";", "\t", ",", "^"})
    void columnsStandInForAHeader(String delimiter) throws IOException {
        for (boolean ends : List.of(true, false)) {
            String text = printed("fit", delimiter, ends);
            SlurmFile.Options options = SlurmFile.Options.parse(
                    "lab", "UTC", String.join(",", HEADINGS).toLowerCase(Locale.ROOT), false);

            assertSameAsClean(Read.bytes(text.substring(text.indexOf('\n') + 1).getBytes(UTF_8), options), "fit");
            assertSameAsClean(Read.bytes(text.getBytes(UTF_8), options), "fit");
        }
    }

    @Test
    void fixedWidthsCountBytes() throws IOException {
        assertSameAsClean(Read.text(fixed("größe 模型", 40)), "größe 模型");
    }

    @Test
    void aValueThatIsCutOffIsNeverGuessed() throws IOException {
        Read read = Read.text(fixed("fit", 19));

        assertThat(read.runs()).extracting(Run::job).containsExactly("8_[1,3-4]");
        assertThat(read.reading().rejections())
                .singleElement()
                .extracting(Reading.Rejection::cause)
                .asString()
                .startsWith("AllocTRES 'cpu=2,gres/gpu=1,m+' is cut off; export it with: sacct -a -D");
    }

    @Test
    void theDelimiterIsNotTakenFromTheTimes() throws IOException {
        String line =
                "1001|bob|phys|2025-01-01T00:00:00|2025-01-01T00:01:00|2025-01-01T01:01:00|01:00:00|COMPLETED|cpu=4";
        SlurmFile.Options options = SlurmFile.Options.parse(
                "lab", "UTC", "JobID,User,Account,Submit,Start,End,Elapsed,State,AllocTRES", false);

        for (String delimiter : List.of("|", ",", ";")) {
            assertThat(Read.bytes(line.replace("|", delimiter).getBytes(UTF_8), options)
                            .seconds(Tres::cpus))
                    .isEqualTo(14_400);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"5\" a", "\"a", "\""})
    void aLoneQuoteSwallowsNoRun(String name) throws IOException {
        String line = ";FAILED;1744012500;1744012800;1744016400;cpu=1;" + name + "\n";

        assertThat(Read.text("JobID;State;Submit;Start;End;AllocTRES;JobName\n1" + line + "2" + line + "3" + line)
                        .runs())
                .extracting(Run::name)
                .containsExactly(name, name, name);
    }

    @Test
    void aStepSavedAsItsJobsIdIsToldByItsTimes() throws IOException {
        assertThat(Read.text("""
                JobID;State;Submit;Start;End;AllocTRES
                7;REQUEUED;1744012500;1744012800;1744012900;cpu=1
                7;CANCELLED;1744012801;1744012801;1744012900;cpu=1
                7;RESIZING;1744012900;1744013000;1744013100;cpu=2
                7;FAILED;1744013100;1744013100;1744013200;cpu=1
                """).runs())
                .extracting(Run::state)
                .containsExactly(RunState.REQUEUED, RunState.RESIZING, RunState.FAILED);
    }

    @Test
    void theAdvisedExportLetsNoNamePoseAsARecordOrAHeader() throws IOException {
        String name = "x|\n9|9|bob|FAILED|1744012500|1744012800|1744016400|3600||cpu=9|y|n1||\nJobID|State";

        assertSameAsClean(Read.text(printed(name, "|4711|", true)), name);
    }

    @ParameterizedTest
    @CsvSource({"FAILED,PER_NODE:gpu:2,GPU-seconds are too low", "RUNNING,'',sacct -T has cut times"})
    void totalsThatAreTooLowAreTold(String state, String request, String note) throws IOException {
        assertThat(Read.text("JobID|State|Submit|Start|End|ElapsedRaw|AllocTRES|ReqGRES\n1|" + state
                                + "|1744012500|1744012800|1744016400|3600|cpu=4|" + request)
                        .reading()
                        .notes())
                .singleElement()
                .asString()
                .contains(note);
    }

    @Test
    void oldListingsHaveTheirGpusInAllocGres() throws IOException {
        assertThat(Read.text(
                                "JobID|State|Submit|Start|End|AllocCPUS|AllocGRES\n1|FAILED|1744012500|1744012800|1744016400|4|gpu:2")
                        .job("1")
                        .allocated())
                .hasToString("cpu=4,gres/gpu=2");
    }

    @Test
    void aJobSavedAsADecimalIsNoStep() throws IOException {
        assertThat(Read.text(
                                "JobIDRaw,User,State,Submit,Start,End,AllocTRES\n7.0,asha,FAILED,1744012500,1744012800,1744016400,cpu=1")
                        .runs())
                .extracting(Run::job)
                .containsExactly("7");
    }

    @Provide
    Arbitrary<String> names() {
        return Arbitraries.strings().withChars("\n \"',;=ab1模").ofMaxLength(12);
    }

    @Provide
    Arbitrary<String> separators() {
        return Arbitraries.of(",", ";", "\t");
    }

    @Provide
    Arbitrary<String> delimiters() {
        return Arbitraries.of("|", "|4711|", "|#", "^", "@@", "|~!");
    }

    private static void assertSameAsClean(Read read, String name) {
        assertThat(read.reading().rejections()).isEmpty();
        assertThat(read.runs())
                .extracting(
                        Run::job,
                        Run::name,
                        Run::nodes,
                        Run::activeSeconds,
                        run -> run.allocated().toString(),
                        run -> run.extras().cpuMillis())
                .containsExactly(
                        tuple("7", name, "n[1,3]", 3600L, "cpu=2,gres/gpu=1,mem=1024M", 61_500L),
                        tuple("8_[1,3-4]", "wait", "", 0L, "", null));
    }

    private static Stream<List<String>> rows(String name) {
        String start = "2025-04-07T08:00:00";
        String end = "2025-04-07T09:00:00";
        return Stream.of(
                HEADINGS,
                List.of(
                        "7",
                        "7",
                        "asha",
                        "COMPLETED",
                        "2025-04-07T07:55:00",
                        start,
                        end,
                        "3600",
                        "cpu=2,mem=1G",
                        "cpu=2,gres/gpu=1,mem=1G",
                        name,
                        "n[1,3]",
                        "00:00:00"),
                List.of(
                        "7.0",
                        "7.0",
                        "",
                        "COMPLETED",
                        start,
                        start,
                        end,
                        "3600",
                        "",
                        "cpu=2",
                        "srun",
                        "n1",
                        "01:01.500"),
                List.of(
                        "8_[1,3-4]",
                        "8",
                        "asha",
                        "PENDING",
                        start,
                        "Unknown",
                        "Unknown",
                        "0",
                        "cpu=1",
                        "",
                        "wait",
                        "None assigned",
                        "00:00:00"));
    }

    private static String printed(String name, String delimiter, boolean ends) {
        return rows(name)
                .map(row -> String.join(delimiter, row) + (ends ? delimiter : "") + "\n")
                .collect(Collectors.joining());
    }

    private static String fixed(String name, int width) {
        UnaryOperator<String> fit = text -> text.length() > width
                ? text.substring(0, width - 1) + "+ "
                : " ".repeat(width - text.getBytes(UTF_8).length) + text + " ";
        List<String> lines = rows(name)
                .map(row -> row.stream().map(fit).collect(Collectors.joining()))
                .collect(Collectors.toCollection(ArrayList::new));
        lines.add(1, ("-".repeat(width) + " ").repeat(HEADINGS.size()));
        return String.join("\n", lines);
    }
}
