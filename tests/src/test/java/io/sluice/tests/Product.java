package io.sluice.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.contracts.Cells;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Http;
import io.sluice.launcher.Processes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** One installation of Sluice, used as a person would: through ./sluice and the API. */
record Product(Path data, int port, Map<String, String> environment) {
    static final Path ROOT = Path.of(System.getProperty("sluice.root"));

    /** The number of this JVM among those that run tests side by side. */
    static final int FORK = Integer.getInteger("sluice.fork", 1);

    private static final int PORTS_EACH = 20;

    /** Below the range from which Linux gives out ports for outgoing connections. */
    private static final AtomicInteger NEXT_PORT = new AtomicInteger(20_000 + 1000 * FORK);

    static {
        // Most conditions start a JVM, which at the default of ten a second takes a core from what they wait for.
        Awaitility.setDefaultPollDelay(Duration.ZERO);
        Awaitility.setDefaultPollInterval(Duration.ofSeconds(1));
        Awaitility.setDefaultTimeout(Duration.ofSeconds(30));
    }

    static Product in(Path data) {
        return in(data, Map.of());
    }

    static Product in(Path data, Map<String, String> environment) {
        return new Product(data, freePorts(), environment);
    }

    /** The first of twenty. */
    static int freePorts() {
        while (true) {
            int first = NEXT_PORT.getAndAdd(PORTS_EACH);
            if (IntStream.range(first, first + PORTS_EACH).allMatch(Product::isFree)) {
                return first;
            }
        }
    }

    String address() {
        return "http://127.0.0.1:" + port;
    }

    List<String> command(String... arguments) {
        return Stream.concat(Stream.of(ROOT.resolve("sluice").toString(), "--data=" + data), Stream.of(arguments))
                .toList();
    }

    Shell.Result run(String... arguments) {
        return Shell.run(environment, "", command(arguments));
    }

    /** Its services do not live long enough for the optimising compiler to pay, so they run without it. */
    String up(Path site, String... more) {
        DataFolder folder = new DataFolder(data);
        try {
            Programs.lendTo(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, String> brief = new HashMap<>(environment);
        brief.put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
        String[] up = Stream.concat(Stream.of("up", "--detach", "--port=" + port, "--config=" + site), Stream.of(more))
                .toArray(String[]::new);
        String said = Shell.run(brief, "", command(up)).ok();
        Programs.keepFrom(folder);
        return said;
    }

    /** The JSON of a command, whose words are split at blanks. */
    JsonNode json(String command) {
        try {
            return Http.JSON.readTree(
                    run((command + " --format=json").split(" ")).ok());
        } catch (JsonProcessingException e) {
            throw new AssertionError(e);
        }
    }

    /** Adds a login with the options of 'users add', and returns its token. */
    String login(String nameAndOptions) {
        JsonNode login = json("users add " + nameAndOptions).at("/rows/0");
        return Shell.run(
                        Map.of(),
                        login.path("password").asText(),
                        command("token", "--user", login.path("login").asText()))
                .ok()
                .strip();
    }

    /** Adds a login likewise, and opens a page as that login. */
    Dashboard dashboard(Chromium chromium, String nameAndOptions, String path) {
        JsonNode login = json("users add " + nameAndOptions).at("/rows/0");
        return new Dashboard(chromium.login(
                this, login.path("login").asText(), login.path("password").asText(), path));
    }

    String adminToken() {
        return run("token").ok().strip();
    }

    Http.Reply call(String method, String path, String token) {
        return send(method, path, token, "{}");
    }

    Http.Reply post(String resource, String token, String json) {
        return send("POST", "/api/v1/" + resource, token, json);
    }

    private Http.Reply send(String method, String path, String token, String json) {
        try {
            return Http.send(
                    method,
                    URI.create(address() + path),
                    token,
                    method.equals("POST")
                            ? new Http.Body("application/json", new ByteArrayInputStream(json.getBytes(UTF_8)))
                            : null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    JsonNode get(String resource, String token) {
        Http.Reply reply = call("GET", "/api/v1/" + resource, token);
        assertThat(reply.status()).as("%s: %s", resource, reply.body()).isEqualTo(200);
        return reply.body();
    }

    SortedMap<String, ProcessHandle> processes() throws IOException {
        return new Processes(new DataFolder(data)).alive();
    }

    /** Each row of a report as its fields with blanks between. */
    static List<String> rows(JsonNode report, String... fields) {
        List<String> rows = new ArrayList<>();
        report.path("rows").forEach(row -> rows.add(fields(row, fields)));
        return rows;
    }

    static String fields(JsonNode row, String... fields) {
        return Stream.of(fields)
                .map(field -> row.path(field).isNull() ? "null" : Cells.text(row.path(field)))
                .collect(Collectors.joining(" "));
    }

    private static boolean isFree(int port) {
        try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return probe.isBound();
        } catch (IOException e) {
            return false;
        }
    }
}
