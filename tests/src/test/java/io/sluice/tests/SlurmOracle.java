package io.sluice.tests;

import static io.sluice.tests.Product.fields;
import static io.sluice.tests.Product.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds what Sluice answers against what the lab's own commands print. */
final class SlurmOracle {
    private SlurmOracle() {}

    static void rawUsageEqualsSshares(Product sluice, Lab lab) {
        assertThat(shares(sluice.json("fairshare --runs-only"), "account", "user", "rawUsage"))
                .containsExactlyInAnyOrderElementsOf(sshare(lab, "Account,User,RawUsage"));
    }

    static void fairshareEqualsSshare(Product sluice, Lab lab, boolean withLevels) {
        List<String> fields = List.of(
                        "account",
                        "user",
                        "partition",
                        "rawShares",
                        "normShares",
                        "rawUsage",
                        "normUsage",
                        "effectiveUsage",
                        "fairShare",
                        "levelFs")
                .subList(0, withLevels ? 10 : 9);
        assertThat(shares(sluice.json("fairshare --runs-only"), fields.toArray(String[]::new)))
                .hasSizeGreaterThan(60)
                .containsExactlyInAnyOrderElementsOf(
                        sshare(lab, String.join(",", fields).replace("effective", "effectv")));
    }

    static void prioritiesEqualSprios(Product sluice, Lab lab) {
        JsonNode ours = sluice.json("priorities").path("rows");
        List<String> terms =
                List.of("priority", "age", "association", "fairShare", "jobSize", "partitionTerm", "qos", "nice");
        assertThat(ours.valueStream()
                        .map(row -> row.path("job").asText() + " "
                                + terms.stream()
                                        .map(term -> Long.toString(
                                                (long) Math.rint(row.path(term).asDouble())))
                                        .collect(Collectors.joining(" "))))
                .hasSize(4)
                .containsExactlyInAnyOrderElementsOf(lab.run("sprio", "-h", "-o", "%i %Y %A %B %F %J %P %Q %N")
                        .lines()
                        .toList());
    }

    static List<String> sshare(Lab lab, String columns) {
        return lab.run("sshare", "-amnP", "-o", columns)
                .lines()
                .map(String::strip)
                .toList();
    }

    /** The rows of a report as sshare -P would print them. */
    static List<String> shares(JsonNode report, String... fields) {
        return report.path("rows")
                .valueStream()
                .map(row ->
                        Stream.of(fields).map(field -> asInSshare(row, field)).collect(Collectors.joining("|")))
                .toList();
    }

    private static String asInSshare(JsonNode row, String field) {
        JsonNode value = row.path(field);
        if (value.isNull()) {
            return field.equals("rawShares") && row.hasNonNull("normUsage") ? "parent" : "";
        }
        return value.isFloatingPointNumber()
                ? String.format(Locale.ROOT, "%.6f", value.asDouble())
                : value.asText().replace("Infinity", "inf");
    }

    static void theQueueEqualsSqueues(Product sluice, Lab lab) {
        // Slurm has two wordings for unavailable nodes.
        UnaryOperator<String> brief =
                line -> line.replaceFirst("(ReqNodeNotAvail).*", "$1").replaceFirst("(RUNNING|SUSPENDED) .*", "$1");
        assertThat(rows(sluice.json("queue"), "job", "user", "state", "reason"))
                .map(brief)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(lab.run("squeue", "-ah", "-o", "%i %u %T %r")
                        .lines()
                        .map(brief)
                        .toList());
    }

    static void everyRunIsThereOnce(Product sluice, Lab lab) {
        List<String> slurm = lab.run(
                        "env",
                        "SLURM_TIME_FORMAT=%s",
                        "sacct",
                        "-a",
                        "-D",
                        "-X",
                        "-nP",
                        "--noconvert",
                        "-S",
                        "now-1day",
                        "-E",
                        "now+2hours",
                        "-o",
                        "JobID,JobIDRaw,User,Account,Partition,QOS,State,Submit,Eligible,Start,End,ElapsedRaw,ReqTRES,AllocTRES")
                .lines()
                .map(SlurmOracle::asInTheApi)
                .toList();
        List<String> api = new ArrayList<>();
        for (JsonNode run :
                sluice.get("runs?cluster=lab&limit=1000", sluice.adminToken()).path("rows")) {
            // sacct's window leaves out a job that never became eligible.
            if (run.hasNonNull("eligible")) {
                api.add(fields(
                                run,
                                "job",
                                "jobId",
                                "user",
                                "account",
                                "partition",
                                "qos",
                                "state",
                                "submit",
                                "eligible",
                                "start",
                                "end",
                                "activeSeconds",
                                "requested",
                                "allocated")
                        + " " + run.path("hourlyRate").longValue());
                assertThat(run.path("rateBasis").asText("none"))
                        .isEqualTo(run.hasNonNull("start") ? "PARTITION_WEIGHTS" : "none");
            }
        }

        assertThat(api).hasSizeGreaterThan(40).containsExactlyInAnyOrderElementsOf(slurm);
    }

    private static String asInTheApi(String line) {
        String[] cells = line.split("\\|", -1);
        Matcher billing = Pattern.compile("billing=(\\d+)").matcher(cells[13]);
        cells[6] = cells[6].split(" ")[0];
        if (cells[13].isEmpty() && cells[9].equals(cells[10])) {
            cells[9] = "None"; // sacct prints either for a job that was cancelled while it waited
        }
        for (int time = 7; time <= 10; time++) {
            cells[time] = cells[time].matches("\\d+")
                    ? Instant.ofEpochSecond(Long.parseLong(cells[time])).toString()
                    : "null";
        }
        for (int tres = 12; tres <= 13; tres++) {
            cells[tres] = Stream.of(cells[tres].replace("M,", ",").split(","))
                    .sorted(Comparator.comparing(item -> item.split("=")[0]))
                    .collect(Collectors.joining(","));
        }
        return String.join(" ", cells) + " " + (billing.find() ? billing.group(1) : "0");
    }
}
