package io.sluice.kit.ledger;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Amounts to post to a {@link Ledger}, summed by line and period as they are added. */
public final class Entries {
    record Place(Line line, int period) {
        /** Lines with similar names on neighbouring days would collide under a record's own hash. */
        @Override
        public int hashCode() {
            return line.hashCode() + period * 0x9E3779B9;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Place place && period == place.period && line.equals(place.line);
        }
    }

    private final int measures;
    private final Map<Place, BigDecimal[]> sums = new HashMap<>();
    private boolean takingBack;

    private Entries(int measures) {
        this.measures = measures;
    }

    /** What the changes add up to, given what one run contributes. */
    static Entries of(int measures, List<RunChanges.Change> changes, BiConsumer<Run, Entries> contribution) {
        Entries entries = new Entries(measures);
        for (RunChanges.Change change : changes) {
            if (change.before() != null) {
                entries.takingBack = true;
                contribution.accept(change.before(), entries);
            }
            if (change.after() != null) {
                entries.takingBack = false;
                contribution.accept(change.after(), entries);
            }
        }
        entries.sums.values().removeIf(Entries::isZero);
        return entries;
    }

    public void add(Line line, int period, int measure, long amount) {
        if (amount != 0) {
            add(line, period, measure, BigDecimal.valueOf(amount));
        }
    }

    public void add(Line line, int period, int measure, BigDecimal amount) {
        BigDecimal[] amounts = sums.computeIfAbsent(new Place(line, period), place -> zeros(measures));
        amounts[measure] = takingBack ? amounts[measure].subtract(amount) : amounts[measure].add(amount);
    }

    Map<Place, BigDecimal[]> sums() {
        return sums;
    }

    public static BigDecimal[] zeros(int measures) {
        BigDecimal[] zeros = new BigDecimal[measures];
        Arrays.fill(zeros, BigDecimal.ZERO);
        return zeros;
    }

    static boolean isZero(BigDecimal[] amounts) {
        for (BigDecimal amount : amounts) {
            if (amount.signum() != 0) {
                return false;
            }
        }
        return true;
    }
}
