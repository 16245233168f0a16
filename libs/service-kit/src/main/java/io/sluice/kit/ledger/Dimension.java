package io.sluice.kit.ledger;

import io.sluice.kit.api.Problem;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.stream.Collectors;

/** What totals can be grouped by. */
enum Dimension {
    CLUSTER("cluster"),
    ACCOUNT("account"),
    USER("user"),
    PARTITION("partition"),
    QOS("qos"),
    GPU_TYPE("gpuType"),
    MONTH("month"),
    DAY("day");

    private final String label;

    Dimension(String label) {
        this.label = label;
    }

    /** Takes gpuType, gpu-type and GPU_TYPE alike. */
    static Dimension named(String name) {
        return Arrays.stream(values())
                .filter(dimension -> dimension.label.equalsIgnoreCase(name.replaceAll("[-_ ]", "")))
                .findFirst()
                .orElseThrow(() -> Problem.badRequest("cannot group by '" + name + "'; 'by' takes "
                        + Arrays.stream(values())
                                .map(dimension -> dimension.label)
                                .collect(Collectors.joining(", "))));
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
        };
    }
}
