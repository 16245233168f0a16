package io.sluice.fairshare.standing;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.sluice.contracts.Association;
import io.sluice.contracts.SlurmShare;
import io.sluice.fairshare.tree.Algorithm;
import io.sluice.fairshare.tree.Standings;
import io.sluice.fairshare.tree.Tree;
import io.sluice.kit.api.Shown;
import org.jspecify.annotations.Nullable;

/**
 * One row of sshare. Figures that sshare leaves blank are null.
 *
 * @param user null for an account
 * @param rawShares null for Fairshare=parent
 * @param levelFs the text "Infinity" where there is no usage
 * @param carriedUsage the part of the usage that is taken over from sshare
 * @param slurm the same from sshare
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
        @Nullable Double fairShare,
        long carriedUsage,
        @JsonUnwrapped Slurms slurm) {
    /**
     * What sshare last listed; all null if it has not.
     *
     * @param usageDifference the usage of our runs at that moment, less Slurm's
     */
    public record Slurms(
            @Nullable Double slurmNormShares,
            @Nullable Long slurmRawUsage,
            @Nullable Double slurmLevelFs,
            @Nullable Double slurmFairShare,
            @Nullable Long usageDifference) {
        static final Slurms UNKNOWN = new Slurms(null, null, null, null, null);

        static Slurms of(SlurmShare row, double ours) {
            return new Slurms(
                    Figures.sixOrNull(row.normShares()),
                    row.rawUsage(),
                    Figures.sixOrNull(row.levelFs()),
                    Figures.sixOrNull(row.fairShare()),
                    (long) ours - row.rawUsage());
        }
    }

    static Share of(String cluster, Standings standings, int member, double usageOfRuns, Slurms slurm) {
        Association one = standings.tree().get(member);
        boolean isRoot = member == Tree.ROOT;
        boolean isFairTree = standings.algorithm() == Algorithm.FAIR_TREE;
        return new Share(
                cluster,
                one.account(),
                Shown.text(one.parent()),
                Shown.text(one.user()),
                Shown.text(one.partition()),
                isRoot ? null : one.shares(),
                Figures.six(standings.normShares(member)),
                (long) standings.usage(member),
                isRoot ? null : Figures.six(standings.normUsage(member)),
                Figures.six(standings.effectiveUsage(member)),
                isRoot || !isFairTree || one.shares() == null ? null : Figures.six(standings.level(member)),
                isFairTree && !one.isUser() ? null : Figures.six(standings.factor(member)),
                (long) standings.usage(member) - (long) usageOfRuns,
                slurm);
    }
}
