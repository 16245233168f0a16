package io.sluice.reports.metrics;

import io.prometheus.client.Gauge;
import java.util.List;
import java.util.Locale;

/** The gauges that are served. No label names a person or a job. */
enum Metric {
    GPUS("GPUs: allocated, free, stranded or unavailable. Each is in one state.", "cluster", "gpu_type", "state"),
    PARTITION_GPUS("GPUs by partition. One in several partitions counts in each.", "cluster", "partition", "state"),
    STRANDED_GPUS("Stranded GPUs, by what their node lacks.", "cluster", "cause"),
    HELD_GPUS("GPUs that a job holds, by whether telemetry finds them busy or idle.", "cluster", "activity"),
    GPU_UTILIZATION_RATIO("The mean utilisation of the GPUs that report, from 0 to 1.", "cluster"),
    GPU_POWER_WATTS("What the GPUs that report draw.", "cluster"),
    NODES("Nodes by their state in Slurm, with its flags.", "cluster", "state"),
    CPUS("The CPUs of all nodes.", "cluster"),
    ALLOCATED_CPUS("The CPUs that jobs hold.", "cluster"),
    JOBS("Jobs, running or pending. Each task of an array counts.", "cluster", "partition", "state"),
    PENDING_GPUS("The GPUs that pending jobs ask for.", "cluster", "partition"),
    LONGEST_WAIT_SECONDS(
            "Since the submission of the oldest pending job that no hold, dependency or begin time keeps back.",
            "cluster",
            "partition"),
    OPEN_VIOLATIONS("Violations that have not resolved.", "cluster", "rule"),
    OPEN_ALERTS("Alerts that have not resolved.", "cluster", "kind", "severity"),
    BUDGET_USED_RATIO("The used share of a budget whose period runs. It can pass 1.", "cluster", "account", "budget"),
    STORAGE_USED_BYTES("What the owners on a file system use, as last listed.", "filesystem"),
    STORAGE_FILES("The files of the owners on a file system, as last listed.", "filesystem"),
    DATA_AGE_SECONDS("Since the cluster's controller was last polled.", "cluster"),
    DATA_STALE("1 if no recent poll vouches for the cluster's figures, which are as last seen or imported.", "cluster"),
    SOURCE_UP("Whether this resource of the API answered. The figures of one that did not are absent.", "resource");

    private final String help;
    private final String labels;

    Metric(String help, String... labels) {
        this.help = help;
        this.labels = String.join(",", labels);
    }

    String fullName() {
        return "sluice_" + name().toLowerCase(Locale.ROOT);
    }

    List<String> labels() {
        return List.of(labels.split(",", -1));
    }

    Gauge newGauge() {
        return Gauge.build(fullName(), help)
                .labelNames(labels().toArray(String[]::new))
                .create();
    }
}
