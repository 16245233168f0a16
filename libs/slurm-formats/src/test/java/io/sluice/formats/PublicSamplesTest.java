package io.sluice.formats;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Extras;
import io.sluice.contracts.Run;
import io.sluice.contracts.Tres;
import io.sluice.formats.grammar.Gres;
import io.sluice.formats.grammar.JobLabels;
import io.sluice.formats.rest.Json;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The answers that come with other projects' files. DryRunTest has their totals. */
class PublicSamplesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            xdmod/pozidriv.log.gz                   | 0   | COMPLETED=10134, CANCELLED=468, FAILED=1007, TIMEOUT=9, PREEMPTED=86
            xdmod/phillips.log.gz                   | 0   | COMPLETED=2324, CANCELLED=243, FAILED=1717, TIMEOUT=1
            xdmod/accounting-logs.log               | 0   | COMPLETED=2, CANCELLED=1, TIMEOUT=1
            sonar/sacct-2025.txt                    | 179 | PENDING=31, RUNNING=32, COMPLETED=49, CANCELLED=5, FAILED=2, TIMEOUT=3
            sonar/sacct-2024.txt                    | 67  | COMPLETED=20, CANCELLED=3, FAILED=4, TIMEOUT=2
            sonar/scontrol-job-pending.txt          | 0   | PENDING=3
            gcm/sacct-all-steps-only.txt            | 68  | ''
            gcm/sacct-invalid-utf8.txt              | 9   | FAILED=1, TIMEOUT=1
            gcm/sacct-multiline-submitline.txt      | 2   | FAILED=1, REQUEUED=3
            gcm/sacct-four-columns.txt              | 880 | COMPLETED=18, CANCELLED=24, FAILED=259, TIMEOUT=1, OUT_OF_MEMORY=2, REQUEUED=2
            sarc/sacct-21_8_8.json                  | 0   | REQUEUED=1
            slurm-web/24.05-v0.0.41/slurm-jobs.json | 0   | PENDING=1, RUNNING=3, COMPLETED=8, FAILED=1, TIMEOUT=1
            slurm-web/24.11-v0.0.42/slurm-jobs.json | 0   | PENDING=2, RUNNING=7, COMPLETED=3, CANCELLED=2, FAILED=1, TIMEOUT=1
            slurm-web/25.05-v0.0.43/slurm-jobs.json | 0   | PENDING=2, RUNNING=6, COMPLETED=4, CANCELLED=5, FAILED=1, TIMEOUT=1
            slurm-web/25.11-v0.0.44/slurm-jobs.json | 0   | PENDING=1, RUNNING=4, COMPLETED=7, CANCELLED=1, FAILED=1, TIMEOUT=1
            telegraf/jobs-v0.0.38.json              | 0   | RUNNING=2, COMPLETED=1
            """)
    void stepsAndStates(String file, long steps, String states) throws IOException {
        Read read = read(file);

        assertThat(read.reading().found().getOrDefault("steps", 0L)).isEqualTo(steps);
        assertThat(read.runs().stream()
                        .collect(Collectors.groupingBy(Run::state, TreeMap::new, Collectors.counting()))
                        .toString())
                .isEqualTo("{" + states + "}");
    }

    @ParameterizedTest
    @CsvSource({
        "xdmod/phillips.log.gz,2",
        "xdmod/accounting-logs.log,1",
        "sonar/sacct-2025.txt,65",
        "sonar/sacct-2024.txt,16",
        "gcm/sacct-invalid-utf8.txt,2"
    })
    void runsWithGpus(String file, int runs) throws IOException {
        assertThat(read(file).runs().stream()
                        .filter(run -> run.allocated().gpus() > 0)
                        .count())
                .isEqualTo(runs);
    }

    @ParameterizedTest
    @CsvSource({
        "gcm/sacctmgr-qos.txt,qos,5",
        "gcm/sacctmgr-user.txt,lines,4",
        "gcm/sacctmgr-user.txt,users,1",
        "gcm/scontrol-partitions.txt,partitions,8",
        "ood-core/scontrol-partitions.txt,partitions,15",
        "hpc-toolset/slurm.conf,partitions,2",
        "lcrownover-exporter/partitions-v0.0.40.json,partitions,5",
        "lcrownover-exporter/shares-v0.0.40.json,shares,3",
        "slurm-web/24.05-v0.0.41/slurm-partitions.json,partitions,4",
        "slurm-web/25.11-v0.0.44/slurm-partitions.json,partitions,2",
        "slurm-web/24.05-v0.0.41/slurm-qos.json,qos,2",
        "slurm-web/25.11-v0.0.44/slurm-qos.json,qos,2",
        "slurm-web/24.05-v0.0.41/slurmdb-associations.json,associations,18",
        "slurm-web/24.11-v0.0.42/slurmdb-associations.json,associations,18",
        "slurm-web/25.05-v0.0.43/slurmdb-associations.json,associations,18",
        "slurm-web/25.11-v0.0.44/slurmdb-associations.json,associations,18"
    })
    void counts(String file, String kind, long count) throws IOException {
        assertThat(read(file).reading().found()).containsEntry(kind, count);
    }

    @ParameterizedTest
    @CsvSource({
        "gcm/scontrol-partitions.txt,partition2,1631,130480",
        "ood-core/scontrol-partitions.txt,systems,812,23056",
        "schedmd/slurm.conf.example,debug,32,32"
    })
    void theLargestPartition(String file, String name, long nodes, long cpus) throws IOException {
        assertThat(Collections.max(
                        read(file)
                                .facts(ClusterFact.Partitions.class)
                                .get(0)
                                .byName()
                                .entrySet(),
                        Comparator.comparingLong(
                                partition -> partition.getValue().nodes())))
                .extracting(
                        Map.Entry::getKey,
                        largest -> largest.getValue().nodes(),
                        largest -> largest.getValue().cpus())
                .containsExactly(name, nodes, cpus);
    }

    @ParameterizedTest
    @CsvSource({
        "sckyzo-exporter/scontrol-nodes-24.11.7.txt,32",
        "sckyzo-exporter/scontrol-nodes-26.05.2.txt,26",
        "kfbatch/scontrol-nodes.txt,1944"
    })
    void allocatedCpus(String file, int cpus) throws IOException {
        assertThat(read(file).facts(ClusterFact.Node.class).stream()
                        .mapToInt(ClusterFact.Node::allocatedCpus)
                        .sum())
                .isEqualTo(cpus);
    }

    @Test
    void cardsAndMigSlicesAreToldApart() throws IOException {
        List<ClusterFact.Node> nodes =
                read("lcrownover-exporter/nodes-v0.0.40.json").facts(ClusterFact.Node.class);
        Function<Function<ClusterFact.Node, Map<String, Integer>>, Map<Boolean, Integer>> bySlice =
                gpus -> nodes.stream()
                        .flatMap(node -> gpus.apply(node).entrySet().stream())
                        .collect(Collectors.partitioningBy(
                                type -> Gres.isSlice(type.getKey()), Collectors.summingInt(Map.Entry::getValue)));

        assertThat(bySlice.apply(ClusterFact.Node::gpus)).isEqualTo(Map.of(false, 16, true, 63));
        assertThat(bySlice.apply(ClusterFact.Node::allocatedGpus)).isEqualTo(Map.of(false, 1, true, 15));
    }

    @Test
    void settings() throws IOException {
        ClusterFact.Settings settings = read("gcm/scontrol-config.txt")
                .facts(ClusterFact.Settings.class)
                .get(0);

        assertThat(settings.priority().halfLifeSeconds()).isEqualTo(7 * 86_400);
        assertThat(settings.priority().weights())
                .hasToString("{age=20160, fairshare=250000, jobsize=1000, partition=1000000, qos=1000000}");
    }

    @Test
    void xdmodsOwnAnswers() throws IOException {
        List<Run> runs = read("xdmod/accounting-logs.log").runs();
        JsonNode expected = Json.MAPPER.readTree(
                Read.publicFile("xdmod/accounting-logs.expected.json").toFile());

        assertThat(runs).hasSize(expected.size());
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i);
            assertThat(Stream.of(
                                    run.job(),
                                    run.partition(),
                                    run.account(),
                                    run.user(),
                                    run.submit(),
                                    run.start(),
                                    run.end(),
                                    run.activeSeconds(),
                                    run.allocated().cpus(),
                                    run.allocated().gpus(),
                                    run.nodes(),
                                    run.name())
                            .map(String::valueOf))
                    .containsExactlyElementsOf(Stream.of(
                                    "job_id",
                                    "partition_name",
                                    "account_name",
                                    "user_name",
                                    "submit_time",
                                    "start_time",
                                    "end_time",
                                    "elapsed",
                                    "ncpus",
                                    "ngpus",
                                    "node_list",
                                    "job_name")
                            .map(expected.get(i)::path)
                            .map(JsonNode::asText)
                            .toList());
        }
        assertThat(Json.MAPPER.readTree(
                        Read.publicFile("xdmod/alloc-tres-gpu-count.json").toFile()))
                .hasSize(9)
                .allSatisfy(pair -> assertThat(Tres.parse(pair.get(0).asText()).gpus())
                        .isEqualTo(pair.get(1).asLong()));
        assertThat(read("xdmod/job-arrays.log").runs())
                .extracting(run -> JobLabels.tasks(run.job()))
                .containsExactly(1L, 3L, 2L, 4L, 4L, 9L);
        assertThat(read("xdmod/utf8-job-name.log").runs()).extracting(Run::name).containsExactly("aàb");
    }

    @Test
    void stepsGiveCpuTimeAndMemoryWithoutTheirTotals() throws IOException {
        Extras used = read("sonar/sacct-2024.txt").job("973821").extras();

        assertThat(used.cpuMillis()).isEqualTo(1_373_824 + 39_993_000);
        assertThat(used.peakMemoryKib()).isEqualTo(10_121_984);
    }

    private static Read read(String file) throws IOException {
        return Read.dryRun(Read.publicFile(file), file.startsWith("sonar/sacct") ? Read.LAYOUT_S : null);
    }
}
