package io.sluice.usage.telemetry;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The mean, sum and greatest of figures, of which any can be unknown. Each is null while none is known. */
final class Tally {
    private double weighted;
    private double weights;
    private double sum;
    private double most = Double.NEGATIVE_INFINITY;

    static <T> Tally of(Collection<T> all, Function<T, @Nullable Number> figure) {
        Tally tally = new Tally();
        all.forEach(one -> tally.add(figure.apply(one), 1));
        return tally;
    }

    /** A weight of zero counts as one. */
    void add(@Nullable Number figure, long weight) {
        if (figure != null) {
            weighted += figure.doubleValue() * Math.max(1, weight);
            weights += (double) Math.max(1, weight);
            sum += figure.doubleValue();
            most = Math.max(most, figure.doubleValue());
        }
    }

    @Nullable
    Double mean() {
        return weights == 0 ? null : weighted / weights;
    }

    @Nullable
    Double sum() {
        return weights == 0 ? null : sum;
    }

    @Nullable
    Double most() {
        return weights == 0 ? null : most;
    }

    /** To so many decimals, for showing. */
    static @Nullable BigDecimal rounded(@Nullable Number figure, int decimals) {
        return figure == null
                ? null
                : BigDecimal.valueOf(figure.doubleValue()).setScale(decimals, RoundingMode.HALF_UP);
    }

    /** Null if either is unknown, or the whole is nothing. */
    static @Nullable BigDecimal percent(@Nullable Number part, @Nullable Number whole) {
        return part == null || whole == null || whole.doubleValue() == 0
                ? null
                : rounded(100 * part.doubleValue() / whole.doubleValue(), 1);
    }
}
