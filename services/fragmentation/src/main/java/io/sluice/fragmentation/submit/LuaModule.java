package io.sluice.fragmentation.submit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.sluice.contracts.Partition;
import io.sluice.formats.grammar.HostList;
import io.sluice.fragmentation.replay.Fleet;
import io.sluice.fragmentation.replay.Remedies;
import io.sluice.fragmentation.stranding.Hardware;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fills a cluster's nodes and rules into sluice_gpus.lua. */
final class LuaModule {
    static final String NAME = "sluice_gpus.lua";
    private static final String PLACEHOLDER = "local site = {}\n";

    private LuaModule() {}

    static String of(Fleet fleet, Remedies remedies, Requirements requirements) {
        String site = """
                local site = {
                    -- A job's CPUs per GPU may be this percentage of a node's; likewise its memory. 0 is no limit.
                    cpu_percent = %d,
                    mem_percent = %d,
                    -- These took no jobs when this was written, so no job is left to them alone.
                    closed = %s,
                    partitions = {
                %s    },
                    kinds = {
                %s    },
                }
                """.formatted(
                remedies.exclusion().cpuPercent(),
                remedies.exclusion().memoryPercent(),
                quoted(HostList.of(fleet.closedGpuNodes())),
                lines(fleet.gpuPartitions().stream().map(name -> partition(name, fleet, remedies, requirements))),
                lines(fleet.kinds().stream().filter(kind -> kind.gpus() > 0).map(kind -> kind(kind, fleet))));
        try (InputStream in = requireNonNull(LuaModule.class.getResourceAsStream(NAME))) {
            return new String(in.readAllBytes(), UTF_8).replace(PLACEHOLDER, site);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String partition(String name, Fleet fleet, Remedies remedies, Requirements requirements) {
        Partition.Allotment today = fleet.allotment(name);
        return "[" + quoted(name) + "] = { "
                + Stream.of(Requirements.Kind.values())
                        .filter(kind -> requirements.holds(kind, name, fleet, remedies.heldBack()))
                        .map(kind -> "requires_" + kind.name().toLowerCase(Locale.ROOT) + " = true, ")
                        .collect(Collectors.joining())
                + (today.wholeNodes() ? "whole_nodes = true, " : "") + "cpus_per_gpu = "
                + remedies.cpusPerGpu().getOrDefault(name, today.cpusPerGpu())
                + ", mem_per_gpu = " + remedies.memoryMibPerGpu().getOrDefault(name, today.memoryMibPerGpu())
                + " }";
    }

    private static String kind(Hardware kind, Fleet fleet) {
        return table(Stream.of(
                "nodes = " + quoted(HostList.of(fleet.names(kind))),
                "cpus = " + kind.cpus(),
                "threads = " + kind.threadsPerCore(),
                "mem = " + kind.memoryMib(),
                "gpus = " + kind.gpus(),
                "types = "
                        + table(kind.cards().entrySet().stream()
                                .map(type -> "[" + quoted(type.getKey()) + "] = " + type.getValue()))));
    }

    private static String table(Stream<String> items) {
        return items.collect(Collectors.joining(", ", "{ ", " }"));
    }

    private static String lines(Stream<String> items) {
        return items.map(item -> "        " + item + ",\n").collect(Collectors.joining());
    }

    /** Every byte but the plainest is escaped, so a name is never code. */
    private static String quoted(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (byte b : text.getBytes(UTF_8)) {
            literal.append(
                    b >= ' ' && b <= '~' && b != '"' && b != '\\'
                            ? String.valueOf((char) b)
                            : String.format(Locale.ROOT, "\\%03d", b & 0xFF));
        }
        return literal.append('"').toString();
    }
}
