package io.sluice.contracts;

import java.util.List;

/** A Kafka topic and the one type of its records. */
public record Topic<T>(String name, Class<T> type, int partitions, boolean compacted) {
    private static final int RUN_PARTITIONS = 8;

    public static final Topic<Observations> OBSERVATIONS =
            new Topic<>("sluice.observations", Observations.class, RUN_PARTITIONS, false);
    public static final Topic<RunChanges> RUNS = new Topic<>("sluice.runs", RunChanges.class, RUN_PARTITIONS, false);
    public static final Topic<ClusterFact> CLUSTERS = new Topic<>("sluice.clusters", ClusterFact.class, 1, true);
    public static final Topic<Alerts> ALERTS = new Topic<>("sluice.alerts", Alerts.class, 1, false);
    public static final Topic<ImportProgress> IMPORT_PROGRESS =
            new Topic<>("sluice.import-progress", ImportProgress.class, 1, false);
    public static final Topic<DeadLetter> DEAD_LETTERS = new Topic<>("sluice.dead-letters", DeadLetter.class, 1, true);

    public static final Topic<JobcompMessage> UNREAD_JOBCOMP =
            new Topic<>("sluice.unread-jobcomp", JobcompMessage.class, 1, false);

    public static final Topic<Plan> PLANS = new Topic<>("sluice.plans", Plan.class, 1, false);

    public static final Topic<Samples> SAMPLES = new Topic<>("sluice.samples", Samples.class, 4, false);

    public static final Topic<FileSystemState> STORAGE = new Topic<>("sluice.storage", FileSystemState.class, 1, false);

    public static final Topic<AuditEvent> AUDIT = new Topic<>("sluice.audit", AuditEvent.class, 1, false);

    public static final Topic<Terms> TERMS = new Topic<>("sluice.terms", Terms.class, 1, true);

    public static final Topic<Changed> CHANGES = new Topic<>("sluice.changes", Changed.class, 1, false);

    public static final List<Topic<?>> ALL = List.of(
            CHANGES,
            TERMS,
            AUDIT,
            UNREAD_JOBCOMP,
            OBSERVATIONS,
            RUNS,
            SAMPLES,
            STORAGE,
            CLUSTERS,
            ALERTS,
            PLANS,
            IMPORT_PROGRESS,
            DEAD_LETTERS);

    /**
     * The partition of a job's observations and changes. Neighbouring ids share one, so that a record of an import
     * covers few days and touches few totals.
     */
    public static int partitionOf(long jobId) {
        return Math.floorMod(jobId >> 13, RUN_PARTITIONS);
    }
}
