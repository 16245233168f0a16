package io.sluice.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.formats.rest.RestReply;
import io.sluice.formats.sacct.SacctReader;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Reads a file of Slurm's output, plain or gzip, as a stream, and recognises its kind by content. */
public final class SlurmFile {
    private static final int BUFFER = 1 << 16;

    /**
     * What the file may not say for itself.
     *
     * @param cluster if set, it replaces the cluster that the file names
     * @param zone of times that carry no offset
     * @param columns sacct's column names, for a file without a header; otherwise empty
     */
    public record Options(@Nullable String cluster, ZoneId zone, List<String> columns) {
        /** From what a user typed. Throws {@link FormatException} if that is wrong. */
        public static Options parse(@Nullable String cluster, String zone, @Nullable String columns) {
            if (cluster != null && !Run.isClusterName(cluster)) {
                throw new FormatException("the name of a cluster has only letters, digits, '.', '_' and '-'");
            }
            try {
                return new Options(cluster, ZoneId.of(zone), columns == null ? List.of() : List.of(columns.split(",")));
            } catch (DateTimeException e) {
                throw new FormatException("'" + zone + "' is not a time zone such as Europe/Luxembourg");
            }
        }
    }

    private SlurmFile() {}

    /** Throws {@link FormatException} if the file as a whole is of no use. It leaves the stream open. */
    public static Reading read(InputStream file, Options options, Consumer<Run> runs, Consumer<ClusterFact> facts)
            throws IOException {
        Reading.Tally findings = new Reading.Tally(runs, facts);
        try {
            BufferedInputStream in = new BufferedInputStream(file, BUFFER);
            if (head(in).startsWith("\u001f\u008b")) {
                in = new BufferedInputStream(new WholeGzip(in), BUFFER);
            }
            if (head(in).stripLeading().startsWith("{")) {
                RestReply.read(in, options.cluster(), null, findings);
            } else {
                SacctReader.read(new InputStreamReader(in, UTF_8), options, findings);
            }
        } catch (EOFException | ZipException e) {
            findings.stopped("the gzip data is cut off or damaged");
        } catch (FormatException e) {
            findings.stopped(String.valueOf(e.getMessage()));
        }
        return findings.result();
    }

    private static String head(BufferedInputStream in) throws IOException {
        in.mark(64);
        byte[] head = in.readNBytes(64);
        in.reset();
        return new String(head, ISO_8859_1);
    }

    /** GZIPInputStream looks for a further member only if bytes are available, which a slow upload need not have. */
    private static final class WholeGzip extends GZIPInputStream {
        WholeGzip(InputStream in) throws IOException {
            super(
                    new FilterInputStream(in) {
                        @Override
                        public int available() {
                            return 1;
                        }
                    },
                    BUFFER);
        }
    }
}
