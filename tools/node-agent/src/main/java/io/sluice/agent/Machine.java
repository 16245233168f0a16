package io.sluice.agent;

import io.sluice.contracts.NodeSample;
import io.sluice.formats.node.Sampler;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the node's own CPUs, load, memory and disk. */
final class Machine {
    /** The kernel's unit of CPU time. */
    static final double TICKS_A_SECOND = 100;

    /** Of a line of /proc/stat: user, nice, system, irq, softirq and steal. */
    private static final int[] BUSY_COLUMNS = {1, 2, 3, 6, 7, 8};

    record Disk(long usedMib, long totalMib) {
        static Disk of(Path folder) throws IOException {
            File disk = folder.toFile();
            long total = disk.getTotalSpace();
            if (total == 0) {
                throw new IOException("there is no disk at " + folder);
            }
            return new Disk((total - disk.getFreeSpace()) >> 20, total >> 20);
        }
    }

    private Machine() {}

    static Sampler.HostCounters counters(Path root, @Nullable Disk disk, Map<String, Double> joules) {
        List<String> cpus = Folders.text(root.resolve("proc/stat"))
                .lines()
                .takeWhile(line -> line.startsWith("cpu"))
                .toList();
        String[] ticks = cpus.isEmpty() ? new String[0] : cpus.get(0).split(" +");
        String memory = Folders.text(root.resolve("proc/meminfo"));
        Long total = Folders.number(memory, "MemTotal");
        Long available = Folders.number(memory, "MemAvailable");
        String load = Folders.text(root.resolve("proc/loadavg")).split(" ")[0];
        return new Sampler.HostCounters(
                new NodeSample.Host(
                        cpus.isEmpty() ? null : cpus.size() - 1L,
                        null,
                        load.isEmpty() ? null : Double.valueOf(load),
                        total == null || available == null ? null : (total - available) >> 10,
                        total == null ? null : total >> 10,
                        disk == null ? null : disk.usedMib(),
                        disk == null ? null : disk.totalMib(),
                        null),
                cpus.isEmpty()
                        ? Map.of()
                        : Map.of(
                                "",
                                IntStream.of(BUSY_COLUMNS)
                                                .mapToLong(column -> Long.parseLong(ticks[column]))
                                                .sum()
                                        / TICKS_A_SECOND),
                joules);
    }
}
