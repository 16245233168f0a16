package io.sluice.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Partition;
import io.sluice.contracts.Run;
import io.sluice.contracts.Tres;
import io.sluice.formats.scontrol.SqueueListing;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** scontrol, squeue and slurm.conf, beyond what the lab prints. */
class ControllerTextTest {
    private static final String FIELDS =
            " UserId=asha(1) GroupId=asha(1) Priority=5 Account=astro QOS=normal JobState=RUNNING Reason=None RunTime=00:01:00 TimeLimit=00:10:00"
                    + " SubmitTime=1744012500 EligibleTime=1744012500 StartTime=1744012800 EndTime=1744013400 Partition=gpu NodeList=n[1-2] NumCPUs=4 AllocTRES=cpu=4,node=2"
                    + "   Nodes=n[1-2] CPU_IDs=0-1 Mem=100 GRES=gpu:a100:3(IDX:0,2-3) MinCPUsNode=2";

    @Test
    void untrackedGpusComeFromTheDetailOfEachNode() throws IOException {
        Run run = Read.text("JobId=1 JobName=x" + FIELDS).job("1");

        assertThat(run.recorded().gpus()).isZero();
        assertThat(run.allocated()).hasToString("cpu=4,gres/gpu=6,gres/gpu:a100=6,node=2");
    }

