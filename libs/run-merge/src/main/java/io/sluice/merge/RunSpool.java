package io.sluice.merge;

import io.sluice.contracts.Codec;
import io.sluice.contracts.Observations;
import io.sluice.contracts.Run;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Merges more runs than memory holds, with no database. They are sorted into buckets by job, which move to temporary
 * files once there are many, and are merged a bucket at a time. For one thread.
 */
public final class RunSpool implements AutoCloseable {
    /** A job has the same bucket in every spool. */
    public static final int BUCKETS = 251;

    private static final int MAX_HELD_BYTES = 48 << 20;

    private final List<List<Run>> held =
            Stream.<List<Run>>generate(ArrayList::new).limit(BUCKETS).toList();
    private long heldBytes;
    private @Nullable Path folder;

    public void add(Run run) {
        held.get(Math.floorMod(run.jobId(), BUCKETS)).add(run);
        heldBytes += run.roughBytes();
        if (heldBytes > MAX_HELD_BYTES) {
            try {
                spill();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    public Map<Run.Key, Run> merged(int bucket) throws IOException {
        Map<Run.Key, Run> merged = Map.of();
        List<Run> unmerged = new ArrayList<>(held.get(bucket));
        if (folder != null) {
            try (DataInputStream in =
                    new DataInputStream(new BufferedInputStream(Files.newInputStream(file(folder, bucket))))) {
                while (in.available() > 0) {
                    unmerged.addAll(Codec.decode(in.readNBytes(in.readInt()), Observations.class)
                            .runs());
                    // Repeats are dropped as they come, but not so often that the work grows with the square.
                    if (unmerged.size() > 100_000 + merged.size()) {
                        unmerged.addAll(merged.values());
                        merged = RunMerge.of(unmerged);
                        unmerged.clear();
                    }
                }
            }
        }
        unmerged.addAll(merged.values());
        return RunMerge.of(unmerged);
    }

    @Override
    public void close() throws IOException {
        if (folder != null) {
            for (int bucket = 0; bucket < BUCKETS; bucket++) {
                Files.deleteIfExists(file(folder, bucket));
            }
            Files.deleteIfExists(folder);
        }
    }

    private void spill() throws IOException {
        boolean isNew = folder == null;
        if (folder == null) {
            folder = Files.createTempDirectory("sluice-runs");
            folder.toFile().deleteOnExit();
        }
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            File file = file(folder, bucket).toFile();
            if (isNew) {
                file.deleteOnExit();
            }
            byte[] runs = Codec.encode(new Observations(held.get(bucket), List.of(), null));
            try (DataOutputStream out = new DataOutputStream(new FileOutputStream(file, true))) {
                out.writeInt(runs.length);
                out.write(runs);
            }
            held.get(bucket).clear();
        }
        heldBytes = 0;
    }

    private static Path file(Path folder, int bucket) {
        return folder.resolve(Integer.toString(bucket));
    }
}
