package io.sluice.rules;

import io.sluice.contracts.FileSystemState;
import io.sluice.contracts.StorageReport;
import io.sluice.formats.grammar.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file system.
 *
 * @param isUser whether a cluster has a user of this name
 */
public record StorageCase(FileSystemState state, Predicate<String> isUser) {
    private static final int PATHS_NAMED = 3;

    /** For a rule about what scans find. It finds at most one thing for each owner, from what they have, the largest first. */
    public void judgeScan(
            Set<StorageReport.Sign> signs,
            Function<List<StorageReport.Finding>, @Nullable Finding> judge,
            Consumer<Verdict> verdicts) {
        StorageReport report = state.scan();
        if (report == null || report.scan() == null) {
            verdicts.accept(new Verdict.Unknown("a scan of the file system"));
            return;
        }
        verdicts.accept(Verdict.CLEAR);
        report.scan().findings().stream()
                .filter(one -> signs.contains(one.sign()))
                .sorted(Comparator.comparingLong(one -> -one.bytes()))
                .collect(Collectors.groupingBy(StorageReport.Finding::owner))
                .forEach((owner, found) -> Stream.ofNullable(judge.apply(found))
                        .forEach(finding ->
                                verdicts.accept(finding.at(report.at()).about(Finding.About.user(owner)))));
    }

    public static String size(List<StorageReport.Finding> found) {
        return Figures.bytes(
                found.stream().mapToDouble(StorageReport.Finding::bytes).sum());
    }

    /** The first few. */
    public static String paths(List<StorageReport.Finding> found) {
        return found.stream()
                        .limit(PATHS_NAMED)
                        .map(StorageReport.Finding::path)
                        .collect(Collectors.joining(", "))
                + (found.size() > PATHS_NAMED ? " and more" : "");
    }
}
