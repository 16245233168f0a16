package io.sluice.site;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;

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

    public static byte[] read(URI address) throws IOException {
        try {
            if (address.getScheme().equals("file")) {
                try (InputStream in = new FileInputStream(Path.of(address).toFile())) {
                    return read(in);
                }
            }
            byte[] sheet = Downloads.get(address, PATIENCE, MAX_BYTES);
            // A download is known to be whole, and the usual servers send no last line end. UTF-16 and workbooks end in
            // a zero.
            return sheet.length == 0 || sheet[sheet.length - 1] == '\n' || sheet[sheet.length - 1] == 0
                    ? sheet
                    : ByteBuffer.allocate(sheet.length + 1)
                            .put(sheet)
                            .put((byte) '\n')
                            .array();
        } catch (IOException e) {
            throw new IOException("cannot read the sheet: " + e.getMessage(), e);
        }
    }

    public static byte[] read(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new IOException("a sheet is limited to " + (MAX_BYTES >> 20) + " MiB");
        }
        return bytes;
    }
}
