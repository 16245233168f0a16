package io.sluice.rules;

import io.sluice.contracts.Run;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A rule as a site has set it for a part of its clusters. Its text is the same for the same settings. */
public final class Entry {
    public final RuleType type;
    public final Rule rule;
    public final boolean enabled;
    final long graceSeconds;
    final long urgentAfterSeconds;

    /** Those with a value, the usual ones too. */
    public final Map<String, String> settings;

    final List<String> accounts;
    private final Names clusters;
    private final Names partitions;
    private final Names qos;
    private final Names filesystems;

    Entry(RuleType type, Settings written) {
        this.type = type;
        this.enabled = written.isEnabled();
        this.rule = type.reader().apply(written);
        boolean ofStorage = rule instanceof Rule.OfStorage;
        boolean ofRuns = !ofStorage && !(rule instanceof Rule.OfNode);
        Names any = new Names(List.of());
        this.graceSeconds = type.grace() == null ? 0 : written.seconds("after", type.grace());
        this.urgentAfterSeconds = written.seconds("urgent-after", type.urgentAfter());
        this.clusters = ofStorage ? any : written.names("clusters");
        this.partitions = ofStorage ? any : written.names("partitions");
        this.qos = ofRuns ? written.names("qos") : any;
        this.accounts = ofRuns
                ? written.list("accounts").stream()
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .toList()
                : List.of();
        this.filesystems = ofStorage ? written.names("filesystems") : any;
        this.settings = written.finish();
    }

    public boolean coversCluster(String cluster) {
        return clusters.admits(cluster);
    }

    boolean coversAllJobsOf(String cluster) {
        return clusters.admits(cluster) && partitions.isEmpty() && qos.isEmpty() && accounts.isEmpty();
    }

    boolean covers(Run run, Surroundings surroundings) {
        return clusters.admits(run.cluster())
                && partitions.admits(run.partition())
                && qos.admits(run.qos())
                && (accounts.isEmpty() || accounts.stream().anyMatch(top -> surroundings.isUnder(run, top)));
    }

    boolean covers(NodeCase node) {
        return clusters.admits(node.cluster().name())
                && (partitions.isEmpty()
                        || (node.slurms() != null
                                && node.slurms().partitions().stream().anyMatch(partitions::has)));
    }

    boolean covers(StorageCase storage) {
        return filesystems.admits(storage.state().name());
    }

    @Override
    public String toString() {
        return type.name() + settings;
    }
}
