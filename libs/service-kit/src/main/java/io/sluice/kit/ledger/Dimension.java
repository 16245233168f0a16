package io.sluice.kit.ledger;

import io.sluice.kit.api.Problem;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What totals can be grouped by. */
public enum Dimension {
    CLUSTER("cluster"),
    ACCOUNT("account"),
    USER("user"),
    PARTITION("partition"),
    QOS("qos"),
    GPU_TYPE("gpuType"),
    MONTH("month"),
    DAY("day"),
    NODE("node"),
    CAUSE("cause");

    /** Those that any totals of runs have. */
    public static final Set<Dimension> OF_RUNS = Collections.unmodifiableSet(EnumSet.range(CLUSTER, DAY));

    private final String label;

    Dimension(String label) {
        this.label = label;
    }

    /** Those of a list with commas, or the usual one if there is no list. */
    public static List<Dimension> listed(@Nullable String by, Set<Dimension> offered, Dimension usual) {
        return by == null || by.isBlank()
                ? List.of(usual)
                : Arrays.stream(by.split(","))
                        .map(name -> named(name, offered))
                        .distinct()
                        .toList();
    }

    /** Takes gpuType, gpu-type and GPU_TYPE alike. */
    private static Dimension named(String name, Collection<Dimension> offered) {
        return offered.stream()
                .filter(dimension -> dimension.label.equalsIgnoreCase(name.replaceAll("[-_ ]", "")))
                .findFirst()
                .orElseThrow(() -> Problem.badRequest("cannot group by '" + name + "'; 'by' takes "
                        + offered.stream().map(dimension -> dimension.label).collect(Collectors.joining(", "))));
    }

    /** The value for a sum of a ledger whose periods are days, counted under the given account. */
    String of(Ledger.Sum sum, String account) {
        return switch (this) {
            case CLUSTER -> sum.line().cluster();
            case ACCOUNT -> account;
            case USER -> sum.line().user();
            case PARTITION -> sum.line().partition();
            case QOS -> sum.line().qos();
            case GPU_TYPE -> sum.line().gpuType();
            case MONTH -> YearMonth.from(LocalDate.ofEpochDay(sum.period())).toString();
            case DAY -> LocalDate.ofEpochDay(sum.period()).toString();
            case NODE, CAUSE -> sum.others().getOrDefault(this, "");
        };
    }
}
