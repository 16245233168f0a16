package io.sluice.formats.text;

import io.sluice.formats.Intake;
import io.sluice.formats.grammar.Counts;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code Key=value} pairs of a record of scontrol, slurm.conf or the completion log. A value goes on up to the next
 * key, as nothing is escaped. Keys are in lower case, and the first of each counts: Slurm prints its own fields before
 * most free text.
 */
public final class Pairs {
    private static final Pattern KEY = Pattern.compile("(?<!\\S)([A-Za-z][\\w:/]{0,40})=");

    private final String text;
    private final Map<String, String> values = new HashMap<>();

    public Pairs(String text) {
        this.text = text;
        Matcher key = KEY.matcher(text);
        for (boolean found = key.find(); found; ) {
            String name = key.group(1).toLowerCase(Locale.ROOT);
            int from = key.end();
            found = key.find();
            String value =
                    text.substring(from, found ? key.start() : text.length()).strip();
            values.putIfAbsent(name, value.equals("(null)") || value.equals("N/A") ? "" : value);
        }
    }

    public boolean has(String key) {
        return values.containsKey(key.toLowerCase(Locale.ROOT));
    }

    /** Empty if it is absent, "(null)" or "N/A". */
    public String text(String key) {
        return values.getOrDefault(key.toLowerCase(Locale.ROOT), "");
    }

    /** Throws {@link IllegalArgumentException} with the key and the cause. */
    public <T> T value(String key, Function<String, T> parser) {
        return Intake.value(key, text(key), parser);
    }

    /** For free text that can hold pairs itself: all from the key to the end of its line. */
    public String rest(String key) {
        Matcher rest = Pattern.compile("\\s" + key + "=(.*)").matcher(text);
        return rest.find() ? rest.group(1).strip() : "";
    }

    public Map<String, String> all() {
        return Collections.unmodifiableMap(values);
    }

    /** Zero if it is absent. */
    public long count(String key) {
        return value(key, Counts::scaled);
    }

    public List<String> list(String key) {
        return text(key).isEmpty() ? List.of() : List.of(text(key).split(","));
    }

    /** Takes the other's values for the keys that it lacks. */
    public Pairs orElse(Pairs defaults) {
        defaults.values.forEach(values::putIfAbsent);
        return this;
    }

    /** Throws {@link IllegalArgumentException} unless it has them all. */
    public void require(String... keys) {
        for (String key : keys) {
            if (!has(key)) {
                throw new IllegalArgumentException("the record is cut off or lacks " + key);
            }
        }
    }
}
