package io.sluice.fragmentation.advice;

import io.sluice.fragmentation.replay.Outcome;
import io.sluice.fragmentation.replay.Period;

/** How remedies compare with today's settings, over one period. The first that holds counts. */
public enum Verdict {
    LEAVES_JOBS_OUT("some jobs could never start"),
    STRANDS_MORE("strands more"),
    GAINS_TOO_LITTLE("gains too little"),
    USES_LESS("GPUs are used less"),
    WAITS_LONGER("waits are longer"),
    LEAVES_GPUS_IDLE("jobs wait beside the freed GPUs"),
    WINS("wins");

    /** A gain must be this share of what was stranded, */
    private static final double LEAST_GAIN = 0.1;

    /** and of all GPU time. */
    private static final double LEAST_GAIN_OF_ALL = 0.001;

    /** Jobs that start at other times cross the period's end at other times, which moves GPU use by about this share. */
    private static final double USE_NOISE = 0.005;

    /** Of the mean time from a job's arrival to its end. */
    private static final double TOLERATED_DELAY = 0.02;

    private final String label;

    Verdict(String label) {
        this.label = label;
    }

    static Verdict of(Outcome remedied, Outcome today, Period period) {
        long gain = today.strandedGpuSeconds() - remedied.strandedGpuSeconds();
        double leastGain = Math.max(LEAST_GAIN * today.strandedGpuSeconds(), LEAST_GAIN_OF_ALL * today.gpuSeconds());
        double turnaround = today.meanWaitSeconds()
                + period.jobs().stream()
                        .mapToLong(job -> Math.min(job.seconds(), period.to() - period.from()))
                        .average()
                        .orElse(0);
        if (remedied.unable() > today.unable()) {
            return LEAVES_JOBS_OUT;
        }
        if (gain <= leastGain) {
            return gain < -leastGain ? STRANDS_MORE : GAINS_TOO_LITTLE;
        }
        if (remedied.usedGpuSeconds() < (1 - USE_NOISE) * today.usedGpuSeconds()) {
            return USES_LESS;
        }
        if (remedied.meanWaitSeconds() > today.meanWaitSeconds() + TOLERATED_DELAY * turnaround) {
            return WAITS_LONGER;
        }
        return today.lostGpuSeconds() - remedied.lostGpuSeconds() <= leastGain ? LEAVES_GPUS_IDLE : WINS;
    }

    public String label() {
        return label;
    }
}
