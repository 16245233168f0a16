package io.sluice.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Extras;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.formats.sacctmgr.SacctmgrListing;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.assertj.core.api.recursive.comparison.RecursiveComparisonConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One cluster, as each of Slurm's tools printed it, must come out the same. */
class LabSamplesTest {
    private static final List<String> VERSIONS = List.of("slurm-22.05/", "slurm-24.11/");

    @ParameterizedTest
    @CsvSource({
        "scontrol-nodes.txt,rest-nodes.json",
        "scontrol-nodes-d.txt,rest-nodes.json",
        "scontrol-nodes-d-o.txt,rest-nodes.json",
        "scontrol-partitions.txt,rest-partitions.json",
        "scontrol-partitions-o.txt,rest-partitions.json",
        "sacctmgr-assoc-tree.psv,rest-slurmdb-associations.json",
        "sacctmgr-dump.cfg,rest-slurmdb-associations.json",
        "assoc-mgr.txt.gz,rest-slurmdb-associations.json",
        "sacctmgr-qos.psv,rest-slurmdb-qos.json",
        "slurm.conf,rest-partitions.json"
    })
    void factsEqualSlurmrestds(String file, String reply) throws IOException {
        for (String version : VERSIONS) {
            Read read = Read.sample(version + file);

            assertThat(read.reading().rejections()).isEmpty();
            List<ClusterFact> facts = Read.sample(version + reply).facts();
            // Only a dump has default accounts, slurm.conf sums up no TRES, and the controller's cache does not name
            // QOS.
            assertThat(read.facts())
                    .usingRecursiveFieldByFieldElementComparator(RecursiveComparisonConfiguration.builder()
                            .withIgnoredFieldsMatchingRegexes(
                                    file.equals("slurm.conf")
                                            ? ".*precedence.tres"
                                            : file.startsWith("assoc-mgr") ? "(?i).*qos" : "none")
                            .build())
                    .containsAll(facts.stream()
                            .filter(fact -> file.contains("dump") || !(fact instanceof ClusterFact.DefaultAccounts))
                            .toList());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "scontrol-nodes.json.gz,rest-nodes.json",
        "rest-node-v0.0.40.json.gz,rest-nodes.json",
        "rest-node-v0.0.41.json.gz,rest-nodes.json",
        "scontrol-partitions.json.gz,rest-partitions.json"
    })
    void otherJsonGivesTheSameFacts(String file, String reply) throws IOException {
        // slurmrestd gives a single node a wrong partition.
        assertThat(Read.sample("slurm-24.11/" + file).facts())
                .isNotEmpty()
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("partitions")
                .isSubsetOf(Read.sample("slurm-24.11/" + reply).facts());
    }

    @ParameterizedTest
    @ValueSource(strings = {"slurm-22.05/", "slurm-24.11/"})
    void slurmConfHasWhatTheControllerMadeOfIt(String version) throws IOException {
        Read conf = Read.sample(version + "slurm.conf");
        ClusterFact.Settings settings = Read.sample(version + "scontrol-config.txt")
                .facts(ClusterFact.Settings.class)
                .get(0);
        Function<ClusterFact.Node, String> hardware = node -> node.name()
                + node.partitions().stream().sorted().toList() + node.cpus() + " " + node.memoryMib() + node.gpus();

        assertThat(settings.priority().halfLifeSeconds()).isZero();
        assertThat(conf.facts(ClusterFact.Settings.class).get(0))
                .usingRecursiveComparison()
                .ignoringFields("priority.bootTime")
                .isEqualTo(settings);
        assertThat(conf.facts(ClusterFact.Node.class))
                .noneMatch(ClusterFact.Node::hasState)
                .map(hardware)
                .containsExactlyInAnyOrderElementsOf(
                        Read.sample(version + "rest-nodes.json").facts(ClusterFact.Node.class).stream()
                                .map(hardware)
                                .toList());
        assertThat(settings.toString()).doesNotContain("munge");
    }

