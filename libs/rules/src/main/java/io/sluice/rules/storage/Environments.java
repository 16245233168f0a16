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

/** Somebody keeps conda or venv trees, with their many small files, on a file system that is not meant for them. */
public final class Environments implements Rule.OfStorage {
    public static final RuleType TYPE = RuleType.of(
                    "environments", "Environment on the wrong file system", Environments::new, RuleType.Trait.HOUSE)
            .needing("a scan of the file system");

    private final String belongIn;

    private Environments(Settings settings) {
        this.belongIn = settings.text("belong-in", "the home folder");
        settings.require(
                !settings.list("filesystems").isEmpty(), "environments needs the 'filesystems' that must have none");
    }

    @Override
    public void judge(StorageCase storage, Consumer<Verdict> verdicts) {
        storage.judgeScan(
                Set.of(StorageReport.Sign.CONDA, StorageReport.Sign.VENV),
                found -> Finding.of(
                        Figures.counted(found.size(), "environment") + " of " + StorageCase.size(found) + ": "
                                + StorageCase.paths(found),
                        "Create " + (found.size() == 1 ? "it" : "them") + " anew in " + belongIn + ", and delete "
                                + (found.size() == 1 ? "this one" : "these")),
                verdicts);
    }
}
