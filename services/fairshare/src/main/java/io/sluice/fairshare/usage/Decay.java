package io.sluice.fairshare.usage;

import java.math.BigDecimal;

/**
 * Slurm's decay of usage: each second multiplies it by d = 1 - 0.693 / half-life. Slurm does so in passes, and this is
 * the limit of ever shorter ones.
 *
 * <p>Stored usage never needs ageing. Time is cut into periods of four half-lives; a second of usage is stored in its
 * period, weighted as of the period's start, and a period's sum is aged when it is read. With no decay there is one
 * period, and every second weighs exactly 1.
 */
record Decay(long halfLifeSeconds) {
    /** Receives the weighted seconds that fall in a period. */
    interface Slices {
        void accept(int period, BigDecimal seconds);
    }

    private static final int HALF_LIVES_A_PERIOD = 4;

    /** Of a long run, only so many of the last periods can still weigh anything. */
    private static final int PERIODS_REMEMBERED = 32;

    private static final double MICROS = 1e6;

    void split(long start, long end, Slices slices) {
        if (halfLifeSeconds == 0) {
            slices.accept(0, BigDecimal.valueOf(end - start));
            return;
        }
        int last = periodOf(end);
        for (int period = Math.max(periodOf(start), last - PERIODS_REMEMBERED); period <= last; period++) {
            long begin = period * periodSeconds();
            long from = Math.max(start, begin) - begin;
            long to = Math.min(end, begin + periodSeconds()) - begin;
            // StrictMath: taking a run back must subtract the very number that was added, on any machine.
            double seconds = StrictMath.exp(rate() * from) * StrictMath.expm1(rate() * (to - from)) / rate();
            slices.accept(period, BigDecimal.valueOf(Math.round(seconds * MICROS), 6));
        }
    }

    /** What a period's sum is worth at a moment; nothing if the period has not begun. */
    BigDecimal aged(int period, BigDecimal sum, long now) {
        if (halfLifeSeconds == 0) {
            return sum;
        }
        long age = now - period * periodSeconds();
        return age < 0 ? BigDecimal.ZERO : sum.multiply(BigDecimal.valueOf(StrictMath.exp(-rate() * age)));
    }

    private int periodOf(long second) {
        return Math.toIntExact(second / periodSeconds());
    }

    private long periodSeconds() {
        return HALF_LIVES_A_PERIOD * halfLifeSeconds;
    }

    /** -ln d. */
    private double rate() {
        return -StrictMath.log1p(-0.693 / halfLifeSeconds);
    }
}
