package io.sluice.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.contracts.NodeSample;
import io.sluice.formats.node.Sampler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads nodes that are made up of files, in the layouts of the kernel and of Slurm. */
class NodeReaderTest {
    private static final String SCOPE = "sys/fs/cgroup/system.slice/slurmstepd.scope/";
    private static final String TWO_CARDS = """
        case $1 in
        --query-gpu=*) printf 'index, uuid, utilization.gpu [%%]\\n0, GPU-a, 90 %%\\n1, GPU-b, 0 %%\\n' ;;
        *) printf 'gpu_uuid, pid, process_name, used_gpu_memory [MiB]\\nGPU-a, 71, /bin/python, 5 MiB\\n' ;;
        esac""";

    @TempDir
    Path root;

    @BeforeEach
    void haveTwoJobsWithAGpuEach() throws IOException {
        program("nvidia-smi", TWO_CARDS);
        program("scontrol", """
        echo "$4" >>"$0.asked"
        printf 'JobId=%s JobName=x\\n   UserId=a(1)\\n   SubmitTime=1\\n     Nodes=m CPU_IDs=0 Mem=1 GRES=gpu:2(IDX:0-1)\\n' "$4"
        printf '     Nodes=n[1-2] CPU_IDs=0 Mem=1 GRES=gpu:1(IDX:%s)\\n   MinCPUsNode=1\\n' $(($4 - 7))""");
        file("proc/stat", "cpu  100 0 50 900 70 0 0 0 0 0\ncpu0 1\ncpu1 1\nintr 5");
        file("proc/meminfo", "MemTotal:  4194304 kB\nMemFree: 1 kB\nMemAvailable:  3145728 kB");
        file("proc/loadavg", "0.25 0.1 0.1 1/99 7");
        file("proc/71/cgroup", "0::/system.slice/slurmstepd.scope/job_7/step_0/user/task_0");
        file(SCOPE + "job_7/step_0/cgroup.procs", "");
        file(SCOPE + "job_7/cpu.stat", "usage_usec 2500000\nuser_usec 1");
        file(SCOPE + "job_7/memory.stat", "anon 104857600\nfile 999999999999\nfile_mapped 1048576\nanon_thp 5");
        file(SCOPE + "s8FFKR3ZXQ2A00/step_batch/slurm/cgroup.procs", "80");
        file("proc/80/cmdline", "slurmstepd: [8.batch]\0");
        file(SCOPE + "job_6/cpu.stat", "usage_usec 1");
    }

    @Test
    void eachJobGetsItsOwnGpusAlsoWithNoProcessOnThemAndSlurmIsAskedOnce() throws Exception {

        NodeReader reader = reader();
        reader.read();

        Sampler.Readings read = reader.read();

        assertThat(read.faults()).isEmpty();
        assertThat(read.jobs())
                .isEqualTo(Map.of(7L, new Sampler.JobCounters(Map.of("", 2.5), 101L), 8L, Sampler.JobCounters.UNKNOWN));
        assertThat(read.gpus())
                .extracting(
                        NodeSample.Gpu::job,
                        gpu -> gpu.tasks().stream().map(NodeSample.Task::job).toList())
                .containsExactly(tuple(7L, List.of(7L)), tuple(8L, List.of()));
        assertThat(read.host().now())
                .extracting("cpus", "load", "memoryUsedMib", "memoryTotalMib")
                .containsExactly(2L, 0.25, 1024L, 4096L);
        assertThat(read.host().busySeconds().values()).containsExactly(1.5);
        assertThat(Files.readAllLines(root.resolve("scontrol.asked"))).containsExactlyInAnyOrder("7", "8");
    }

    @Test
    void anEnergyCounterThatWrapsGoesOnAndOneThatIsResetGoesBack() throws IOException {
        String zone = "sys/class/powercap/intel-rapl:0/";
        file(zone + "name", "package-0\n");
        file(zone + "max_energy_range_uj", "65000000000\n");
        Energy energy = new Energy(root, Duration.ofSeconds(30));
        List<Double> joules = new ArrayList<>();
        for (long read : List.of(50_000, 60_000, 5_000, 15_000, 1)) {
            file(zone + "energy_uj", read * 1_000_000 + "\n");
            joules.addAll(energy.joules().values());
        }

        assertThat(joules).containsExactly(50_000.0, 60_000.0, 70_000.0, 80_000.0, 65_001.0);
        assertThat(new Energy(root, Duration.ofMinutes(10)).joules()).isEmpty();
    }

