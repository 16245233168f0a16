package io.sluice.kit.db;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The conditions of a query, with their values. */
public final class Where {
    private final List<String> conditions = new ArrayList<>(List.of("true"));
    private final List<Object> values = new ArrayList<>();

    public Where and(String condition, Object... itsValues) {
        conditions.add("(" + condition + ")");
        values.addAll(Arrays.asList(itsValues));
        return this;
    }

    /** Adds the condition, which takes one value, unless that is null. */
    public Where andIf(String condition, @Nullable Object value) {
        return value == null ? this : and(condition, value);
    }

    /** A new one that holds if this or any of the others does. */
    public Where or(List<Where> others) {
        List<Where> all = Stream.concat(Stream.of(this), others.stream()).toList();
        return new Where()
                .and(
                        all.stream().map(one -> "(" + one.condition() + ")").collect(Collectors.joining(" or ")),
                        all.stream().flatMap(one -> one.values.stream()).toArray());
    }

    public Where and(Where other) {
        return and(other.condition(), other.values());
    }

    public Where andNot(Where other) {
        return and("not (" + other.condition() + ")", other.values());
    }

    public String sql() {
        return " where " + condition();
    }

    public Object[] values() {
        return values.toArray();
    }

    private String condition() {
        return String.join(" and ", conditions);
    }
}
