package io.sluice.tests;

import static io.sluice.tests.Product.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;

/** Rules and their messages on the real Slurm, with an agent on rtx01 whose first GPU is busy and whose others are idle. A part of {@link WorkloadLabIT}. */
record LabPolicy(Lab lab, Product sluice, Webhook chat, Duration patience) {
    static final String YAML = """
            fragmentation: {grace: 3s}
            policy:
              node-down: {after: 0}
              never-starts: {after: 0}
              idle-gpu:
                - {accounts: course101, after: 4s, urgent-after: 8s, cancel-after: 12s}
                - {after: 6s}
            """;

    void aStrandedAndAnIdleGpuEachGiveOneMessageAndOneResolved() {
        String busy = lab.submit("asha", 600, "-pgpu", "-wrtx01", "--gres=gpu:1");
        awaitRunning(busy);
        String idle = lab.submit("bruno", 600, "-pgpu", "-wrtx01", "--gres=gpu:1", "--job-name=@everyone");
        String strands = lab.submit("dara", 600, "-pgpu", "-wsmall01", "-c8", "--gres=gpu:1");
        await().atMost(patience)
                .until(() -> about("rtx01").size() == 1 && about("small01").size() == 1);
        assertThat(rows(sluice.json("violations --open --cluster=lab"), "rule", "job", "user", "place"))
                .containsExactly("idle-gpu " + idle + " bruno rtx01");

        lab.run("scancel", idle, strands);

        await().atMost(patience)
                .until(() -> about("rtx01").size() >= 2 && about("small01").size() >= 2);
        assertThat(about("rtx01"))
                .satisfiesExactly(
                        first -> assertThat(first).contains("GPU held but idle", "scancel"),
                        next -> assertThat(next).contains("Resolved"));
        assertThat(about("small01"))
                .satisfiesExactly(
                        first -> assertThat(first).contains("3 GPUs stranded", "--cpus-per-gpu=2"),
                        next -> assertThat(next).contains("Resolved"));
        assertThat(chat.messages()).noneMatch(message -> message.matches("(?s).*(bruno|dara|everyone).*"));
        onlyTheIdleTaskOfAnArrayIsCancelled(busy);
    }

    /** The last task has the raw id of the whole array, and the other is on a node with no samples. */
    private void onlyTheIdleTaskOfAnArrayIsCancelled(String busy) {
        String array =
                lab.submit("emeka", 600, "-pgpu", "-Acourse101", "--gres=gpu:1", "--array=0-1", "--hold", "-wrtx01");
        lab.run("scontrol", "update", "JobId=" + array + "_0", "ReqNodeList=rtx02");
        lab.run("scontrol", "release", array);

        await().atMost(patience)
                .untilAsserted(() -> assertThat(rows(sluice.json("audit"), "actor", "action", "detail"))
                        .startsWith(
                                "(standing rule) applied null",
                                "(standing rule) command scancel --state=RUNNING --user=emeka " + array + "_1"));
        await().atMost(patience)
                .untilAsserted(
                        () -> assertThat(lab.run("squeue", "-h", "-o", "%i %T").lines())
                                .containsExactlyInAnyOrder(busy + " RUNNING", array + "_0 RUNNING"));
        assertThat(about("rtx01").subList(2, 4))
                .satisfiesExactly(
                        first -> assertThat(first).contains("GPU held but idle"),
                        next -> assertThat(next).contains("Urgent"));
        assertThat(rows(sluice.json("alerts --kind=idle-gpu"), "user", "text"))
                .filteredOn(alert -> alert.contains("will be cancelled"))
                .hasSize(2)
                .allMatch(alert -> alert.startsWith("emeka"));
        lab.run("scancel", busy, array);
    }

    void aJobPastItsPartitionsLimitAndADrainedNodeOpenAndResolve() {
        String never = lab.submit("asha", 1, "-pinteractive", "--time=3:00:00");
        lab.run("scontrol", "update", "NodeName=big01", "State=DRAIN", "Reason=asha's job filled the disk");
        await().atMost(patience)
                .untilAsserted(
                        () -> assertThat(rows(sluice.json("violations --open --cluster=lab"), "rule", "job", "place"))
                                .containsExactlyInAnyOrder("never-starts " + never + " null", "node-down null big01"));
        await().atMost(patience).until(() -> about("big01").size() == 1);

        lab.run("scontrol", "update", "JobId=" + never, "TimeLimit=1");
        lab.run("scontrol", "update", "NodeName=big01", "State=RESUME");

        await().atMost(patience)
                .until(() -> sluice.json("violations --open --cluster=lab")
                                .path("rows")
                                .isEmpty()
                        && about("big01").size() == 2);
        assertThat(chat.messages()).noneMatch(message -> message.contains("asha"));
    }

    private List<String> about(String node) {
        return chat.messages().stream()
                .filter(message -> message.contains(node))
                .toList();
    }

    private void awaitRunning(String job) {
        await().atMost(patience)
                .until(() -> lab.run("squeue", "-hj", job, "-o", "%T").contains("RUNNING"));
    }
}
