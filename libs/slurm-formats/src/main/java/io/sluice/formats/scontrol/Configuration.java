package io.sluice.formats.scontrol;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.PrioritySettings;
import io.sluice.formats.Intake;
import io.sluice.formats.grammar.Counts;
import io.sluice.formats.grammar.Durations;
import io.sluice.formats.grammar.Times;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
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
        return items("PrivateData")
                // slurm.conf takes the singular too.
                .map(kind -> kind.matches("job|node|partition|user|account") ? kind + "s" : kind)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** No other setting is kept: some are secrets. Throws {@link IllegalArgumentException} with the cause. */
    public ClusterFact.Settings toFact(String cluster, ZoneId zone) {
        SortedMap<String, Long> weights = new TreeMap<>();
        values.forEach((key, value) -> {
            if (key.startsWith(WEIGHT) && value.matches("\\d*[1-9]\\d*")) {
                weights.put(key.substring(WEIGHT.length()), Intake.value(key, value, Counts::whole));
            }
        });
        PrioritySettings usual = PrioritySettings.DEFAULTS;
        Function<String, Long> seconds = text -> requireNonNullElse(Durations.limitSeconds(text), 0L);
        PrioritySettings priority = new PrioritySettings(
                !text("PriorityType").toLowerCase(Locale.ROOT).endsWith("basic"),
                items("PriorityFlags")
                        .map(flag -> flag.toUpperCase(Locale.ROOT))
                        .collect(Collectors.toCollection(TreeSet::new)),
                value("PriorityDecayHalfLife", seconds, usual.halfLifeSeconds()),
                Math.max(60, value("PriorityCalcPeriod", seconds, usual.passSeconds())),
                value("BOOT_TIME", text -> requireNonNullElse(Times.epochSeconds(text, zone, 0), 0L), usual.bootTime()),
                value("PriorityUsageResetPeriod", Configuration::resetPeriod, usual.resetPeriod()),
                Math.max(1, value("FairShareDampeningFactor", Counts::whole, usual.dampening())),
                value("PriorityMaxAge", seconds, usual.maxAgeSeconds()),
                text("PriorityFavorSmall").matches("(?i)yes|true|up|1"),
                weights,
                text("PriorityWeightTRES"));
        return new ClusterFact.Settings(cluster, priority, privateData());
    }

    /** In slurm.conf the last word counts. */
    void set(Map<String, String> settings) {
        values.putAll(settings);
    }

    private <T> T value(String key, Function<String, T> parser, T usual) {
        return text(key).isEmpty() ? usual : Intake.value(key, text(key), parser);
    }

    /** In lower case. */
    private Stream<String> items(String key) {
        return Stream.of(text(key).toLowerCase(Locale.ROOT).split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty() && !item.equals("none"));
    }

    private static PrioritySettings.ResetPeriod resetPeriod(String text) {
        return Stream.of(PrioritySettings.ResetPeriod.values())
                .filter(period -> period.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("not one of " + List.of(PrioritySettings.ResetPeriod.values())));
    }
}
