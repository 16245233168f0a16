package io.sluice.slurm;

import java.util.List;

/** The requests to slurmdbd, whose parameters and defaults differ between the versions v0.0.N of the API. */
record AccountingQueries(int version) {
    /** Accounts, with their coordinators. */
    String accounts() {
        return "accounts" + (version < 40 ? "" : version == 40 ? "?with_coords=true" : "?WithCoordinators=true");
    }

    /** Between them, these list every run that ended from one moment to another, with its whole time. */
    List<String> runs(String cluster, long from, long to) {
        // "uts" marks seconds since 1970, which no time zone can shift.
        String jobs = "jobs?cluster=" + cluster + "&start_time=uts" + from + "&end_time=uts" + (to + 1);
        if (version >= 40) {
            // These versions otherwise hide a requeued job's earlier runs, and cut each run's times to the window.
            jobs += "&show_duplicates=true&disable_truncate_usage_time=true";
        }
        // Only a query by state finds jobs that were cancelled before they became eligible.
        // v0.0.37 knows states only by their numbers.
        return List.of(jobs, jobs + "&state=" + (version == 37 ? "4" : "CANCELLED"));
    }
}
