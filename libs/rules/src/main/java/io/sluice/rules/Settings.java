package io.sluice.rules;

import io.sluice.site.Section;
import io.sluice.site.SiteException;
import io.sluice.site.Values;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One entry of a rule in the site's file. It remembers what was asked for: those keys are the ones allowed, and their values tell the entry from another. */
public final class Settings {
    private static final int MAX_COUNT = 1_000_000;

    /** The first that has a key counts. */
    private final List<Section> sections;

    private final Map<String, String> asked = new LinkedHashMap<>();

    Settings(List<Section> sections) {
        this.sections = sections;
    }

    public long seconds(String key, Duration usual) {
        long seconds = of(key).get(key, Values.DURATION, usual).toSeconds();
        asked.put(key, Values.text(Duration.ofSeconds(seconds)));
        return seconds;
    }

    public int percent(String key, int usual) {
        return get(key, Values.wholeNumber(1, 100), usual);
    }

    /** Zero, which no site can write, stands for one that is not set. */
    public int count(String key, int usual) {
        int count = of(key).get(key, Values.wholeNumber(1, MAX_COUNT), usual);
        asked.put(key, count == 0 ? "" : Integer.toString(count));
        return count;
    }

    public String text(String key, String usual) {
        return get(key, Values.TEXT, usual);
    }

    public List<String> list(String key, String... usual) {
        List<String> values = of(key).has(key) ? of(key).values(key, Values.TEXT) : List.of(usual);
        asked.put(key, String.join(" ", values));
        return values;
    }

    public Names names(String key, String... usual) {
        return new Names(list(key, usual));
    }

    /** Throws {@link SiteException} at the entry's line, unless that turns the rule off. */
    public void require(boolean condition, String otherwise) {
        if (!condition && isEnabled()) {
            throw sections.getLast().error(otherwise);
        }
    }

    boolean isEnabled() {
        return get("enabled", Values.SWITCH, true);
    }

    /** Refuses the keys that nobody has asked for, and gives those that have a value. */
    Map<String, String> finish() {
        sections.forEach(section -> section.only(asked.keySet().toArray(String[]::new)));
        asked.values().removeIf(String::isEmpty);
        return asked;
    }

    private <T> T get(String key, Values.Kind<T> kind, T usual) {
        T value = of(key).get(key, kind, usual);
        asked.put(key, String.valueOf(value));
        return value;
    }

    private Section of(String key) {
        return sections.stream().filter(one -> one.has(key)).findFirst().orElse(sections.get(0));
    }
}
