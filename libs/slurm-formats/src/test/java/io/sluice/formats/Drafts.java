package io.sluice.formats;

import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;

/** A starting point for the runs of any module's tests. */
public final class Drafts {
    private Drafts() {}

    /** One that started when it was submitted, on one CPU. */
    public static RunDraft completed(String cluster, long jobId, long start, long end) {
        RunDraft run = new RunDraft();
        run.cluster = cluster;
        run.jobId = jobId;
        run.submit = start;
        run.start = start;
        run.end = end;
        run.state = RunState.COMPLETED;
        run.allocated = Tres.parse("cpu=1");
        return run;
    }
}
