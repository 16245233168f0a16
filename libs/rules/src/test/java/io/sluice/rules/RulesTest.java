package io.sluice.rules;

import static io.sluice.rules.Scene.HOUR;
import static io.sluice.rules.Scene.START;
import static io.sluice.rules.Scene.state;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.NodeSample;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Sampled;
import io.sluice.contracts.StorageReport;
import io.sluice.contracts.Tres;
import io.sluice.rules.waste.TinyArrayTasks;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Each rule with what it fires on, and its near misses, on which no rule at all fires. */
class RulesTest {
    private static final String ONE_GPU = "cpu=8,mem=16G,gres/gpu=1,gres/gpu:a100=1";
    private static final String TWO_GPUS = "cpu=8,mem=16G,gres/gpu=2,gres/gpu:a100=2";
    private static final long NOW = START + 2 * HOUR;

    private record Example(
            String policy, String expected, UnaryOperator<Scene> fires, Map<String, UnaryOperator<Scene>> misses) {
        String rule() {
            return expected.substring(0, expected.indexOf(':'));
        }
    }

    private static final List<Example> EXAMPLES = List.of(
            new Example(
                    "",
                    "idle-gpu: 1 of a job's 2 GPUs has done nothing for 00:30:00 | #SBATCH --gres=gpu:1",
                    s -> s.running(TWO_GPUS, "x").samples(NOW - 1800, NOW, 4, 90, 0),
                    Map.of(
                            "one sample too few", s -> s.running(ONE_GPU, "x").samples(NOW - 1770, NOW, 4, 0),
                            "one busy sample",
                                    s -> s.running(ONE_GPU, "x")
                                            .samples(START, NOW - 930, 4, 0)
                                            .samples(NOW - 900, NOW - 900, 4, 3)
                                            .samples(NOW - 870, NOW, 4, 0),
                            "a gap",
                                    s -> s.running(ONE_GPU, "x")
                                            .samples(START, NOW - 990, 4, 0)
                                            .samples(NOW - 900, NOW, 4, 0),
                            "stale samples",
                                    s -> s.running(ONE_GPU, "x")
                                            .samples(START, NOW - 150, 4, 0)
                                            .with(t -> t.listeningSince = NOW),
                            "no samples", s -> s.running(ONE_GPU, "x"),
                            "suspended",
                                    s -> s.job(ONE_GPU, run -> {
                                                run.state = RunState.SUSPENDED;
                                                run.elapsed = 60L;
                                                run.seenAt = NOW;
                                            })
                                            .samples(START, NOW, 0, 0),
                            "just resumed",
                                    s -> s.job(ONE_GPU, run -> {
                                                run.state = RunState.RUNNING;
                                                run.elapsed = 60L;
                                                run.seenAt = NOW;
                                            })
                                            .samples(START, NOW, 0, 0),
                            "another node's word",
                                    s -> s.job(ONE_GPU, run -> {
                                                run.state = RunState.RUNNING;
                                                run.elapsed = 2 * HOUR;
                                                run.nodes = "g2";
                                            })
                                            .samples(START, NOW, 4, 0))),
            new Example(
                    "",
                    "idle-gpu: no sample in 02:00:00 found a GPU busy | Ask for no GPU, or make the program use it",
                    s -> s.job(ONE_GPU).sampled(2 * HOUR, 1, 0),
                    Map.of(
                            "half sampled", s -> s.job(ONE_GPU).sampled(HOUR, 1, 0),
                            "summed before its end",
                                    s -> s.with(t -> t.now -= 200)
                                            .job(ONE_GPU)
                                            .sampled(2 * HOUR - 200, 1, 0)
                                            .with(t -> t.now = NOW))),
            new Example(
                    "",
                    "low-gpu-use: its GPUs were 14 % busy over 02:00:00 | #SBATCH --gres=gpu:1",
                    s -> s.job(TWO_GPUS).sampled(2 * HOUR, 1, 14, 14),
                    Map.of("at the threshold", s -> s.job(TWO_GPUS).sampled(2 * HOUR, 1, 10, 20))),
            new Example(
                    "gpu-too-powerful: {types: [a100, h*], instead: t4}",
                    "gpu-too-powerful: its a100 was 10 % busy, with at most 2 GiB of its memory | #SBATCH --gres=gpu:t4:1",
                    s -> s.job(ONE_GPU).sampled(2 * HOUR, 2048, 10),
                    Map.of(
                            "it needs the memory", s -> s.job(ONE_GPU).sampled(2 * HOUR, 10_240, 19),
                            "another type",
                                    s -> s.job(ONE_GPU.replace("a100", "t4")).sampled(2 * HOUR, 2048, 19))),
            new Example(
                    "",
                    "idle-interactive: it has done nothing for 01:00:00 | scancel 1",
                    s -> s.running("cpu=2", "spawner-JupyterHub").samples(NOW - HOUR, NOW, 0.005),
                    Map.of(
                            "a cell was run",
                                    s -> s.running("cpu=2", "jupyter")
                                            .samples(START, NOW - 60, 0)
                                            .samples(NOW - 30, NOW - 30, 0.1)
                                            .samples(NOW, NOW, 0),
                            "its GPU works", s -> s.running(ONE_GPU, "jupyter").samples(START, NOW, 0, 80),
                            "a batch job", s -> s.running("cpu=2", "driver").samples(START, NOW, 0))),
            new Example(
                    "",
                    "no-cpu-use: its 16 CPUs did 00:00:07 of work in 02:00:00 | Find out what it waits for; if it only has to wait: #SBATCH --nodes=1 --ntasks=1 --cpus-per-task=1",
                    s -> s.job("cpu=16").used(0.001, 1),
                    Map.of(
                            "a workflow's driver", s -> s.job("cpu=2").used(0.001, 1),
                            "not measured", s -> s.job("cpu=16"),
                            "killed before its steps were counted",
                                    s -> s.job("cpu=16", run -> run.state = RunState.TIMEOUT)
                                            .used(0.001, 1),
                            "salloc and ssh",
                                    s -> s.job("cpu=16", run -> run.name = "interactive")
                                            .used(0.001, 1),
                            "started over ssh on its nodes",
                                    s -> s.job("cpu=128,node=2").used(0.001, 1))),
            new Example(
                    "",
                    "no-cpu-use: it did nothing on 1 of its 2 nodes | #SBATCH --nodes=1",
                    s -> s.job("cpu=128,node=2")
                            .extras(extras -> extras.with(
                                    new Sampled(1000 * NOW, 2 * HOUR, 60.0, 1L, 1, 0, 0, 0, 0, null, null, null))),
                    Map.of(
                            "both work",
                            s -> s.job("cpu=128,node=2")
                                    .extras(extras -> extras.with(new Sampled(
                                            1000 * NOW, 2 * HOUR, 60.0, 1L, 0, 0, 0, 0, 0, null, null, null))))),
            new Example(
                    "",
                    "serial-job: it kept 1 of its 8 CPUs busy, as a serial program does | #SBATCH --nodes=1 --ntasks=1 --cpus-per-task=1 --mem=10G",
                    s -> s.job("cpu=8").used(0.99, 8),
                    Map.of(
                            "it feeds a shard of a GPU",
                            s -> s.job("cpu=8,gres/shard=2").used(1, 1),
                            "one busy thread on a two-thread core",
                            s -> s.job("cpu=2").used(1, 1),
                            "two threads",
                            s -> s.job("cpu=8").used(1.5, 1),
                            "the cores came with its memory",
                            s -> s.job("cpu=8,mem=32G").used(1, 30))),
            new Example(
                    "",
                    "low-cpu-use: it kept 7 of its 64 CPUs busy over 02:00:00 | #SBATCH --ntasks=1 --cpus-per-task=9",
                    s -> s.job("cpu=64").used(7, 1),
                    Map.of(
                            "a thread on a quarter of its cores",
                                    s -> s.job("cpu=64").used(8, 1),
                            "it feeds a GPU", s -> s.job("cpu=16,gres/gpu=1").used(0.5, 1))),
            new Example(
                    "low-cpu-use: {below-percent: 90, cores-at-least: 1}",
                    "low-cpu-use: it kept 2 of its 8 CPUs busy over 02:00:00 | #SBATCH --ntasks=1 --cpus-per-task=3",
                    s -> s.job("cpu=8").used(2, 1),
                    Map.of(
                            "one thread on each two-thread core",
                            s -> s.job("cpu=8").used(4, 1),
                            "and on one",
                            s -> s.job("cpu=2").used(1, 1))),
            new Example(
                    "",
                    "too-much-memory: it used at most 4 GiB of 128 GiB | #SBATCH --mem=5G",
                    s -> s.job("cpu=2,mem=128G").used(1, 4),
                    Map.of(
                            "a fifth",
                            s -> s.job("cpu=2,mem=100G").used(1, 20),
                            "steps side by side",
                            s -> s.job("cpu=2,mem=128G").used(1, 4, 100),
                            "its CPUs' share",
                            s -> s.job("cpu=32,mem=128G").used(30, 4),
                            "one task of an array",
                            s -> s.job("cpu=2,mem=128G", run -> run.label = "1_0")
                                    .used(1, 4),
                            "it failed early",
                            s -> s.job("cpu=2,mem=128G", run -> run.state = RunState.FAILED)
                                    .used(1, 4))),
            new Example(
                    "",
                    "long-time-limit: it ran 02:00:00 of a limit of 20:00:01 | #SBATCH --time=03:15:00",
                    s -> s.job("cpu=1", run -> run.timeLimitSeconds = 20 * HOUR + 1),
                    Map.of(
                            "a tenth",
                            s -> s.job("cpu=1", run -> run.timeLimitSeconds = 20 * HOUR),
                            "one task of an array",
                            s -> s.job("cpu=1", run -> {
                                run.label = "1_0";
                                run.timeLimitSeconds = 48 * HOUR;
                            }),
                            "little to gain",
                            s -> s.job("cpu=1", run -> {
                                run.end = START + 61;
                                run.timeLimitSeconds = 4 * HOUR + 60;
                            }),
                            "it failed",
                            s -> s.job("cpu=1", run -> {
                                run.state = RunState.FAILED;
                                run.timeLimitSeconds = 48 * HOUR;
                            }))),
            new Example(
                    "",
                    "cpus-per-gpu: it held 48 CPUs for each GPU, whose share is 16 | #SBATCH --cpus-per-gpu=16  # in place of --cpus-per-task",
                    s -> s.job("cpu=48,gres/gpu=1").used(4, 1),
                    Map.of(
                            "twice its share",
                            s -> s.job("cpu=32,gres/gpu=1").used(4, 1),
                            "MIG slices beside it",
                            s -> s.node("g1", "IDLE", "gpu:a100:3,gpu:a100_1g.10gb:7")
                                    .job("cpu=48,gres/gpu=1")
                                    .used(4, 1),
                            "it needs them",
                            s -> s.job("cpu=48,gres/gpu=1").used(20, 1),
                            "not measured",
                            s -> s.job("cpu=48,gres/gpu=1"))),
            new Example(
                    "cpus-per-gpu: {most: 12}",
                    "cpus-per-gpu: it held 13 CPUs for each GPU, whose share is 12 | #SBATCH --cpus-per-gpu=12  # in place of --cpus-per-task",
                    s -> s.job("cpu=26,gres/gpu=2"),
                    Map.of("at the limit", s -> s.job("cpu=24,gres/gpu=2"))),
            new Example(
                    "",
                    "memory-per-gpu: it held 200 GiB for each GPU, whose share is 64 GiB | #SBATCH --mem-per-gpu=65536M  # in place of --mem",
                    s -> s.job("cpu=8,mem=200G,gres/gpu=1").used(4, 10),
                    Map.of(
                            "it needs it",
                            s -> s.job("cpu=8,mem=200G,gres/gpu=1").used(4, 65))),
            new Example(
                    "",
                    "thin-cpu-job: it held 16 CPUs on 2 nodes, and would fit on 1 | #SBATCH --nodes=1",
                    s -> s.job("cpu=16,node=2"),
                    Map.of(
                            "it needs their memory", s -> s.job("cpu=16,mem=300G,node=2"),
                            "Slurm spread it",
                                    s -> s.job("cpu=16,node=2", run -> run.requested = Tres.parse("cpu=16,node=1")))),
            new Example(
                    "",
                    "thin-gpu-job: it held 4 GPUs on 2 nodes, and would fit on 1 | #SBATCH --nodes=1 --gpus-per-node=4",
                    s -> s.job("cpu=16,gres/gpu=4,node=2"),
                    Map.of("more than a node has", s -> s.job("cpu=16,gres/gpu=6,node=2"))),
            new Example(
                    "socket-fit: true",
                    "socket-fit: 3 tasks of 20 CPUs do not fit 2 sockets of 32 | #SBATCH --ntasks-per-socket=2 --cpus-per-task=16",
                    s -> s.job("cpu=60", run -> run.tasks = 3),
                    Map.of(
                            "two on a socket",
                            s -> s.job("cpu=48", run -> run.tasks = 3),
                            "one task",
                            s -> s.job("cpu=60", run -> run.tasks = 1),
                            "not told",
                            s -> s.job("cpu=60"))),
            new Example(
                    "gpus-per-person: {most: 2}",
                    "gpus-per-person: 3 GPUs in 2 jobs, where 2 may be held | Give up 1 GPU with scancel. To run jobs one after the other, give them one name and: #SBATCH --dependency=singleton",
                    s -> s.running(ONE_GPU, "a").running(TWO_GPUS, "b"),
                    Map.of(
                            "the third waits", s -> s.running(TWO_GPUS, "b").waiting(ONE_GPU, "Resources"),
                            "stale",
                                    s -> s.running(ONE_GPU, "a")
                                            .running(TWO_GPUS, "b")
                                            .with(t -> t.lastPoll = NOW - 61))),
            new Example(
                    "gpu-partition-without-gpu: true",
                    "gpu-partition-without-gpu: it held 4 CPUs and no GPU in gpu | #SBATCH --gres=gpu:1  # or use a partition without GPUs",
                    s -> s.job("cpu=4", run -> run.partition = "gpu"),
                    Map.of(
                            "a shard",
                            s -> s.job("cpu=4,gres/shard=1", run -> run.partition = "gpu"),
                            "a CPU partition",
                            s -> s.job("cpu=4"))),
            new Example(
                    "no-gpu-type: true",
                    "no-gpu-type: it asked for 1 GPU of any type | #SBATCH --gres=gpu:a100:1",
                    s -> s.job(ONE_GPU, run -> run.requested = Tres.parse("cpu=8,gres/gpu=1")),
                    Map.of(
                            "named",
                            s -> s.job(ONE_GPU),
                            "types were not tracked then",
                            s -> s.job("cpu=8,gres/gpu=1"))),
            new Example(
                    "whole-memory: true",
                    "whole-memory: it held all 256 GiB of a node with 25 % of its CPUs or GPUs | #SBATCH --mem=64G",
                    s -> s.running("cpu=8,mem=256G,gres/gpu=1", "x"),
                    Map.of(
                            "most of the node",
                            s -> s.running("cpu=8,mem=256G,gres/gpu=3", "x"),
                            "it needs it",
                            s -> s.job("cpu=8,mem=256G").used(4, 200))),
            new Example(
                    "account-code: {valid: [dt-*, vision]}",
                    "account-code: it is charged to default, which is no valid code | #SBATCH --account=CODE  # one of dt-*, vision",
                    s -> s.job("cpu=1", run -> run.account = "default"),
                    Map.of(
                            "by a pattern",
                            s -> s.job("cpu=1", run -> run.account = "DT-dac"),
                            "not recorded",
                            s -> s.job("cpu=1", run -> run.account = ""))),
            new Example(
                    "",
                    "never-starts: its request is outside what its QOS or account allows one job, so it will not start unchanged (QOSMaxWallDurationPerJobLimit)"
                            + " | scontrol update JobId=1 TimeLimit=TIME  # one within the limit",
                    s -> s.waiting("cpu=1", "QOSMaxWallDurationPerJobLimit"),
                    Map.of(
                            "until its other jobs end",
                            s -> s.waiting("cpu=1", "QOSMaxJobsPerUserLimit"),
                            "until a node is back",
                            s -> s.node("c2", "IDLE+MAINTENANCE").waiting("cpu=2,node=2", "PartitionNodeLimit"),
                            "until another ends",
                            s -> s.waiting("cpu=1", "Dependency"),
                            "until nodes are back",
                            s -> s.waiting(ONE_GPU, "ReqNodeNotAvail, UnavailableNodes:g[1-2]"))),
            new Example(
                    "",
                    "never-starts: it asks for more time or nodes than its partition allows (PartitionNodeLimit) | scancel 1  # and submit it with a request that its partition and QOS allow",
                    s -> s.waiting("cpu=2,node=2", "PartitionNodeLimit"),
                    Map.of("one of its partitions", s -> s.waiting("cpu=2,node=2", "PartitionNodeLimit", "cpu,gpu"))),
            new Example(
                    "",
                    "never-starts: no node of gpu has the GPUs that it asks for | scancel 1  # and submit it to a partition that has them",
                    s -> s.waiting(ONE_GPU.replace("a100", "k80"), "Priority"),
                    Map.of("of any type", s -> s.waiting("cpu=1,gres/gpu=1", "Priority"))),
            new Example(
                    "",
                    "login-process: python on login1, with 98 % of a CPU and 100 MiB | kill 7  # and run it as a job: srun --pty bash",
                    s -> s.sample("login1", NOW, List.of(), List.of(), List.of(task("python", "asha", 0.98))),
                    Map.of(
                            "copying",
                                    s -> s.sample(
                                            "login1", NOW, List.of(), List.of(), List.of(task("rsync", "asha", 1.0))),
                            "two people's halves",
                                    s -> s.sample(
                                            "login1",
                                            NOW,
                                            List.of(),
                                            List.of(),
                                            List.of(task("R", "asha", 0.6), task("R", "bo", 0.6))))),
            new Example(
                    "",
                    "gpu-outside-job: python on the GPUs of g1, with no job there | kill 7  # and run it as a job: srun --gres=gpu:1 --pty bash",
                    s -> s.card(state(90, 50, null, 0, 0), task("/usr/bin/python", "asha", null)),
                    Map.of(
                            "an X server",
                                    s -> s.card(state(2, 50, 80.0, 0, 0), task("/usr/lib/xorg/Xorg", "gdm", null)),
                            "the MPS server",
                                    s -> s.card(
                                            state(90, 50, null, 0, 0), task("nvidia-cuda-mps-server", "asha", null)),
                            "ssh beside her job",
                                    s -> s.running(ONE_GPU, "x")
                                            .card(state(90, 50, null, 0, 0), task("python", "asha", null)),
                            "an exporter without jobs", s -> s.card(state(90, 50, null, 0, 0)),
                            "a test in maintenance",
                                    s -> s.node("g1", "IDLE+MAINTENANCE")
                                            .card(state(90, 50, null, 0, 0), task("gpu_burn", "admin", null)))),
            new Example(
                    "",
                    "quota: user asha has 900 B on home, of a quota of 1000 B | Delete or move 1 B or more",
                    s -> s.quota(900, 1),
                    Map.of("just below both", s -> s.quota(899, 89))),
            new Example(
                    "",
                    "quota: user asha has 101 files on home, of a quota of 100 files | Delete or move 12 files or more",
                    s -> s.quota(1, 101),
                    Map.of("well below", s -> s.quota(1, 1))),
            new Example(
                    "",
                    "old-files: 7 files of 2 KiB unused for over 60 days, in /scratch/a | Delete them, or move what is needed to lasting storage",
                    s -> s.scan("scratch", StorageReport.Sign.OLD_FILES),
                    Map.of("an environment", s -> s.scan("scratch", StorageReport.Sign.VENV))),
            new Example(
                    "environments: {filesystems: work}",
                    "environments: 1 environment of 2 KiB: /work/a | Create it anew in the home folder, and delete this one",
                    s -> s.scan("work", StorageReport.Sign.CONDA),
                    Map.of("at home", s -> s.scan("home", StorageReport.Sign.CONDA))),
            new Example(
                    "",
                    "node-down: g1 is down, so its 64 CPUs and 4 GPUs take no jobs | See why with sinfo -R. Once it is mended: scontrol update NodeName=g1 State=RESUME",
                    s -> s.node("g1", "down*"),
                    Map.of(
                            "saving power",
                            s -> s.node("g1", "IDLE+POWERED_DOWN+NOT_RESPONDING"),
                            "rebooting",
                            s -> s.node("g1", "DOWN+REBOOT_ISSUED"),
                            "reserved",
                            s -> s.node("g1", "IDLE+RESERVED"))),
            new Example(
                    "",
                    "gpu-hot: GPU 0 is at 85 °C and slowed for it | Check its cooling. If it stays so: scontrol update NodeName=g1 State=DRAIN Reason=gpu-hot",
                    s -> s.card(state(0, 85, null, 0x40, 0)),
                    Map.of("at its power cap", s -> s.card(state(0, 89, null, 0x4, 0)))),
            new Example(
                    "",
                    "fan-stopped: GPU 0 is at 70 °C, and its fan stands still | scontrol update NodeName=g1 State=DRAIN Reason=fan-stopped",
                    s -> s.card(state(90, 70, 0.0, 0, 0), task("x", "root", null)),
                    Map.of(
                            "cool", s -> s.card(state(0, 45, 0.0, 0, 0), task("x", "root", null)),
                            "it has no fan", s -> s.card(state(90, 80, null, 0, 0), task("x", "root", null)),
                            "an exporter's zero", s -> s.card(state(90, 80, 0.0, 0, 0)))),
            new Example(
                    "",
                    "ecc-errors: GPU 0 has had 2 uncorrected ECC errors | scontrol update NodeName=g1 State=DRAIN Reason=ecc-errors  # then reset the card: nvidia-smi -r",
                    s -> s.card(state(0, 50, null, 0, 2)),
                    Map.of("none", s -> s.card(state(0, 50, null, 0, 0)))),
            new Example(
                    "",
                    "silent-agent: c1 has sent no sample since 2027-01-15T09:50:00Z, so its jobs are not judged | On the node: systemctl status sluice-agent  # or, if all are silent: sluice status",
                    s -> s.samples(NOW - 600, NOW - 600, 1),
                    Map.of(
                            "not yet", s -> s.samples(NOW - 120, NOW - 120, 1),
                            "Sluice was down", s -> s.samples(START, START, 1).with(t -> t.listeningSince = NOW - 30),
                            "powered down", s -> s.samples(START, START, 1).node("c1", "idle~"))),
            new Example(
                    "",
                    "silent-collector: no poll of slurmctld has succeeded since 2027-01-15T09:55:00Z, so figures fall behind | See why with: sluice status",
                    s -> s.with(t -> t.lastPoll = NOW - 300),
                    Map.of("not yet", s -> s.with(t -> t.lastPoll = NOW - 299))));

