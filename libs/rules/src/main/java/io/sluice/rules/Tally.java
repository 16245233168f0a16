package io.sluice.rules;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** How many things each rule has judged, and has been unable to. */
public final class Tally {
    /** What was lacking is empty for those that were judged. */
    public record Key(String rule, String cluster, String lacks) {}

    private final Map<Key, long[]> counts = new HashMap<>();

    public void add(RuleType rule, String cluster, Verdict verdict, long count) {
        if (!verdict.equals(Verdict.NO_CONCERN) && !verdict.equals(Verdict.NOT_YET)) {
            String lacks = verdict instanceof Verdict.Unknown unknown ? unknown.lacks() : "";
            counts.computeIfAbsent(new Key(rule.name(), cluster, lacks), key -> new long[1])[0] += count;
        }
    }

    public void addAll(Tally other) {
        other.counts.forEach((key, count) -> counts.computeIfAbsent(key, same -> new long[1])[0] += count[0]);
    }

    public Map<Key, Long> counts() {
        return counts.entrySet().stream().collect(Collectors.toMap(Map.Entry::getKey, count -> count.getValue()[0]));
    }
}
