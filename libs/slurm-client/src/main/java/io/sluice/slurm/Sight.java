package io.sluice.slurm;

import io.sluice.contracts.Run;
import java.io.IOException;
import java.util.Set;

/**
 * What PrivateData lets a source's user see of one daemon's records.
 *
 * @param coordinated the accounts in which the user sees everybody's jobs in any case
 */
record Sight(Extent extent, String user, Set<String> coordinated) {
    enum Extent {
        ALL,
        OWN,
        /** The user has no privilege, and the source does not tell PrivateData. */
        UNKNOWN
    }

    static final Sight ALL = new Sight(Extent.ALL, "", Set.of());

    /** Whether an AdminLevel sees everything. */
    static boolean isPrivileged(String level) {
        return level.equalsIgnoreCase("Operator") || level.equalsIgnoreCase("Administrator");
    }

    /** Whether PrivateData would have hidden the run. */
    boolean provesAll(Run run) {
        return !run.user().isEmpty() && !run.user().equals(user) && !coordinated.contains(run.account());
    }

    /** The failure of a source that sees too little. */
    IOException refusal(String evidence) {
        return new IOException(evidence + ", so totals would be too small. Let " + user
                + " see all jobs with: sacctmgr modify user " + user + " set AdminLevel=Operator");
    }
}
