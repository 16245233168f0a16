package io.sluice.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.net.httpserver.HttpServer;
import io.sluice.contracts.NodeSample;
import io.sluice.contracts.Samples;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CourierTest {
    private static final long HOUR = 3600;

    @TempDir
    Path folder;

    private final OwnClock clock = new OwnClock();
    private final long now = clock.now();
    private final List<Long> taken = new CopyOnWriteArrayList<>();
    private volatile int status = 200;
    private volatile long ahead;
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/api/v1/ingest/samples", exchange -> {
            Samples.Batch batch = Gateway.JSON.readValue(exchange.getRequestBody(), Samples.Batch.class);
            Samples.Receipt receipt =
                    new Samples.Receipt(clock.now() + ahead, Math.abs(batch.sentAt() - clock.now() - ahead) <= 60);
            if (status == 200 && receipt.taken()) {
                batch.samples().forEach(sample -> taken.add(Math.round((sample.at() - now) / 30.0)));
            }
            exchange.sendResponseHeaders(status, 0);
            Gateway.JSON.writeValue(exchange.getResponseBody(), receipt);
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void anOutageAndARestartLoseNothingAndAWrongClockIsPutRight() throws Exception {
        ahead = -HOUR;
        status = 503;
        fail(courier(1 << 20), 0, 1);
        Courier restarted = courier(1 << 20);
        status = 200;
        send(restarted, 2);
        status = 401;
        fail(restarted, 3);
        status = 200;
        send(restarted, 4);

        assertThat(taken).containsExactly(-120L, -119L, -118L, -117L, -116L);
        assertThat(folder.resolve("spool")).isEmptyDirectory();
    }

    @Test
    void aFullSpoolKeepsTheLatestAndADamagedFileHoldsNothingUp() throws Exception {
        Courier courier = courier(3 * 4096);
        send(courier, 0);
        status = 503;
        fail(courier, 1, 2, 3, 4, 5);
        Files.writeString(
                Folders.list(folder.resolve("spool"), "*").stream()
                        .sorted()
                        .findFirst()
                        .orElseThrow(),
                "{\"at\": 1");
        status = 200;
        send(courier, 6);

        assertThat(taken).containsExactly(0L, 4L, 5L, 6L);
    }

    @ParameterizedTest
    @CsvSource({
        "url=http://head:8080, would show the credential",
        "intervall=5, unknown keys: intervall",
        "spool-mib=0, from 1 to 1024",
        "scan.a.purge-days=5, unknown keys"
    })
    void wrongSettingsAreRefused(String line, String cause) {
        assertThatIllegalArgumentException().isThrownBy(() -> settings(line)).withMessageContaining(cause);
    }

    private void send(Courier courier, int number) throws Exception {
        courier.take(new NodeSample(now + 30L * number, 30, null, null, null, null, null));
        courier.deliver();
    }

    private void fail(Courier courier, int... numbers) {
        for (int number : numbers) {
            assertThatIOException().isThrownBy(() -> send(courier, number));
        }
    }

    private Courier courier(long spoolBytes) throws IOException {
        return new Courier(new Gateway(settings("")), new Spool(folder.resolve("spool"), spoolBytes), clock, "n");
    }

    private Settings settings(String more) throws IOException {
        return Settings.read(Files.writeString(
                folder.resolve("settings"),
                "credential=x\nurl=http://127.0.0.1:" + server.getAddress().getPort() + "\n" + more));
    }
}
