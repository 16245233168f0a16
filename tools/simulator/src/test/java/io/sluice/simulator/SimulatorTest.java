package io.sluice.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.contracts.AccountBook;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.formats.Findings;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Http;
import io.sluice.launcher.Ports;
import io.sluice.rules.Rulebook;
import io.sluice.simulator.university.Blueprint;
import io.sluice.simulator.university.Origin;
import io.sluice.simulator.university.University;
import io.sluice.site.Site;
import io.sluice.site.SiteFile;
import io.sluice.slurm.Slurm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Asks the simulator with the collector's own client, through the scripts that the site's file names. */
class SimulatorTest {
    @TempDir
    Path folder;

    private final List<String> chat = new CopyOnWriteArrayList<>();
    private final AtomicLong now = new AtomicLong();
    private DataFolder data;
    private int port;
    private Origin origin;
    private Site site;
    private Simulator simulator;

    private static final class Found implements Findings {
        final List<Run> runs = new ArrayList<>();
        final List<ClusterFact> facts = new ArrayList<>();

        @Override
        public void run(Run run) {
            runs.add(run);
        }

        @Override
        public void fact(ClusterFact fact) {
            facts.add(fact);
        }

        @Override
        public void rejected(long line, String cause) {
            throw new AssertionError("line " + line + ": " + cause);
        }
    }

    @BeforeEach
    void install() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        data = new DataFolder(folder);
        data.create();
        data.remember("origin", "1750000000");
        Simulator.install(data, port);
        site = SiteFile.read(Simulator.siteFile(data));
        origin = Simulator.origin(data);
        now.set(origin.second());
        start();
    }

    @AfterEach
    void stop() {
        simulator.close();
    }

    @Test
    void allItsOutputIsReadAndTheNodesAgreeWithTheQueue() throws IOException {
        assertThat(site.simulated()).isTrue();
        Rulebook.read(site.policy()); // refuses a wrong rule
        for (Blueprint blueprint : University.CLUSTERS) {
            Slurm slurm = slurm(blueprint.name());
            Found live = new Found();
            Found past = new Found();

            slurm.controller(live);
            slurm.accounts(live);
            slurm.shares(live);
            slurm.runs(origin.firstSecond(), now.get(), past);

            List<ClusterFact.Node> nodes = live.facts.stream()
                    .filter(ClusterFact.Node.class::isInstance)
                    .map(ClusterFact.Node.class::cast)
                    .toList();
            assertThat(nodes).hasSameSizeAs(blueprint.machines());
            assertThat(nodes.stream().mapToLong(ClusterFact.Node::allocatedCpus).sum())
                    .isEqualTo(heldCpus(live))
                    .isEqualTo(heldCpus(past));
            assertThat(past.runs).hasSizeGreaterThan(5000);
            assertThat(AccountBook.of(live.facts).orElseThrow().memberships(University.PROFESSOR))
                    .isEqualTo(1);
        }
    }

    @Test
    void aWeekLaterItHasTheSamePastWithItsLiveJobsAndChanges() throws IOException {
        slurm("teaching")
                .change(List.of(
                        "sacctmgr", "-i", "modify", "account", "where", "name=cuda-course", "set", "grpjobs=0"));
        long stopped = now.addAndGet(500);
        List<String> before = endedUntil(stopped);

        simulator.close();
        now.addAndGet(7 * Origin.DAY);
        start();

        assertThat(endedUntil(stopped)).isEqualTo(before).anyMatch(run -> run.contains("exercise"));
        assertThat(endedUntil(now.get())).hasSizeBetween(before.size() + 100, before.size() + 500);
        assertThat(slurm("teaching").jobLimits())
                .containsEntry("cuda-course", "0")
                .containsEntry("ml-course", "");
    }

    @Test
    void theJournalOfAnotherPastIsRefused() throws IOException {
        Path journal = Files.writeString(folder.resolve("other"), origin.second() + "\t1\tenliven\n");

        assertThatThrownBy(() -> new LiveCluster(University.CLUSTERS.get(1), origin, journal, InstantSource.system()))
                .hasMessageContaining("another version of the simulator");
    }

    @Test
    void aCommandThatItDoesNotKnowFails() {
        assertThatThrownBy(() -> slurm("teaching").change(List.of("scontrol", "show", "licenses")))
                .hasMessageContaining("does not know: scontrol show licenses");
    }

    @Test
    void itTakesMessagesOnlyWithItsSecret() throws IOException {
        String address = "http://" + Ports.HOST + ":" + port + "/%s/chat";
        Map<String, String> message = Map.of("text", "A node is down");

        assertThat(Http.send("POST", URI.create(address.formatted("guess")), null, Http.Body.json(message))
                        .status())
                .isEqualTo(404);
        assertThat(Http.send(
                                "POST",
                                URI.create(address.formatted(data.secret("simulator"))),
                                null,
                                Http.Body.json(message))
                        .status())
                .isEqualTo(200);
        assertThat(chat).containsExactly("#hpc-chat  A node is down");
    }

    private void start() throws IOException {
        simulator = new Simulator(data, port, () -> Instant.ofEpochSecond(now.get()), chat::add);
    }

    private Slurm slurm(String cluster) {
        return new Slurm(site.cluster(cluster).orElseThrow());
    }

    private List<String> endedUntil(long moment) throws IOException {
        Found found = new Found();
        slurm("teaching").runs(origin.second() - Origin.DAY, moment, found);
        return found.runs.stream()
                .filter(run -> run.end() != null && run.end() <= moment)
                .map(run -> run.jobId() + " " + run.name() + " " + run.start() + " " + run.end() + " " + run.nodes())
                .toList();
    }

    private static long heldCpus(Found found) {
        return found.runs.stream()
                .filter(run -> run.state() == RunState.RUNNING)
                .mapToLong(run -> run.allocated().cpus())
                .sum();
    }
}
