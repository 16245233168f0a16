package io.sluice.fairshare.tree;

import org.jspecify.annotations.Nullable;

/**
 * One row of sshare. Figures that sshare leaves blank are null.
 *
 * @param user null for an account
 * @param rawShares null for Fairshare=parent
 * @param levelFs the text "Infinity" where there is no usage
 */
public record Share(
        String cluster,
        String account,
        @Nullable String parent,
        @Nullable String user,
        @Nullable String partition,
        @Nullable Long rawShares,
        double normShares,
        long rawUsage,
        @Nullable Double normUsage,
        double effectiveUsage,
        @Nullable Double levelFs,
        @Nullable Double fairShare) {}
