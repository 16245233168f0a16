package io.sluice.simulator.agents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.NodeSample;
import io.sluice.contracts.StorageReport;
import io.sluice.formats.Reading;
import io.sluice.formats.SlurmFile;
import io.sluice.simulator.cluster.Cluster;
import io.sluice.simulator.cluster.Host;
import io.sluice.simulator.university.Origin;
import io.sluice.simulator.university.University;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentsTest {
    private static final Origin ORIGIN =
            new Origin(Instant.parse("2027-01-01T03:00:00Z").getEpochSecond());
    private static final Cluster CLUSTER = new Cluster(University.RESEARCH, ORIGIN, 1);

    static {
        CLUSTER.advanceTo(ORIGIN.second());
    }

    @Test
    void samplesShowTheGpusThatSlurmGaveOutAndNoneComesFromANodeThatIsDown() {
        for (Host host : CLUSTER.hosts) {
            Optional<NodeSample> sample = sample(host);

            assertThat(sample.isEmpty()).isEqualTo(host.machine.name().equals("volta07"));
            sample.ifPresent(taken -> {
                assertThat(taken.gpus())
                        .filteredOn(gpu -> gpu.job() != null)
                        .hasSize(host.held().gpus());
                assertThat(taken.gpus())
                        .filteredOn(gpu -> gpu.job() == null)
                        .allMatch(gpu -> gpu.state().idle());
                assertThat(sample(host)).contains(taken);
            });
        }
    }

    @Test
    void someHeldGpusAreIdleAndMostAreNot() {
        Map<Boolean, Long> idle = CLUSTER.hosts.stream()
                .flatMap(host -> sample(host).stream())
                .flatMap(sample -> sample.gpus().stream())
                .filter(gpu -> gpu.job() != null)
                .collect(Collectors.partitioningBy(gpu -> gpu.state().idle(), Collectors.counting()));

        assertThat(idle.get(true)).isBetween(3L, idle.get(false) / 4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"home", "projects"})
    void aListingIsReadWhole(String filesystem) throws IOException {
        String listing = Disks.listing(filesystem, ORIGIN, ORIGIN.second());
        List<StorageReport> reports = new ArrayList<>();

        Reading reading = SlurmFile.read(
                new ByteArrayInputStream(listing.getBytes(UTF_8)),
                SlurmFile.Options.parse(null, "UTC", null, false).from(new SlurmFile.Origin(filesystem, "", null)),
                SlurmFile.Parents.UNKNOWN,
                run -> {},
                fact -> {},
                reports::add);

        assertThat(reading.rejected()).isZero();
        assertThat(reports.get(0).holdings()).hasSize((int) listing.lines().count() - 1);
    }

    private static Optional<NodeSample> sample(Host host) {
        return new Sensors(host, CLUSTER.runsSince(ORIGIN.second())).sample(ORIGIN.second(), 0);
    }
}
