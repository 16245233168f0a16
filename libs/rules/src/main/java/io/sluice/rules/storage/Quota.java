package io.sluice.rules.storage;

import io.sluice.contracts.FileSystemState;
import io.sluice.contracts.Labels;
import io.sluice.contracts.StorageReport;
import io.sluice.formats.grammar.Figures;
import io.sluice.rules.Finding;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.Settings;
import io.sluice.rules.StorageCase;
import io.sluice.rules.Verdict;
import java.util.function.Consumer;
import java.util.function.Function;

/** An owner is near a quota of bytes or of files or, which is urgent, has reached it. */
public final class Quota implements Rule.OfStorage {
    public static final RuleType TYPE =
            RuleType.of("quota", "Near or over a quota", Quota::new).needing("a listing with quotas");

    private final int nearPercent;

    private Quota(Settings settings) {
        this.nearPercent = settings.percent("near-percent", 90);
    }

    @Override
    public void judge(StorageCase storage, Consumer<Verdict> verdicts) {
        verdicts.accept(
                storage.state().limited().isEmpty() ? new Verdict.Unknown("a listing with quotas") : Verdict.CLEAR);
        for (FileSystemState.Listed listed : storage.state().limited()) {
            StorageReport.Holding holding = listed.holding();
            judge(storage, listed, holding.bytes(), "bytes", amount -> Figures.bytes(amount.doubleValue()), verdicts);
            judge(storage, listed, holding.files(), "files", amount -> Figures.counted(amount, "file"), verdicts);
        }
    }

    private void judge(
            StorageCase storage,
            FileSystemState.Listed listed,
            StorageReport.Amount amount,
            String what,
            Function<Long, String> words,
            Consumer<Verdict> verdicts) {
        Long used = amount.used();
        Long quota = amount.quota();
        if (used == null || quota == null || 100.0 * used < (double) nearPercent * quota) {
            return;
        }
        StorageReport.Holding holding = listed.holding();
        String owner = holding.owner();
        boolean isPerson = holding.kind() == StorageReport.Kind.USER
                || (holding.kind() == StorageReport.Kind.DATASET
                        && storage.isUser().test(owner));
        String where = storage.state().name() + (holding.fileset().isEmpty() ? "" : " (" + holding.fileset() + ")");
        verdicts.accept(Finding.of(
                        Labels.of(holding.kind()) + " " + owner + " has " + words.apply(used) + " on " + where
                                + ", of a quota of " + words.apply(quota),
                        "Delete or move " + words.apply(used - (long) (quota / 100.0 * nearPercent) + 1) + " or more")
                .at(listed.at())
                .urgentIf(used >= quota)
                .about(new Finding.About(
                        String.join("/", what, Labels.of(holding.kind()), holding.fileset(), owner),
                        "",
                        isPerson ? owner : "",
                        isPerson ? "" : owner,
                        "")));
    }
}
