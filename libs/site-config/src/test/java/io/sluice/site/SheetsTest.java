package io.sluice.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SheetsTest {
    private static final byte[] SHEET = "group,members\na,ana\n".getBytes(UTF_8);

    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void followsARedirectAsSheetsServersSend() throws IOException {
        serve("/there", 200, SHEET.length);

        assertThat(Sheets.read(serve("/s3cret", 307, SHEET.length))).isEqualTo(SHEET);
    }

    @ParameterizedTest
    @CsvSource({"200, 100", "403, 20"})
    void aReplyThatIsCutOffOrRefusedIsNoSheet(int status, int length) {
        URI address = serve("/s3cret", status, length);

        assertThatIOException()
                .isThrownBy(() -> Sheets.read(address))
                .withMessageStartingWith("cannot read the sheet")
                .withMessageNotContaining("s3cret");
    }

    @Test
    void aServerThatIsDownIsNamedAsTheCause() {
        URI address = serve("/s3cret", 200, SHEET.length);
        server.stop(0);

        assertThatIOException()
                .isThrownBy(() -> Sheets.read(address))
                .withMessage("cannot read the sheet: its server does not answer");
    }

    @Test
    void refusesALargeOne() {
        assertThatIOException()
                .isThrownBy(() -> Sheets.read(new ByteArrayInputStream(new byte[11 << 20])))
                .withMessage("a sheet is limited to 10 MiB");
    }

    private URI serve(String path, int status, int length) {
        server.createContext(path, exchange -> {
            exchange.getResponseHeaders().add("Location", "/there");
            exchange.sendResponseHeaders(status, length);
            exchange.getResponseBody().write(SHEET);
            exchange.getResponseBody().close();
        });
        return Sheets.address("http://127.0.0.1:" + server.getAddress().getPort() + path, Path.of(""));
    }
}
