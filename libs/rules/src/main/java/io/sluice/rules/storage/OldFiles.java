package io.sluice.rules.storage;

import io.sluice.contracts.StorageReport;
import io.sluice.formats.grammar.Figures;
import io.sluice.rules.Finding;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.Settings;
import io.sluice.rules.StorageCase;
import io.sluice.rules.Verdict;
import java.util.Set;
import java.util.function.Consumer;

/** Somebody has files past the purge age that the scan was given. */
public final class OldFiles implements Rule.OfStorage {
    public static final RuleType TYPE =
            RuleType.of("old-files", "Files past the purge age", OldFiles::new).needing("a scan with a purge age");

    private final int filesAtLeast;

    private OldFiles(Settings settings) {
        this.filesAtLeast = settings.count("files-at-least", 1);
    }

    @Override
    public void judge(StorageCase storage, Consumer<Verdict> verdicts) {
        StorageReport report = storage.state().scan();
        Long days =
                report == null || report.scan() == null ? null : report.scan().purgeDays();
        if (days == null) {
            verdicts.accept(new Verdict.Unknown("a scan with a purge age"));
            return;
        }
        storage.judgeScan(
                Set.of(StorageReport.Sign.OLD_FILES),
                found -> {
                    long files = found.stream()
                            .mapToLong(StorageReport.Finding::files)
                            .sum();
                    return files < filesAtLeast
                            ? null
                            : Finding.of(
                                    Figures.counted(files, "file") + " of " + StorageCase.size(found)
                                            + " unused for over " + days + " days, in " + StorageCase.paths(found),
                                    "Delete them, or move what is needed to lasting storage");
                },
                verdicts);
    }
}
