package io.sluice.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.formats.rest.RestReply;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestReplyTest {
    @ParameterizedTest
    @ValueSource(strings = {"slurm-22.05", "slurm-24.11"})
    void accountingRecordsEqualSacct(String version) throws IOException {
        Read rest = Read.sample(version + "/rest-slurmdb-jobs.json.gz");

        List<Run> sacct = Read.sample(version + "/sacct-all.psv").runs();

        assertThat(rest.reading().rejections()).isEmpty();
        assertThat(rest.runs())
                .as("the request ended before job 26 would have become eligible")
                .containsExactlyInAnyOrderElementsOf(
                        sacct.stream().filter(run -> run.jobId() != 26).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"slurm-22.05", "slurm-24.11"})
    void theControllerKnowsRunsByTheSameKeys(String version) throws IOException {
        Read controller = Read.sample(version + "/rest-jobs.json.gz");
        Read sacct = Read.sample(version + "/sacct-all.psv");

        assertThat(controller.reading().rejections()).isEmpty();
        assertThat(sacct.runs().stream().map(Run::key))
                .containsAll(controller.runs().stream().map(Run::key).toList());
        assertThat(controller.job("11+1").allocated())
                .isEqualTo(sacct.job("11+1").allocated());
        assertThat(controller.job("6_5").activeSeconds()).isEqualTo(2);
        assertThat(controller.job("39_[1-3%2]").start())
                .as("a forecast is no start")
                .isNull();
        assertThat(controller.job("35").start()).as("cancelled while it waited").isNull();
        assertThat(controller.job("30").end()).as("a time limit is no end").isNull();
        assertThat(controller.job("24").activeSeconds()).as("suspended").isBetween(3L, 4L);
    }

    @ParameterizedTest
    @CsvSource({"slurm-22.05, 22.05.8", "slurm-24.11, 24.11.5"})
    void readsNodes(String version, String slurm) throws IOException {
        assertThat(Read.sample(version + "/rest-nodes.json").facts())
                .hasSize(9)
                .contains(
                        new ClusterFact.Node(
                                "lab",
                                "mix01",
                                List.of("MIXED"),
                                "",
                                List.of("gpu"),
                                32,
                                0,
                                6,
                                128_000,
                                0,
                                17_400,
                                new TreeMap<>(Map.of("rtx2080ti", 2, "rtx8000", 2)),
                                new TreeMap<>(Map.of("rtx2080ti", 2, "rtx8000", 1)),
                                List.of("gres/gpu", "gres/gpu:rtx2080ti", "gres/gpu:rtx8000"),
                                new ClusterFact.Scheduling(1, 2, 2, false, slurm)),
                        new ClusterFact.Node(
                                "lab",
                                "cpu03",
                                List.of("IDLE", "DRAIN"),
                                "DIMM B2 failing, ticket 4711",
                                List.of("batch", "interactive", "plain"),
                                128,
                                0,
                                0,
                                229_376,
                                0,
                                0,
                                new TreeMap<>(),
                                new TreeMap<>(),
                                List.of(),
                                new ClusterFact.Scheduling(1, 2, 1, false, slurm)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rest-partitions.json", "rest-slurmdb-associations.json", "rest-slurmdb-qos.json"})
    void bothVersionsGiveTheSameFacts(String file) throws IOException {
        assertThat(Read.sample("slurm-22.05/" + file).facts())
                .isNotEmpty()
                .isEqualTo(Read.sample("slurm-24.11/" + file).facts());
    }

    @Test
    void readsEveryReplyOfAJoinedFile() throws IOException {
        assertThat(Read.text(Files.readString(Read.SAMPLES.resolve("slurm-22.05/rest-nodes.json"))
                                .repeat(2))
                        .facts())
                .hasSize(18);
    }

    @Test
    void ignoresWhatSlurmrestdSendsAfterALiveReply() throws IOException {
        Reading.Tally tally = new Reading.Tally(run -> {}, fact -> {}, report -> {}, SlurmFile.Parents.UNKNOWN);
        String reply = Files.readString(Read.SAMPLES.resolve("slurm-22.05/rest-nodes.json")) + "Connection: Close\r\n";

        RestReply.read(new ByteArrayInputStream(reply.getBytes(UTF_8)), Intake.live("lab", tally));

        assertThat(tally.result("").facts()).isEqualTo(9);
    }

    @Test
    void aNodeWithoutItsFiguresIsRejected() throws IOException {
        assertThat(Read.text("{\"nodes\": [{\"name\": \"n1\", \"cpus\": null}]}")
                        .reading()
                        .rejections())
                .containsExactly(new Reading.Rejection(1L, "node n1: 'cpus' is not a number"));
    }

    @Test
    void anErrorIsNoEmptyCluster() {
        assertThatThrownBy(() -> RestReply.read(
                        new ByteArrayInputStream(
                                "{\"errors\": [{\"error\": \"Protocol authentication error\"}], \"nodes\": []}"
                                        .getBytes(UTF_8)),
                        Intake.live(
                                "lab",
                                new Reading.Tally(run -> {}, fact -> {}, report -> {}, SlurmFile.Parents.UNKNOWN))))
                .isInstanceOf(FormatException.class)
                .hasMessage("slurmrestd reports: Protocol authentication error");
        assertThatThrownBy(() -> Read.text("{\"jobs\": [")).hasMessageContaining("cut off");
        assertThatThrownBy(() -> Read.text("{\"cats\": []}")).hasMessageContaining("not a reply of slurmrestd");
    }
}
