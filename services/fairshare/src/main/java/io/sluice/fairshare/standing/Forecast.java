package io.sluice.fairshare.standing;

import io.sluice.fairshare.runs.Book;
import io.sluice.fairshare.tree.Tree;
import io.sluice.fairshare.usage.Accrual;
import io.sluice.fairshare.usage.Decay;
import java.util.Arrays;
import java.util.List;

/**
 * Future usage, if one user starts no more jobs. Decay alone changes no rank, as it takes the same part from everybody: a
 * factor recovers because others go on. They are taken to do so at their mean rate of the last week.
 */
final class Forecast {
    private static final long WEEK_SECONDS = 7 * 86_400L;
    private static final long YEAR_SECONDS = 365 * 86_400L;
    private static final int HALF_LIVES = 8;

    private final Book book;
    private final String user;

    Forecast(Book book, String user) {
        this.book = book;
        this.user = user;
    }

    long horizon() {
        long halfLife = book.decay().halfLifeSeconds();
        return book.now() + (halfLife == 0 ? YEAR_SECONDS : Math.min(YEAR_SECONDS, HALF_LIVES * halfLife));
    }

    /** At ascending moments from now on. */
    List<double[]> usage(long[] moments) {
        Tree tree = book.tree();
        long now = book.now();
        Decay decay = book.decay();
        double[] lately = book.usedSince(now - WEEK_SECONDS);
        Accrual unit = new Accrual(decay, moments);
        unit.add(0, now, horizon(), 1);
        Accrual own = new Accrual(decay, moments);
        book.restOfRunning((member, start, end, perSecond) -> {
            if (tree.get(member).user().equals(user)) {
                own.add(member, Math.max(start, now), end, perSecond);
            }
        });
        List<double[]> ofUnit = unit.results();
        List<double[]> ofOwn = own.results();
        List<double[]> usage = book.usage(decay, moments);
        for (int i = 0; i < moments.length; i++) {
            double weeks = Arrays.stream(ofUnit.get(i)).sum() / WEEK_SECONDS;
            double[] rest = Arrays.copyOf(ofOwn.get(i), tree.size());
            double[] all = usage.get(i);
            Arrays.setAll(
                    all,
                    member -> all[member]
                            + (tree.get(member).user().equals(user) ? rest[member] : weeks * lately[member]));
        }
        return usage;
    }
}