    @TestFactory
    Stream<DynamicTest> eachFiresAndItsNearMissesDoNot() {
        return EXAMPLES.stream()
                .flatMap(example -> Stream.concat(
                        Stream.of(DynamicTest.dynamicTest(
                                example.rule(),
                                () -> assertThat(example.fires()
                                                .apply(new Scene(example.policy()))
                                                .found())
                                        .containsExactly(example.expected()))),
                        example.misses().entrySet().stream()
                                .map(miss -> DynamicTest.dynamicTest(
                                        example.rule() + " spares: " + miss.getKey(),
                                        () -> assertThat(miss.getValue()
                                                        .apply(new Scene(example.policy()))
                                                        .found())
                                                .as("%s: %s", example.rule(), miss.getKey())
                                                .isEmpty()))));
    }

    @Test
    void everyRuleHasAnExampleAndHouseRulesAreOffUntilSet() {
        assertThat(Stream.concat(EXAMPLES.stream().map(Example::rule), Stream.of(TinyArrayTasks.TYPE.name()))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(
                        Rulebook.TYPES.stream().map(RuleType::name).toList());
        assertThat(EXAMPLES)
                .filteredOn(example -> Rulebook.type(example.rule()).is(RuleType.Trait.HOUSE))
                .hasSize(8)
                .allSatisfy(example -> assertThat(
                                example.fires().apply(new Scene("")).found())
                        .noneMatch(found -> found.startsWith(example.rule())));
    }

    @Test
    void anArrayIsAFloodIfMostOfItsTasksAreTiny() {
        assertThat(array("tiny-array-tasks", 1000, 900, 27_000, 0))
                .isEqualTo(Finding.of(
                        "900 of its 1000 completed tasks took 00:00:30 on average",
                        "#SBATCH --array=FIRST-LAST:60  # and let each task do 60 items"));
        assertThat(List.of(array("tiny-array-tasks", 99, 99, 99, 0), array("tiny-array-tasks", 1000, 500, 500, 0)))
                .containsOnly(Verdict.CLEAR);
    }

    @Test
    void anArraysRequestIsJudgedByItsGreatestTask() {
        assertThat(array("long-time-limit", 9, 9, 0, HOUR))
                .isEqualTo(Finding.of(
                        "its longest task ran 01:00:00 of a limit of 1-00:00:00", "#SBATCH --time=01:45:00"));
        assertThat(array("too-much-memory", 9, 9, HOUR, 4096))
                .isEqualTo(Finding.of("each task used at most 4 GiB of 128 GiB", "#SBATCH --mem=5G")
                        .wasting(new Waste(0, 0, 120 * 1024 * HOUR)));
        assertThat(List.of(
                        array("long-time-limit", 9, 9, 0, 20 * HOUR), array("too-much-memory", 9, 9, HOUR, 100 << 10)))
                .containsOnly(Verdict.CLEAR);
    }

    @Test
    void wasteIsWhatWasHeldAndNotNeeded() {
        assertThat(new Scene("")
                        .job("cpu=8")
                        .used(0.99, 1)
                        .job(TWO_GPUS)
                        .sampled(2 * HOUR, 1, 10, 10)
                        .job("cpu=2,mem=128G")
                        .used(1, 4)
                        .judge()
                        .found())
                .map(found -> found.finding().waste())
                .containsExactly(
                        new Waste(6 * 2 * HOUR, 0, 0), new Waste(0, 12_960, 0), new Waste(0, 0, 120 * 1024 * 2 * HOUR));
    }

    @Test
    void aRuleThatLacksItsDataSaysWhat() {
        assertThat(new Scene("").job(ONE_GPU).judge().tally().counts())
                .containsEntry(new Tally.Key("idle-gpu", "lab", "GPU samples of the job"), 1L)
                .doesNotContainKey(new Tally.Key("idle-gpu", "lab", ""));
    }

    private static NodeSample.Task task(String name, String user, Double busyCpus) {
        return new NodeSample.Task(7, name, user, null, busyCpus, 100L);
    }

    private static Verdict array(String rule, long completed, long counted, long seconds, long greatest) {
        Run task = new Scene("")
                .job("cpu=2,mem=128G", run -> run.timeLimitSeconds = 24 * HOUR)
                .runs
                .get(0);
        return Scene.read("").of(Rule.OfArray.class).stream()
                .filter(page -> page.type().name().equals(rule))
                .map(page -> (Rule.OfArray) page.entries().get(0).rule)
                .findFirst()
                .orElseThrow()
                .judge(
                        RunCase.of(task, new Surroundings(new TreeMap<>(), new TreeMap<>())),
                        new Rule.OfArray.Tasks(completed, counted, seconds, greatest));
    }
}