    @Test
    void readsTheFirstVersionOfCgroups() throws Exception {
        Files.move(root.resolve("sys/fs/cgroup/system.slice"), root.resolve("gone"));
        file("sys/fs/cgroup/cpuacct/slurm/uid_1/job_7/step_0/tasks", "");
        file("sys/fs/cgroup/cpuacct/slurm/uid_1/job_7/cpuacct.usage", "1500000000\n");
        file(
                "sys/fs/cgroup/memory/slurm/uid_1/job_7/memory.stat",
                "rss 0\ntotal_cache 999999999\ntotal_rss 2097152\ntotal_rss_huge 0");
        file(
                "proc/71/cgroup",
                "9:name=systemd:/system.slice/slurmd.service\n2:cpu,cpuacct:/slurm/uid_1/job_7/step_0/task_0");

        Sampler.Readings read = reader().read();

        assertThat(read.jobs()).isEqualTo(Map.of(7L, new Sampler.JobCounters(Map.of("", 1.5), 2L)));
        assertThat(read.gpus().get(0).tasks().get(0).job()).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        AutoDetect=nvml                                                           | 7 8
        Name=gpu File=/dev/nvidia[0-1]                                            | 8 7
        AutoDetect=nvml~NodeName=n1 AutoDetect=off Name=gpu File=/dev/nvidia[0-1] | 8 7
        NodeName=m Name=gpu File=/dev/nvidia0~NodeName=n1 Name=gpu File=/dev/nvidia1 | 7 null
        ''                                                                        | 7 null
        """)
    void gresConfTellsTheOrderOfCardsWhoseFilesAreSwapped(String gresConf, String jobs) throws Exception {
        file("proc/driver/nvidia/gpus/0000:01:00.0/information", "GPU UUID: \t GPU-a\nDevice Minor: \t 1");
        file("proc/driver/nvidia/gpus/0000:02:00.0/information", "GPU UUID: \t GPU-b\nDevice Minor: \t 0");
        file("etc/slurm/gres.conf", gresConf.replace('~', '\n'));

        assertThat(jobsOfGpus(reader().read())).isEqualTo(jobs);
    }

    @Test
    void withoutSlurmctldOnlyProcessesTell() throws Exception {
        program("scontrol", "echo down >&2; exit 1");

        Sampler.Readings read = reader().read();

        assertThat(jobsOfGpus(read)).isEqualTo("7 null");
        assertThat(read.faults()).singleElement().asString().contains("scontrol failed with status 1: down");
    }

    @Test
    void aHungOrMissingNvidiaSmiCostsOnlyTheGpusAndDoesNotPileUp() throws Exception {
        program("nvidia-smi", "echo >>\"$0.asked\"; exec sleep 5");
        NodeReader reader = reader();

        assertThat(List.of(reader.read(), reader.read()))
                .allMatch(read -> read.gpus().isEmpty()
                        && read.jobs().size() == 2
                        && read.faults().equals(List.of("nvidia-smi hangs")));
        assertThat(Files.readAllLines(root.resolve("nvidia-smi.asked"))).hasSize(1);
        Files.delete(root.resolve("nvidia-smi"));
        assertThat(reader().read().faults()).singleElement().asString().contains("cannot run nvidia-smi");
    }

    @Test
    void aDriverThatRefusesTheQueryIsAskedForItsReport() throws Exception {
        program(
                "nvidia-smi",
                "[ $1 = -q ] && cat " + System.getProperty("sluice.root") + "/tests/samples/nvidia-h100/busy.xml");

        assertThat(reader().read().gpus())
                .extracting(NodeSample.Gpu::job, gpu -> gpu.state().percent())
                .containsExactly(tuple(7L, 100.0));
    }

    @Test
    void withoutCgroupsAJobIsWhatLiesBelowRootsStepDaemonAndOtherHeavyProcessesAreNamed() throws Exception {
        Files.move(root.resolve("sys/fs/cgroup/system.slice"), root.resolve("gone"));
        process(80, "slurmstepd", 1, 0, 900, 9999);
        process(81, "a) 1 (b", 80, 1000, 200, 2_000_000);
        process(90, "slurmstepd", 1, 1000, 0, 2_000_000);
        file("proc/90/cmdline", "slurmstepd: [7.batch]\0");
        process(91, "backup", 1, 0, 0, 2_000_000);

        Sampler.Readings read = reader().read();

        assertThat(read.jobs()).isEqualTo(Map.of(8L, new Sampler.JobCounters(Map.of("80.5", 2.5), 7812L)));
        assertThat(read.heavy()).extracting(NodeSample.Task::pid).containsExactly(90L);
    }

    private static String jobsOfGpus(Sampler.Readings read) {
        return read.gpus().get(0).job() + " " + read.gpus().get(1).job();
    }

    private NodeReader reader() throws IOException {
        return new NodeReader(
                Settings.read(file(
                        "settings",
                        "url=https://unused.invalid\ncredential=x\nnode=n1\nlogin=true\ninterval-seconds=4\nnvidia-smi=%s/nvidia-smi\nscontrol=%1$s/scontrol"
                                .formatted(root))),
                root);
    }

    /** Its children have taken a quarter of a second. */
    private void process(int pid, String name, int parent, int uid, int ticks, int pages) throws IOException {
        file(
                "proc/" + pid + "/stat",
                "%d (%s) S %d 0 0 0 0 4194304 0 0 0 0 %d 0 25 0 20 0 1 0 5 0 %d 0 0"
                        .formatted(pid, name, parent, ticks, pages));
        file("proc/" + pid + "/status", "Name:\tx\nUid:\t" + uid + "\t" + uid);
    }

    private void program(String name, String script) throws IOException {
        Files.setPosixFilePermissions(
                file(name, "#!/bin/sh\n" + script + "\n"), PosixFilePermissions.fromString("rwx------"));
    }

    private Path file(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        return Files.writeString(root.resolve(name), text);
    }
}
