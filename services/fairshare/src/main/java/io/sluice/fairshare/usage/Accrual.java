package io.sluice.fairshare.usage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Adds up runs, in any order, into RawUsage at each of some moments. */
public final class Accrual implements Spans {
    private final Decay decay;
    private final long[] moments;
    private final long[] resets;

    /** Of the runs that ended since the moment before. */
    private final Sums[] ended;

    private final Sums[] running;

    /** The moments are in ascending order. */
    public Accrual(Decay decay, long... moments) {
        this.decay = decay;
        this.moments = moments;
        this.resets = LongStream.of(moments).map(decay::lastReset).toArray();
        this.ended = Stream.generate(Sums::new).limit(moments.length).toArray(Sums[]::new);
        this.running = Stream.generate(Sums::new).limit(moments.length).toArray(Sums[]::new);
    }

    @Override
    public void add(int key, long start, long end, double perSecond) {
        int found = Arrays.binarySearch(moments, start);
        for (int i = found >= 0 ? found + 1 : -found - 1; i < moments.length; i++) {
            long from = Math.max(start, resets[i]);
            long to = Math.min(end, moments[i]);
            if (to > from) {
                (end <= moments[i] ? ended : running)
                        [i].add(key, perSecond * decay.worth(from, to) * decay.left(to, moments[i]));
            }
            if (end <= moments[i]) {
                return;
            }
        }
    }

    /** Takes over another's sums, of one moment no later than the first here, by which all its runs had ended. */
    void continueFrom(Accrual earlier) {
        if (earlier.resets[0] == resets[0]) {
            ended[0].addAll(earlier.ended[0], decay.left(earlier.moments[0], moments[0]));
        }
    }

    /** For each moment, the usage by key. */
    public List<double[]> results() {
        List<double[]> results = new ArrayList<>();
        Sums past = new Sums();
        for (int i = 0; i < moments.length; i++) {
            Sums next = new Sums();
            if (i > 0 && resets[i] == resets[i - 1]) {
                next.addAll(past, decay.left(moments[i - 1], moments[i]));
            }
            next.addAll(ended[i], 1);
            past = next;
            Sums all = new Sums();
            all.addAll(past, 1);
            all.addAll(running[i], 1);
            results.add(all.values());
        }
        return results;
    }
}