    @ParameterizedTest
    @CsvSource({
        "slurm-22.05/,scontrol-jobs-d.txt.gz,39",
        "slurm-22.05/,scontrol-jobs-d-o.txt.gz,39",
        "slurm-22.05/,squeue.json.gz,39",
        "slurm-24.11/,scontrol-jobs-d.txt.gz,39",
        "slurm-24.11/,scontrol-jobs-d-o.txt.gz,39",
        "slurm-24.11/,squeue.json.gz,13",
        "slurm-24.11/,scontrol-job.json.gz,1",
        "slurm-24.11/,rest-job-v0.0.40.json.gz,1",
        "slurm-24.11/,rest-job-v0.0.41.json.gz,1"
    })
    void theControllersJobsEqualSlurmrestds(String version, String file, int jobs) throws IOException {
        Function<Run, String> steady = run -> List.of(
                        run.key(),
                        run.job(),
                        run.name(),
                        run.user(),
                        run.account(),
                        run.partition(),
                        run.qos(),
                        run.state(),
                        run.nodes(),
                        run.allocated())
                + " " + run.start() + " " + run.end() + " " + run.timeLimitSeconds() + " "
                + (run.state() == RunState.RUNNING ? "" : run.activeSeconds());

        assertThat(Read.sample(version + file).runs())
                .hasSize(jobs)
                .map(steady)
                .isSubsetOf(Read.sample(version + "rest-jobs.json.gz").runs().stream()
                        .map(steady)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"slurm-22.05/", "slurm-24.11/"})
    void aWaitingJobHasItsReason(String version) throws IOException {
        for (String file : List.of("scontrol-jobs-d.txt.gz", "rest-jobs.json.gz")) {
            Read read = Read.sample(version + file);

            assertThat(read.job("37").waiting().reason()).isEqualTo("QOSMaxGRESPerUser");
            assertThat(read.job("37").requested().gpus()).isEqualTo(1);
            assertThat(read.job("30").waiting()).isNull();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "slurm-22.05/,sacct.json.gz,43",
        "slurm-24.11/,sacct.json.gz,43",
        "slurm-24.11/,rest-slurmdb-job-v0.0.40.json.gz,2",
        "slurm-24.11/,rest-slurmdb-job-v0.0.41.json.gz,2"
    })
    void jsonEqualsSacctWithItsSteps(String version, String file, int runs) throws IOException {
        assertThat(Read.sample(version + file).runs())
                .hasSize(runs)
                .isSubsetOf(Read.sample(version + "sacct-all.psv").runs());
    }

    @ParameterizedTest
    @CsvSource({
        "slurm-22.05/,sacct-X.psv.gz,40",
        "slurm-24.11/,sacct-X.psv.gz,40",
        "slurm-22.05/,jobcomp.log.gz,43",
        "slurm-24.11/,jobcomp.log.gz,43"
    })
    void runsHaveSlurmdbdsKeys(String version, String file, int runs) throws IOException {
        assertThat(Read.sample(version + file).runs())
                .hasSize(runs)
                .map(Run::key)
                .doesNotHaveDuplicates()
                .isSubsetOf(Read.sample(version + "sacct-all.psv").runs().stream()
                        .map(Run::key)
                        .toList());
    }

    @Test
    void theCompletionLogOnlyEstimates() throws IOException {
        Read log = Read.sample("slurm-24.11/jobcomp.log.gz");

        assertThat(log.runs()).allMatch(run -> run.estimated() == (run.start() != null));
        assertThat(log.job("23").state()).isEqualTo(RunState.REQUEUED);
        assertThat(log.job("4").name()).isEqualTo("pipe|in|name");
    }

    @Test
    void stepsGiveCpuTimeAndPeakMemory() throws IOException {
        assertThat(Read.sample("slurm-24.11/sacct-all.psv").job("7").extras())
                .isEqualTo(Extras.NONE.measured(40, 1888, 3728));
        assertThat(Read.sample("slurm-24.11/sacct-raw.psv").job("7").extras())
                .as("unknown is not zero")
                .isEqualTo(Extras.NONE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            slurm-22.05/sacct-default.txt  | lacks Submit, Start, End, AllocTRES; export it with: sacct
            slurm-24.11/sacct-default.txt  | lacks Submit, Start, End, AllocTRES; export it with: sacct
            slurm-22.05/sacctmgr-assoc.psv | lacks the parents of accounts
            slurm-24.11/sacctmgr-assoc.psv | export it with: sacctmgr -P show assoc format=
            slurm-24.11/sinfo.json.gz      | export: scontrol -a -d show nodes
            """)
    void aFileThatLacksWhatAFigureNeedsIsRefusedButCounted(String file, String message) throws IOException {
        assertThatThrownBy(() -> Read.sample(file))
                .isInstanceOf(FormatException.class)
                .hasMessageContaining(message);
        Reading counted = Read.dryRun(Read.SAMPLES.resolve(file), null).reading();
        assertThat(counted.notes()).anyMatch(note -> note.contains(message));
        assertThat(counted.runs() + counted.facts()).isPositive();
    }

    @ParameterizedTest
    @CsvSource({
        "slurm-22.05/sacctmgr-tres.psv,12",
        "slurm-24.11/sacctmgr-tres.psv,14",
        "slurm-22.05/sacctmgr-events.psv,2",
        "slurm-24.11/sacctmgr-events.psv,2"
    })
    void otherListingsSayThatNothingIsStored(String file, long lines) throws IOException {
        Reading reading = Read.sample(file).reading();

        assertThat(reading.found()).containsEntry("lines", lines);
        assertThat(reading.notes()).containsExactly(SacctmgrListing.NOT_STORED);
    }
}
