package io.sluice.contracts;

import org.jspecify.annotations.Nullable;

/**
 * One row of sshare. A figure that Slurm left unset is null.
 *
 * @param name of the account or the user
 * @param levelFs infinite where there is no usage
 */
public record SlurmShare(
        String name,
        String parent,
        boolean user,
        @Nullable Double normShares,
        long rawUsage,
        @Nullable Double levelFs) {}
