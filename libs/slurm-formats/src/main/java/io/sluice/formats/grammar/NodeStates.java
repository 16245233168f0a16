package io.sluice.formats.grammar;

import io.sluice.contracts.ClusterFact;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A node's state and flags, as any of Slurm's tools spells them: {@code IDLE+DRAIN}, {@code down*} or {@code drained}. */
public final class NodeStates {
    private static final Map<Character, String> SUFFIXES = Map.of(
            '*',
            "NOT_RESPONDING",
            '~',
            "POWERED_DOWN",
            '#',
            "POWERING_UP",
            '!',
            "POWER_DOWN",
            '%',
            "POWERING_DOWN",
            '$',
            "MAINTENANCE",
            '@',
            "REBOOT_REQUESTED",
            '^',
            "REBOOT_ISSUED",
            '-',
            "PLANNED");
    private static final Map<String, String> OTHER_NAMES = Map.of(
            "DRAINED",
            "DRAIN",
            "DRAINING",
            "DRAIN",
            "FAILING",
            "FAIL",
            "INVAL",
            "INVALID_REG",
            "MAINT",
            "MAINTENANCE",
            "REBOOT",
            "REBOOT_REQUESTED");

    private NodeStates() {}

    /** The base state first, then the flags by name. */
    public static List<String> parse(String text) {
        List<String> words = new ArrayList<>();
        for (String word : text.toUpperCase(Locale.ROOT).split("[^A-Z_]+", -1)) {
            if (!word.isEmpty()) {
                words.add(OTHER_NAMES.getOrDefault(word, word));
            }
        }
        text.chars()
                .mapToObj(c -> SUFFIXES.get((char) c))
                .filter(Objects::nonNull)
                .forEach(words::add);
        return words.isEmpty()
                ? List.of(ClusterFact.Node.UNKNOWN)
                : Stream.concat(words.stream().limit(1), words.stream().skip(1).sorted())
                        .distinct()
                        .toList();
    }
}
