package io.sluice.simulator.cluster;

import io.sluice.simulator.university.Habit;
import io.sluice.simulator.university.Origin;
import io.sluice.simulator.university.Service;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A job's priority: the weighted sum of its age, its owner's fairshare factor and its QOS. */
public final class Priorities {
    public static final int AGE_WEIGHT = 4000;
    public static final int FAIRSHARE_WEIGHT = 10_000;
    public static final int QOS_WEIGHT = 2000;
    public static final long MAX_AGE_SECONDS = 2 * Origin.DAY;

    private final Map<FairTree.Member, Double> factors = new HashMap<>();

    void update(List<FairTree.Standing> standings) {
        standings.forEach(one -> factors.put(
                new FairTree.Member(
                        one.association().account(), one.association().user()),
                one.factor()));
    }

    long of(Attempt run, long now) {
        if (run.reason().startsWith("JobHeld")) {
            return 0;
        }
        double age = run.job.habit().arrival() == Habit.Arrival.STUCK
                ? 0
                : Math.min(1, (double) ((run.waits() ? now : run.start()) - run.submit) / MAX_AGE_SECONDS);
        return (long) (AGE_WEIGHT * age
                + FAIRSHARE_WEIGHT * factors.getOrDefault(FairTree.Member.of(run.job), 0.0)
                + (double) QOS_WEIGHT * run.job.habit().qos().priority / Service.DEBUG.priority);
    }
}
