package io.sluice.fairshare.usage;

import io.sluice.contracts.PrioritySettings.ResetPeriod;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;

/**
 * How Slurm forgets usage. Each second multiplies it by d = 1 - 0.693 / half-life, but that is done in passes. A pass first
 * ages what there is, and then adds t x d^t for each running job's t seconds since the last one. A job's last seconds are
 * added likewise when it ends. Here the moment that is asked for counts as the end of the jobs that run then.
 *
 * @param halfLifeSeconds zero for no decay
 * @param firstPass the time of any one pass
 * @param zone whose midnights resets keep to
 * @param rate ln d, kept as it is slow to work out
 */
public record Decay(
        long halfLifeSeconds, long passSeconds, long firstPass, ResetPeriod resetPeriod, ZoneId zone, double rate) {
    /** After so many half-lives, less than a thousandth is left. */
    private static final int HALF_LIVES_REMEMBERED = 10;

    public Decay(long halfLifeSeconds, long passSeconds, long firstPass, ResetPeriod resetPeriod, ZoneId zone) {
        this(
                halfLifeSeconds,
                passSeconds,
                firstPass,
                resetPeriod,
                zone,
                halfLifeSeconds == 0 ? 0 : Math.log1p(-0.693 / halfLifeSeconds));
    }

    public Decay withHalfLife(long seconds) {
        return new Decay(seconds, passSeconds, firstPass, resetPeriod, zone);
    }

    /** What the seconds of a run are worth at its end. */
    public double worth(long start, long end) {
        if (halfLifeSeconds == 0) {
            return (double) (end - start);
        }
        long passes = pass(end) - pass(start);
        if (passes == 0) {
            return added(end - start);
        }
        double perPass = Math.exp(rate * passSeconds);
        double overWholePasses = Math.exp(rate * passSeconds * (passes - 1));
        return added(passSeconds - sincePass(start)) * overWholePasses
                + passSeconds * perPass * (1 - overWholePasses) / (1 - perPass)
                + added(sincePass(end));
    }

    /** The part of usage that is left at a later moment, if no reset lies between. */
    public double left(long from, long to) {
        return Math.exp(rate * passSeconds * (pass(to) - pass(from)));
    }

    /** The last reset up to that moment; zero if there are none. */
    public long lastReset(long moment) {
        LocalDate day = LocalDate.ofInstant(Instant.ofEpochSecond(moment), zone);
        LocalDate first = switch (resetPeriod) {
            case NONE, NOW -> LocalDate.EPOCH;
            case DAILY -> day;
            case WEEKLY -> day.with(TemporalAdjusters.previousOrSame(DayOfWeek.SUNDAY));
            case MONTHLY -> day.withDayOfMonth(1);
            case QUARTERLY -> day.with(IsoFields.DAY_OF_QUARTER, 1);
            case YEARLY -> day.withDayOfYear(1);
        };
        return first.equals(LocalDate.EPOCH) ? 0 : first.atStartOfDay(zone).toEpochSecond();
    }

    /** Since when runs still weigh something at that moment. */
    public long rememberedSince(long moment) {
        return Math.max(lastReset(moment), halfLifeSeconds == 0 ? 0 : moment - HALF_LIVES_REMEMBERED * halfLifeSeconds);
    }

    private double added(long seconds) {
        return seconds * Math.exp(rate * seconds);
    }

    private long pass(long moment) {
        return Math.floorDiv(moment - firstPass, passSeconds);
    }

    private long sincePass(long moment) {
        return Math.floorMod(moment - firstPass, passSeconds);
    }
}