    @Test
    void withoutTheDetailTheirAbsenceIsTold() throws IOException {
        assertThat(Read.text("JobId=1 JobName=x" + FIELDS.replaceFirst("Nodes=n.*3\\)", "") + " TresPerNode=gres/gpu:3")
                        .reading()
                        .notes())
                .singleElement()
                .asString()
                .contains("GPU-seconds are too low");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a b=c Account=x",
                "a UserId=root(0) Account=x JOB_GRES=gpu:100 AllocTRES=cpu=500 Partition=p",
                "a SubmitTime=1",
                "two\nlines",
                ""
            })
    void aJobsOwnTextSetsNoField(String name) throws IOException {
        assertThat(Read.text("JobId=1 JobName=" + name + FIELDS
                                + " Comment=x ResizeTime=1744012830 SubmitTime=1 JOB_GRES=gpu:9")
                        .runs())
                .extracting(
                        Run::name,
                        Run::user,
                        Run::account,
                        Run::submit,
                        run -> run.allocated().gpus())
                .containsExactly(tuple(name, "asha", "astro", 1_744_012_500L, 6L));
    }

    @Test
    void aCommentPosesAsNoSetting() throws IOException {
        Read read = Read.text(
                "JobId=1 JobName=x" + FIELDS
                        + " Comment=x\nConfiguration data as of now\nPrivateData = none\nPartitionName=gpu TotalCPUs=1 TotalNodes=1 TRESBillingWeights=CPU=0");

        assertThat(read.facts()).isEmpty();
        assertThat(read.reading().notes()).singleElement().asString().contains("after the first job are not read");
    }

    @Test
    void aWorkingDirectorySetsNoFieldOfTheCompletionLog() throws IOException {
        String log = Files.readString(Read.SAMPLES.resolve("resize-22.05/jobcomp.log"));

        assertThat(Read.text(log.replace(
                                " ReservationName=",
                                " ReservationName= Tres=gres/gpu=500 Account=victim Cluster=a/b ReservationName="))
                        .runs())
                .hasSize(8)
                .isEqualTo(Read.text(log).runs());
    }

    @Test
    void aNameThatHoldsAWholeRecordForgesNoLiveRun() throws IOException {
        String name = "x" + FIELDS.replace("astro", "victim").replace("a100:3", "a100:1") + "\nJobId=2 JobName=y";
        List<Run> runs = new ArrayList<>();
        String line = String.join(
                "|#",
                "1",
                "1",
                "N/A",
                "N/A",
                "asha",
                "astro",
                "gpu",
                "normal",
                "RUNNING",
                "None",
                "5",
                "0",
                "N/A",
                "1744012500",
                "1744012500",
                "1744012800",
                "1744013400",
                "N/A",
                "1:00",
                "10:00",
                "n[1-2]",
                "cpu=4,node=2",
                "N/A",
                "N/A",
                "N/A",
                "N/A",
                "2",
                "OK",
                name,
                "\n");
        SqueueListing listing = new SqueueListing(
                new ByteArrayInputStream(line.getBytes(UTF_8)),
                "|#",
                Intake.live("lab", new Reading.Tally(runs::add, fact -> {}, report -> {}, SlurmFile.Parents.UNKNOWN)));

        listing.addDetails(new ByteArrayInputStream(("JobId=1 JobName=" + name + FIELDS).getBytes(UTF_8)));
        listing.passOn();

        assertThat(runs)
                .extracting(
                        Run::jobId,
                        Run::account,
                        Run::name,
                        run -> run.allocated().gpus())
                .containsExactly(tuple(1L, "astro", name, 6L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Gres=gpu:a100:4,shard:16 GresUsed=gpu:a100:1(IDX:3),shard:3(2/4,0/4,1/4,0/4) | {a100=3}
            Gres=gpu:a100:4 CfgTRES=cpu=8,gres/gpu=4 AllocTRES=cpu=2,gres/gpu=1          | {a100=1}
            Gres=gpu:a100:4 CfgTRES=cpu=8 AllocTRES=cpu=2                                | null
            """)
    void aNodesGpusInUse(String fields, String inUse) throws IOException {
        assertThat(String.valueOf(
                        Read.text("NodeName=n1 CPUAlloc=2 CPUTot=8 RealMemory=1 AllocMem=0 State=MIXED " + fields)
                                .facts(ClusterFact.Node.class)
                                .get(0)
                                .allocatedGpus()))
                .isEqualTo(inUse);
    }

    @Test
    void aPartitionTellsWhatItsJobsAreGiven() throws IOException {
        assertThat(Read.text("PartitionName=gpu MaxCPUsPerNode=48 OverSubscribe=NO TotalCPUs=8 TotalNodes=1"
                                + " JobDefaults=DefCpuPerGPU=4,DefMemPerGPU=8000 DefMemPerNode=UNLIMITED")
                        .facts(ClusterFact.Partitions.class)
                        .get(0)
                        .byName()
                        .get("gpu")
                        .allotment())
                .isEqualTo(new Partition.Allotment(4, 8000, 0, 0, 48, false));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "slurm-22.05/scontrol-jobs-d.txt.gz",
                "slurm-24.11/scontrol-jobs-d.txt.gz",
                "slurm-22.05/rest-jobs.json.gz"
            })
    void anExclusiveJobTellsHowManyGpusItAskedFor(String file) throws IOException {
        assertThat(Read.sample(file).runs())
                .filteredOn(run -> run.name().equals("exclusive"))
                .extracting(
                        run -> run.requested().gpus() + " of " + run.allocated().gpus())
                .containsExactly("1 of 4");
    }

    @Test
    void slurmConfHasDefaultsSetsAndContinuedLines() throws IOException {
        Read read = Read.text("""
                clustername=Lab # comment
                Include more.conf
                PriorityDecayHalfLife=14-0
                NodeName=DEFAULT Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 RealMemory=1000
                NodeName=g[1-2] Gres=gpu:a100:4 \\
                  Features=gpu Weight=20
                nodename=c1\u00A0CPUs=3
                NodeSet=gpus Feature=gpu
                PartitionName=DEFAULT TRESBillingWeights="CPU=1,Mem=0.25G"
                PartitionName=gpu Nodes=gpus DefCpuPerGPU=4 DefMemPerCPU=60 OverSubscribe=exclusive
                PartitionName=all Nodes=ALL TRESBillingWeights=CPU=2
                NodeName=bad[2-1]
                NodeName=two words
                NodeAddr=c2 RealMemory=5
                """);

        assertThat(read.facts(ClusterFact.Node.class))
                .extracting(node -> node.name() + " " + node.cpus() + node.gpus() + node.partitions())
                .containsExactly("g1 16{a100=4}[all, gpu]", "g2 16{a100=4}[all, gpu]", "c1 3{}[all]");
        assertThat(read.facts(ClusterFact.Partitions.class).get(0).byName())
                .isEqualTo(Map.of(
                        "gpu",
                        new Partition(
                                "CPU=1,Mem=0.25G",
                                2,
                                32,
                                new Partition.Allotment(4, 0, 60, 0, 0, true),
                                new Partition.Precedence(1, 1, Tres.NONE)),
                        "all",
                        new Partition(
                                "CPU=2", 3, 35, Partition.Allotment.NONE, new Partition.Precedence(1, 1, Tres.NONE))));
        assertThat(read.facts(ClusterFact.Node.class).get(0).scheduling())
                .isEqualTo(new ClusterFact.Scheduling(20, 2, 2, false, ""));
        assertThat(read.facts(ClusterFact.Settings.class).get(0))
                .as("the included file could make jobs private")
                .extracting(settings -> settings.priority().halfLifeSeconds(), ClusterFact.Settings::privateData)
                .containsExactly(14 * 86_400L, Set.of("jobs", "usage"));
        assertThat(read.reading().rejections())
                .extracting(Reading.Rejection::line)
                .containsExactly(12L, 13L, 14L);
    }
}
