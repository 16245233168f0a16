package io.sluice.agent;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.sluice.contracts.NodeSample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Samples that Sluice has not taken yet, a file for each. When it is full the oldest go. */
final class Spool {
    private static final int BLOCK_BYTES = 4096;
    private static final String BY_SLUICE = ".json";
    private static final String BY_NODE = ".own-time.json";

    /** A sample, whose time is the node's own if Sluice's was not known yet. */
    record Entry(Path file, NodeSample sample, boolean hasOwnTime) {}

    private final Path folder;
    private final long mostBytes;
    private final TreeMap<String, Long> sizes = new TreeMap<>();
    private long bytes;

    Spool(Path folder, long mostBytes) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.mostBytes = mostBytes;
        for (Path file : Folders.list(folder, "[0-9]*" + BY_SLUICE)) {
            count(file);
        }
    }

    synchronized boolean isEmpty() {
        return sizes.isEmpty();
    }

    synchronized void add(NodeSample sample, boolean hasOwnTime) throws IOException {
        count(Files.write(
                folder.resolve(sample.at() + (hasOwnTime ? BY_NODE : BY_SLUICE)),
                Gateway.JSON.writeValueAsBytes(sample)));
        while (bytes > mostBytes) {
            remove(folder.resolve(sizes.firstKey()));
        }
    }

    /** The oldest, up to about so many bytes. One that a crash has left damaged is dropped. */
    synchronized List<Entry> oldest(long atMostBytes) throws IOException {
        List<Entry> entries = new ArrayList<>();
        List<Path> damaged = new ArrayList<>();
        long taken = 0;
        for (Map.Entry<String, Long> size : sizes.entrySet()) {
            Path file = folder.resolve(size.getKey());
            try {
                entries.add(new Entry(
                        file,
                        Gateway.JSON.readValue(Files.readAllBytes(file), NodeSample.class),
                        size.getKey().endsWith(BY_NODE)));
            } catch (JsonProcessingException | NoSuchFileException e) {
                damaged.add(file);
            }
            taken += size.getValue();
            if (taken >= atMostBytes) {
                break;
            }
        }
        for (Path file : damaged) {
            remove(file);
        }
        return entries;
    }

    synchronized void remove(Path file) throws IOException {
        Files.deleteIfExists(file);
        bytes -= requireNonNullElse(sizes.remove(file.getFileName().toString()), 0L);
    }

    private void count(Path file) throws IOException {
        long size = (Files.size(file) / BLOCK_BYTES + 1) * BLOCK_BYTES;
        bytes += size - requireNonNullElse(sizes.put(file.getFileName().toString(), size), 0L);
    }
}
