package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.formats.Read;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The totals that come with the samples, through the command. */
class DryRunTest {
    private record Result(int status, JsonNode total, String err) {
        String figures(String... names) {
            return Stream.of(names).map(name -> total.path(name).asText()).collect(Collectors.joining(" "));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "01-gpu-typed-and-untyped.txt,5 68800 14400",
        "02-reqmem-suffixes.txt,6 37200 0",
        "03-delimiter-in-job-name.txt,4 3800 0",
        "04-never-started.txt,5 6000 0",
        "05-requeued-runs.txt,3 38400 9600",
        "06-array-ranges.txt,5 3000 0",
        "07-hostlist-padding.txt,5 1900 0",
        "08-json-infinite.txt,0 0 0"
    })
    void pitfallsGiveTheirTotalsAlsoWhenReadTwice(String name, String totals) throws IOException {
        String file = Read.SAMPLES.resolve("pitfalls/" + name).toString();

        assertThat(dryRun(file, file).figures("runs", "cpuSeconds", "gpuSeconds", "rejected"))
                .isEqualTo(totals + " 0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            graham/graham-2021-reshaped-sacct.txt.gz           | 133025 26453662675 325586053 0
            xdmod/pozidriv.log.gz                              | 11704 259143395 0 0
            xdmod/phillips.log.gz                              | 4285 42364758 1824886 0
            xdmod/accounting-logs.log                          | 4 77855376 0 0
            xdmod/unknown-job-state.log                        | 0 0 0 2
            sonar/sacct-2025.txt                               | 122 215003524 3360033 0
            sonar/sacct-2024.txt                               | 29 214835 3007 0
            sonar/scontrol-job-pending.txt                     | 3 0 0 0
            gcm/sacct-all-steps-only.txt                       | 0 0 0 0
            gcm/sacct-invalid-utf8.txt                         | 2 7311 8004 0
            gcm/sacct-multiline-submitline.txt                 | 2 1154523136 103664640 0
            gcm/sacct-truncated-line.txt                       | 0 0 0 1
            gcm/sacct-four-columns.txt                         | 306 null null 0
            sarc/sacct-21_8_8.json                             | 1 345204 86301 0
            sarc/sacct-22_5_9.json                             | 1 11942688 1990448 0
            sarc/sacct-23_2_6.json                             | 1 335413324 167706662 0
            sarc/sacct-23_11_5.json                            | 1 408915904 204457952 0
            slurm-web/24.05-v0.0.41/slurmdb-job-completed.json | 1 1 0 0
            slurm-web/24.11-v0.0.42/slurmdb-job-completed.json | 1 1952 0 0
            slurm-web/25.05-v0.0.43/slurmdb-job-completed.json | 1 960 0 0
            slurm-web/25.11-v0.0.44/slurmdb-job-completed.json | 1 120 0 0
            slurm-web/24.05-v0.0.41/slurmdb-job-pending.json   | 1 0 0 0
            slurm-web/25.11-v0.0.44/slurmdb-job-pending.json   | 1 0 0 0
            slurm-web/24.05-v0.0.41/slurm-job-unfound.json     | 0 0 0 1
            slurm-web/25.11-v0.0.44/slurm-job-unfound.json     | 0 0 0 1
            """)
    void runsAndTheirSeconds(String file, String totals) throws IOException {
        String path = Read.publicFile(file).toString();
        Result result = file.startsWith("sonar/sacct") ? dryRun("--columns=" + Read.LAYOUT_S, path) : dryRun(path);

        assertThat(result.figures("runs", "cpuSeconds", "gpuSeconds", "rejected"))
                .isEqualTo(totals);
        assertThat(result.status()).isEqualTo(totals.endsWith(" 0") ? 0 : 3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            slurm-web/24.05-v0.0.41/slurm-jobs.json                 | 14 193 0
            slurm-web/24.11-v0.0.42/slurm-jobs.json                 | 16 236 0
            slurm-web/25.05-v0.0.43/slurm-jobs.json                 | 19 227 0
            slurm-web/25.11-v0.0.44/slurm-jobs.json                 | 15 7 0
            slurm-web/24.05-v0.0.41/slurm-job-gpus-running.json     | 1 1 4
            slurm-web/24.11-v0.0.42/slurm-job-gpus-running.json     | 1 1 6
            slurm-web/25.05-v0.0.43/slurm-job-gpus-running.json     | 1 1 4
            slurm-web/25.11-v0.0.44/slurm-job-gpus-running.json     | 1 1 4
            slurm-web/24.05-v0.0.41/slurm-job-gpus-multi-nodes.json | 1 2 8
            slurm-web/25.11-v0.0.44/slurm-job-gpus-multi-nodes.json | 1 2 8
            telegraf/jobs-v0.0.38.json                              | 3 4 0
            """)
    void whatRunningJobsHold(String file, String totals) throws IOException {
        assertThat(dryRun(Read.publicFile(file).toString()).figures("runs", "runningCpus", "runningGpus"))
                .isEqualTo(totals);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            slurm-web/24.05-v0.0.41/slurm-nodes.json   | 100 6400 0
            slurm-web/24.11-v0.0.42/slurm-nodes.json   | 6 320 12
            slurm-web/25.05-v0.0.43/slurm-nodes.json   | 6 320 8
            slurm-web/25.11-v0.0.44/slurm-nodes.json   | 8 384 16
            lcrownover-exporter/nodes-v0.0.40.json     | 12 498 79
            telegraf/nodes-v0.0.38.json                | 3 108 0
            sckyzo-exporter/scontrol-nodes-24.11.7.txt | 20 640 40
            sckyzo-exporter/scontrol-nodes-26.05.2.txt | 20 640 40
            kfbatch/scontrol-nodes.txt                 | 35 4850 0
            hpc-toolset/slurm.conf                     | 2 2 0
            schedmd/slurm.conf.example                 | 32 32 0
            """)
    void nodes(String file, String totals) throws IOException {
        assertThat(dryRun(Read.publicFile(file).toString()).figures("nodes", "cpus", "gpus"))
                .isEqualTo(totals);
    }

    @ParameterizedTest
    @ValueSource(strings = {"slurm-22.05/sinfo.json.gz", "slurm-24.11/sinfo.json.gz"})
    void aNodeInSeveralPartitionsCountsOnce(String file) throws IOException {
        assertThat(dryRun(Read.SAMPLES.resolve(file).toString()).figures("nodes", "cpus", "gpus"))
                .isEqualTo("9 728 20");
    }

    @Test
    void whatAFileCannotTellIsNullAndTheCureIsNamed(@TempDir Path folder) throws IOException {
        Result result = dryRun(Files.writeString(
                        folder.resolve("jobs"),
                        "JobID|AllocCPUS|Elapsed|State\n7_1|2|00:01:00|FAILED\n7_2|4|00:01:00|FAILED\n")
                .toString());

        assertThat(result.figures("runs", "cpuSeconds", "gpuSeconds")).isEqualTo("2 360 null");
        assertThat(result.err()).contains("an import would be refused", "export it with: sacct -a -D");
    }

    private static Result dryRun(String... arguments) throws IOException {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Sluice.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.concat(Stream.of("import", "--dry-run", "--format=json", "--timezone=UTC"), Stream.of(arguments))
                        .toArray(String[]::new));
        return new Result(status, Http.JSON.readTree(out.toString()).path("total"), err.toString());
    }
}
