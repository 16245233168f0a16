package io.sluice.fragmentation.submit;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Tres;
import io.sluice.fragmentation.replay.Fleet;
import io.sluice.fragmentation.replay.Remedies;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a job must state, or be refused at submission.
 *
 * @param partitions where; if there are none, wherever it makes sense
 */
public record Requirements(Set<Kind> kinds, Set<String> partitions) {

    public enum Kind {
        GPU,
        TYPE,
        MEM
    }

    /** From lists with commas. Throws {@link IllegalArgumentException} with the cause. */
    public static Requirements parse(@Nullable String kinds, @Nullable String partitions, Fleet fleet) {
        Set<String> named = items(partitions).collect(Collectors.toSet());
        for (String partition : named) {
            if (!fleet.gpuPartitions().contains(partition)) {
                throw new IllegalArgumentException("'" + partition + "' is none of the partitions with GPUs: "
                        + String.join(", ", fleet.gpuPartitions()));
            }
        }
        return new Requirements(items(kinds).map(Requirements::kind).collect(Collectors.toSet()), named);
    }

    /**
     * A type is not required where some GPUs have none. Unless partitions are named, a GPU and memory are not required where
     * jobs get whole nodes, and a GPU is not where some nodes have none or where CPUs are held back from jobs without.
     */
    boolean holds(Kind kind, String partition, Fleet fleet, Remedies.HeldBack heldBack) {
        if (!kinds.contains(kind)
                || (kind == Kind.TYPE && fleet.gpuTypes(partition).contains(Tres.UNTYPED))) {
            return false;
        }
        if (!partitions.isEmpty()) {
            return partitions.contains(partition);
        }
        if (kind != Kind.TYPE && fleet.allotment(partition).wholeNodes()) {
            return false;
        }
        return kind != Kind.GPU
                || (fleet.allotment(partition).maxCpusPerNode() == 0
                        && !heldBack.maxCpusPerNode().containsKey(partition)
                        && heldBack.restrictedCpusPerGpu() == 0
                        && fleet.kinds().stream()
                                .noneMatch(node ->
                                        node.devices() == 0 && node.partitions().contains(partition)));
    }

    private static Stream<String> items(@Nullable String list) {
        return Stream.of(requireNonNullElse(list, "").split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty());
    }

    private static Kind kind(String name) {
        return Stream.of(Kind.values())
                .filter(kind -> kind.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "cannot require '" + name + "'; 'require' takes gpu, type and mem"));
    }
}
