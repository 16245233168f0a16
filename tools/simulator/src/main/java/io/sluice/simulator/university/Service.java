package io.sluice.simulator.university;

import java.util.Locale;

/** A quality of service, Slurm's QOS. */
public enum Service {
    NORMAL(100, 12),
    DEBUG(200, 1);

    public final int priority;
    public final int jobsPerUser;

    Service(int priority, int jobsPerUser) {
        this.priority = priority;
        this.jobsPerUser = jobsPerUser;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
