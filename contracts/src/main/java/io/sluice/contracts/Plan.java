package io.sluice.contracts;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * Changes to one cluster, in the order in which they can be made. It replaces any open plan of the same cluster, source and subtree.
 *
 * @param under the account at or below which they all are, or the job
 * @param author the login that asked for it; empty if a schedule did
 * @param at in seconds since 1970
 * @param notes what whoever approves it should know
 */
public record Plan(
        String id,
        String cluster,
        Source source,
        String under,
        String author,
        long at,
        List<Change> changes,
        List<String> notes) {
    public enum Source {
        ACCOUNT_SYNC,
        SHARE_POLICY,
        /** Cancels one job. It is published again for as long as its grounds hold, and without its change once they do not. */
        IDLE_GPU,
        /** Says whether one account's jobs should be held, again and again. The collector plans what Slurm lacks of that. */
        BUDGET
    }

    public static Plan now(
            String cluster, Source source, String under, String author, List<Change> changes, List<String> notes) {
        return new Plan(
                UUID.randomUUID().toString().substring(0, 8),
                cluster,
                source,
                under,
                author,
                Instant.now().getEpochSecond(),
                changes,
                notes);
    }
}
