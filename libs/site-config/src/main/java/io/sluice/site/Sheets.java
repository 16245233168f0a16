package io.sluice.site;

import static java.util.Objects.requireNonNullElse;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Gets a sheet of accounts, whole or not at all. A failure never tells its address, which can be a secret. */
public final class Sheets {
    private static final int MAX_BYTES = 10 << 20;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private Sheets() {}

    /** The web address that the text is, or else the file that it names from this folder. */
    public static URI address(String text, Path folder) {
        return text.matches("(?i)https?://.*")
                ? URI.create(text)
                : folder.resolve(text).toUri();
    }

    public static byte[] read(URI address) throws IOException, InterruptedException {
        try (InputStream in = address.getScheme().equals("file")
                ? new FileInputStream(Path.of(address).toFile())
                : download(address)) {
            byte[] sheet = read(in);
            // A download is known to be whole, and the usual servers send no last line end. UTF-16 and workbooks end in
            // a zero.
            return address.getScheme().equals("file")
                            || sheet.length == 0
                            || sheet[sheet.length - 1] == '\n'
                            || sheet[sheet.length - 1] == 0
                    ? sheet
                    : ByteBuffer.allocate(sheet.length + 1)
                            .put(sheet)
                            .put((byte) '\n')
                            .array();
        } catch (IOException e) {
            throw new IOException(
                    "cannot read the sheet: " + requireNonNullElse(e.getMessage(), "its server does not answer"), e);
        }
    }

    public static byte[] read(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new IOException("a sheet is limited to " + (MAX_BYTES >> 20) + " MiB");
        }
        return bytes;
    }

    /** Unlike HttpURLConnection, this client fails on a reply that is shorter than it said. */
    private static InputStream download(URI address) throws IOException, InterruptedException {
        HttpResponse<InputStream> reply = Web.CLIENT.send(
                HttpRequest.newBuilder(address).timeout(PATIENCE).build(), HttpResponse.BodyHandlers.ofInputStream());
        InputStream body = reply.body();
        CompletableFuture.delayedExecutor(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .execute(() -> close(body));
        if (reply.statusCode() != HttpURLConnection.HTTP_OK) {
            throw new IOException("its server answered HTTP " + reply.statusCode());
        }
        return body;
    }

    private static void close(InputStream body) {
        try {
            body.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Made at its first use, as that is slow. */
    private static final class Web {
        static final HttpClient CLIENT = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NORMAL)
                .proxy(ProxySelector.getDefault())
                .build();
    }
}
