package io.sluice.agent;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Reads the energy of the processors and their memory from RAPL, whose counters wrap every few minutes. */
final class Energy {
    /** More than a processor takes. A counter that would have needed it to wrap was reset. */
    private static final long MOST_MICROWATTS = 1_000_000_000;

    private record Counter(long read, long wrapped) {}

    private final Path zones;
    private final long mostBetweenReadings;
    private final Map<Path, Counter> counters = new HashMap<>();

    Energy(Path root, Duration interval) {
        this.zones = root.resolve("sys/class/powercap");
        this.mostBetweenReadings = MOST_MICROWATTS * interval.toSeconds();
    }

    /** By zone; RAPL's others are parts of a package, or the whole board. None if one could wrap twice in an interval. */
    Map<String, Double> joules() {
        Map<String, Double> joules = new HashMap<>();
        for (Path zone : Folders.list(zones, "intel-rapl:*")) {
            if (Folders.text(zone.resolve("name")).strip().matches("package.*|dram")) {
                Long micro = Folders.number(Folders.text(zone.resolve("energy_uj")), "");
                Long range = Folders.number(Folders.text(zone.resolve("max_energy_range_uj")), "");
                if (micro == null || range == null || range < mostBetweenReadings) {
                    return Map.of();
                }
                Counter before = counters.getOrDefault(zone, new Counter(micro, 0));
                boolean hasWrapped = micro + range - before.read() <= mostBetweenReadings;
                Counter now = new Counter(micro, before.wrapped() + (hasWrapped ? range : 0));
                counters.put(zone, now);
                joules.put(zone.toString(), (now.read() + now.wrapped()) / 1e6);
            }
        }
        return Map.copyOf(joules);
    }
}
