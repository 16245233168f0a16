package io.sluice.contracts;

import com.fasterxml.jackson.annotation.JsonFormat;
import org.jspecify.annotations.Nullable;

/**
 * One row of sshare. A figure that Slurm left unset is null.
 *
 * @param user empty for an account
 * @param levelFs infinite where there is no usage
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
public record SlurmShare(
        String account,
        String user,
        String partition,
        @Nullable Double normShares,
        long rawUsage,
        @Nullable Double levelFs,
        @Nullable Double fairShare) {}
