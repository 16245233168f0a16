package io.sluice.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.contracts.StorageReport;
import io.sluice.formats.jobcomp.JobcompLog;
import io.sluice.formats.jobcomp.JobcompMessages;
import io.sluice.formats.rest.RestReply;
import io.sluice.formats.sacct.SacctReader;
import io.sluice.formats.sacctmgr.SacctmgrDump;
import io.sluice.formats.sacctmgr.SacctmgrListing;
import io.sluice.formats.sacctmgr.SshareListing;
import io.sluice.formats.scontrol.AssociationCache;
import io.sluice.formats.scontrol.GresConf;
import io.sluice.formats.scontrol.ScontrolReader;
import io.sluice.formats.scontrol.SlurmConf;
import io.sluice.formats.storage.Mmrepquota;
import io.sluice.formats.storage.QuotaTools;
import io.sluice.formats.storage.Zfs;
import io.sluice.formats.text.Lines;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Reads a file of Slurm's output, plain or gzip, as a stream, and recognises its kind by content. */
public final class SlurmFile {
    /** How the refusal of a file of no known kind begins. */
    public static final String NOT_SLURMS =
            "this is no output of sacct, scontrol, sacctmgr, sshare, slurmrestd, jobcomp or a quota command, and no slurm.conf";

    private static final int BUFFER = 1 << 16;
    private static final int HEAD_BYTES = 1 << 18;
    private static final String BYTE_ORDER_MARK = new String("\uFEFF".getBytes(UTF_8), ISO_8859_1);

    /** A file is of the first that recognises it. */
    private static final List<TextFormat> FORMATS = List.of(
            new JobcompMessages(),
            new RestReply.Saved(),
            new JobcompLog(),
            new ScontrolReader(),
            new AssociationCache(),
            new SacctmgrDump(),
            new SacctReader(),
            new SshareListing(),
            new Mmrepquota(),
            new QuotaTools(),
            new Zfs(),
            new SacctmgrListing(),
            new SlurmConf(),
            new GresConf());

    /**
     * What the file may not say for itself.
     *
     * @param cluster if set, it replaces the cluster that the file names
     * @param zone of times that carry no offset
     * @param columns sacct's column names, for a file without a header; otherwise empty
     * @param dryRun whether the findings are only counted, for which a file need not hold all that an import needs
     */
    public record Options(@Nullable String cluster, ZoneId zone, List<String> columns, boolean dryRun, Origin origin) {
        public Options from(Origin other) {
            return new Options(cluster, zone, columns, dryRun, other);
        }

        /** From what a user typed. Throws {@link FormatException} if that is wrong. */
        public static Options parse(@Nullable String cluster, String zone, @Nullable String columns, boolean dryRun) {
            if (cluster != null && !Run.isClusterName(cluster)) {
                throw new FormatException("the name of a cluster has only letters, digits, '.', '_' and '-'");
            }
            try {
                return new Options(
                        cluster,
                        ZoneId.of(zone),
                        columns == null ? List.of() : List.of(columns.split(",")),
                        dryRun,
                        Origin.UNKNOWN);
            } catch (DateTimeException e) {
                throw new FormatException("'" + zone + "' is not a time zone such as Europe/Luxembourg");
            }
        }
    }

    /**
     * What a listing of storage or shares does not tell of itself.
     *
     * @param filesystem in place of any that it names
     * @param fileName stands in if there is none; can be empty
     * @param at when it was printed; null for now
     */
    public record Origin(
            @Nullable String filesystem,
            String fileName,
            @Nullable Long at) {
        public static final Origin UNKNOWN = new Origin(null, "", null);
    }

    /** Tells the account above another, for a listing of associations that does not. */
    public interface Parents {
        Parents UNKNOWN = (cluster, account) -> Optional.empty();

        Optional<String> of(String cluster, String account);
    }

    private SlurmFile() {}

    /** Throws {@link FormatException} if the file as a whole is of no use. It leaves the stream open. */
    public static Reading read(
            InputStream file,
            Options options,
            Parents parents,
            Consumer<Run> runs,
            Consumer<ClusterFact> facts,
            Consumer<StorageReport> storage)
            throws IOException {
        Reading.Tally findings = new Reading.Tally(runs, facts, storage, parents);
        String name = "";
        try {
            BufferedInputStream in = new BufferedInputStream(file, BUFFER);
            if (peek(in, 2).equals("\u001f\u008b")) {
                in = new BufferedInputStream(new WholeGzip(in), BUFFER);
            }
            if (peek(in, 3).equals(BYTE_ORDER_MARK)) {
                in.skipNBytes(3);
            }
            TextFormat format = recognise(peek(in, HEAD_BYTES), options);
            name = format.name();
            format.read(new Lines(in), new Intake(options, null, findings));
        } catch (EOFException | ZipException e) {
            findings.stopped("the gzip data is cut off or damaged");
        } catch (FormatException e) {
            findings.stopped(String.valueOf(e.getMessage()));
        }
        return findings.result(name);
    }

    private static TextFormat recognise(String text, Options options) {
        List<String> head = text.lines().filter(line -> !line.isBlank()).toList();
        if (head.isEmpty()) {
            throw new FormatException("the file is empty");
        }
        return FORMATS.stream()
                .filter(format -> format.recognises(head, options))
                .findFirst()
                .orElseThrow(() -> new FormatException(
                        head.get(0).indexOf('\0') >= 0
                                ? "the file is not UTF-8 text; save it as UTF-8, plain or gzip"
                                : NOT_SLURMS + ". For sacct -n, name the columns with --columns."
                                        + " Export nodes with '" + Exports.NODES + "', the queue with '" + Exports.JOBS
                                        + "', and history with: " + Exports.RUNS));
    }

    /** The next bytes, a character for each, which stay unread. */
    private static String peek(BufferedInputStream in, int count) throws IOException {
        in.mark(count);
        byte[] head = in.readNBytes(count);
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
