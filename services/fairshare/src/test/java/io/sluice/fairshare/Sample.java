package io.sluice.fairshare;

import io.sluice.contracts.Association;
import io.sluice.contracts.Change;
import io.sluice.fairshare.tree.Algorithm;
import io.sluice.fairshare.tree.Standings;
import io.sluice.fairshare.tree.Tree;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Trees for this service's tests. */
public final class Sample {
    private Sample() {}

    /** Root and these: "parent>account=shares" or "account/user=shares". Shares are 1 unless given. */
    public static List<Association> associations(String... entries) {
        return Stream.concat(
                        Stream.of(Association.ofAccount("root", "", 1L)),
                        Stream.of(entries).map(entry -> {
                            String[] parts = (entry + "=1").split("[>/=]");
                            return entry.contains(">")
                                    ? Association.ofAccount(parts[1], parts[0], Change.shares(parts[2]))
                                    : Association.ofUser(parts[0], parts[1], Change.shares(parts[2]));
                        }))
                .toList();
    }

    /** The usage is of "account/user". */
    public static Standings standings(Tree tree, Algorithm algorithm, Map<String, Double> usage) {
        double[] own = new double[tree.size()];
        usage.forEach(
                (name, amount) -> own[tree.chargedFor(name.split("/", -1)[0], name.split("/", -1)[1], "p")] += amount);
        return new Standings(tree, own, algorithm, 1);
    }
}
