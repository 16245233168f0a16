package io.sluice.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.sluice.site.Site;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the lab cannot show: other versions of the API, a skewed clock and the count of calls. WorkloadLabIT has the real slurmrestd. */
class SlurmrestdTest {
    private static final String NODES = """
            {"nodes": [{"name": "n1", "state": "mixed", "cpus": 8, "alloc_cpus": 2, "real_memory": 1, "alloc_memory": 0,
              "gres": "gpu:a100:4", "gres_used": "gpu:a100:0", "tres": "cpu=8,gres/gpu=4"}]}""";

    @TempDir
    Path folder;

    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final Map<String, String> replies = new ConcurrentHashMap<>(Map.of("ping", "{}", "nodes", NODES));
    private volatile int version = 42;
    private volatile String goodToken = token(Duration.ofHours(1));
    private HttpServer server;

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String[] path = exchange.getRequestURI().getPath().split("/", -1);
            String listing = (path[1].equals("slurmdb") ? "db " : "") + path[3];
            calls.add(listing);
            int status = !path[2].equals("v0.0." + version)
                    ? 404
                    : listing.equals("db diag")
                                    || !goodToken.equals(
                                            exchange.getRequestHeaders().getFirst("X-SLURM-USER-TOKEN"))
                            ? 500
                            : 200;
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody()
                    .write(replies.getOrDefault(listing, "{\"jobs\": []}").getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        Files.writeString(folder.resolve("token"), "SLURM_JWT=" + goodToken + "\n");
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @ValueSource(ints = {37, 39, 45})
    void findsTheVersionOnceAndThenMakesThreeCallsAPoll(int served) throws IOException {
        version = served;
        Slurm slurm = new Slurm(cluster("root", new Site.TokenFile(folder.resolve("token"))));
        slurm.controller(new Found(null));
        calls.clear();

        slurm.controller(new Found(null));

        assertThat(calls).containsExactly("partitions", "jobs", "nodes");
    }

    @Test
    void followsAnUpgradeAndARenewedToken() throws IOException {
        Slurm slurm = new Slurm(cluster("root", new Site.TokenCommand("cat token; echo >> asked", folder)));
        slurm.controller(new Found(null));
        assertThat(Files.readAllLines(folder.resolve("asked"))).hasSize(1);
        version = 44;
        goodToken = token(Duration.ofHours(2));
        Files.writeString(folder.resolve("token"), goodToken);

        assertThatThrownBy(() -> slurm.controller(new Found(null))).hasMessageContaining("HTTP 404");
        Found found = new Found(null);
        slurm.controller(found);

        assertThat(found.nodes).hasSize(1);
    }

    @Test
    void anOrdinaryUserMustSeeSomebodyElsesJob() throws IOException {
        Slurm slurm = new Slurm(cluster("asha", new Site.TokenFile(folder.resolve("token"))));
        replies.put("db jobs", recorded("asha"));

        assertThatThrownBy(() -> slurm.controller(new Found(null)))
                .hasMessageContainingAll("PrivateData", "AdminLevel=Operator");
        assertThatThrownBy(() -> slurm.runs(1, 2, new Found(null))).hasMessageContaining("PrivateData");

        replies.put("db jobs", recorded("bruno"));
        Found found = new Found(null);
        slurm.runs(1, 2, found);
        assertThat(found.runs).isNotEmpty();
    }

    @Test
    void theDoctorNamesWhatIsAmiss() {
        replies.put(
                "diag",
                "{\"statistics\": {\"req_time\": "
                        + Instant.now().minusSeconds(600).getEpochSecond() + "}}");
        replies.put("db jobs", recorded("bruno"));

        List<Check> checks = Doctor.examine(cluster("root", new Site.TokenFile(folder.resolve("token"))));

        assertThat(checks)
                .extracting(check -> check.check() + " " + check.status().label())
                .containsExactly(
                        "token warning",
                        "slurmdbd ok",
                        "slurmctld ok",
                        "gpus warning",
                        "clock error",
                        "runaways warning");
        assertThat(checks.toString())
                .contains(
                        "expires soon",
                        "add gres/gpu:a100 to AccountingStorageTRES",
                        "s ahead of slurmctld",
                        "unknown to slurmctld (7)")
                .doesNotContain(goodToken);
    }

    private Site.Cluster cluster(String user, Site.Token token) {
        return new Site.Cluster(
                "lab",
                new Site.Slurmrestd(
                        URI.create("http://127.0.0.1:" + server.getAddress().getPort()), user, token),
                null,
                null,
                Site.Polling.DEFAULT,
                Duration.ZERO,
                new TreeMap<>(),
                Site.Changes.NONE,
                null);
    }

    private static String recorded(String user) {
        return """
                {"jobs": [{"job_id": 7, "user": "%s", "state": {"current": "RUNNING"}, "tres": {"allocated": [{"type": "cpu", "count": 1}]},
                  "time": {"submission": 1744012500, "start": 1744012500, "elapsed": 60}}]}""".formatted(user)
                .replace("1744012500", Long.toString(Instant.now().getEpochSecond() - 60));
    }

    private static String token(Duration life) {
        return "h."
                + Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(("{\"exp\":" + Instant.now().plus(life).getEpochSecond() + "}").getBytes(UTF_8))
                + ".s";
    }
}
