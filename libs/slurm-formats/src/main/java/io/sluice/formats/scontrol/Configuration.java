package io.sluice.formats.scontrol;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.ClusterFact;
import io.sluice.formats.Intake;
import io.sluice.formats.grammar.Counts;
import io.sluice.formats.grammar.Durations;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The settings of slurm.conf or slurmdbd.conf, as the file or {@code show config} has them. Keys are in any case. */
public final class Configuration {
    private static final Pattern LISTED = Pattern.compile("(?m)^(\\w+) *=(.*)$");
    private static final String WEIGHT = "priorityweight";

    private final Map<String, String> values = new HashMap<>();

    /** From {@code scontrol show config} or {@code sacctmgr show config}. */
    public static Configuration ofListing(String text) {
        Configuration config = new Configuration();
        LISTED.matcher(text)
                .results()
                .forEach(line -> config.values.putIfAbsent(
                        line.group(1).toLowerCase(Locale.ROOT), line.group(2).strip()));
        return config;
    }

    /** Empty if it is unset. */
    public String text(String key) {
        return values.getOrDefault(key.toLowerCase(Locale.ROOT), "").replace("(null)", "");
    }

    /** The kinds of data that ordinary users see only their own of. */
    public SortedSet<String> privateData() {
        return Stream.of(text("PrivateData").toLowerCase(Locale.ROOT).split(","))
                .map(String::strip)
                .filter(kind -> !kind.isEmpty() && !kind.equals("none"))
                // slurm.conf takes the singular too.
                .map(kind -> kind.matches("job|node|partition|user|account") ? kind + "s" : kind)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** No other setting is kept: some are secrets. Throws {@link IllegalArgumentException} with the cause. */
    public ClusterFact.Settings toFact(String cluster) {
        SortedMap<String, Long> weights = new TreeMap<>();
        values.forEach((key, value) -> {
            if (key.startsWith(WEIGHT) && value.matches("\\d+")) {
                weights.put(key.substring(WEIGHT.length()), Intake.value(key, value, Counts::whole));
            }
        });
        long halfLife = Intake.value(
                "PriorityDecayHalfLife",
                text("PriorityDecayHalfLife"),
                text -> text.isEmpty()
                        ? ClusterFact.Settings.DEFAULT_HALF_LIFE_SECONDS
                        : requireNonNullElse(Durations.limitSeconds(text), 0L));
        return new ClusterFact.Settings(cluster, halfLife, weights, privateData());
    }

    /** In slurm.conf the last word counts. */
    void set(Map<String, String> settings) {
        values.putAll(settings);
    }
}
