package io.sluice.kit.db;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

    public Where and(Where other) {
        return and(String.join(" and ", other.conditions), other.values());
    }

    public Where andNot(Where other) {
        return and("not (" + String.join(" and ", other.conditions) + ")", other.values());
    }

    public String sql() {
        return " where " + String.join(" and ", conditions);
    }

    public Object[] values() {
        return values.toArray();
    }
}
