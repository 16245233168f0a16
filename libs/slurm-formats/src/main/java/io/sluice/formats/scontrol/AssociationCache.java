package io.sluice.formats.scontrol;

import io.sluice.contracts.Association;
import io.sluice.formats.AccountTrees;
import io.sluice.formats.Exports;
import io.sluice.formats.FormatException;
import io.sluice.formats.Intake;
import io.sluice.formats.SlurmFile;
import io.sluice.formats.TextFormat;
import io.sluice.formats.text.Header;
import io.sluice.formats.text.KeyedRecords;
import io.sluice.formats.text.Lines;
import io.sluice.formats.text.Pairs;
import java.io.IOException;
import java.util.List;

/** What {@code scontrol show assoc_mgr} prints: the controller's own copy of the account tree. */
public final class AssociationCache implements TextFormat {
    @Override
    public String name() {
        return "scontrol assoc_mgr";
    }

    @Override
    public boolean recognises(List<String> head, SlurmFile.Options options) {
        return head.stream()
                .limit(Header.MAX_LINES)
                .anyMatch(line -> line.startsWith("Current Association Manager state"));
    }

    @Override
    public void read(Lines lines, Intake intake) throws IOException {
        AccountTrees trees = new AccountTrees();
        KeyedRecords.read(lines, line -> line.startsWith("ClusterName=") || line.startsWith("QOS="), (line, text) -> {
            if (text.startsWith("QOS=")) {
                intake.findings().note("it does not tell the UsageFactor of a QOS; for that export: " + Exports.QOS);
                return;
            }
            Pairs pairs = new Pairs(text);
            try {
                trees.add(
                        pairs.text("ClusterName"),
                        new Association(
                                pairs.text("Account"),
                                KeyedRecords.withoutId(pairs.text("UserName")),
                                pairs.text("Partition"),
                                KeyedRecords.withoutId(pairs.text("ParentAccount")),
                                pairs.value(
                                        "SharesRaw/Norm/Level/Factor",
                                        shares -> AccountTrees.shares(shares.split("/", 2)[0])),
                                pairs.count("Priority") == 0 ? null : pairs.count("Priority"),
                                null,
                                ""));
            } catch (IllegalArgumentException e) {
                throw new FormatException("line " + line + ": " + e.getMessage());
            }
        });
        trees.passOn(intake);
    }
}
