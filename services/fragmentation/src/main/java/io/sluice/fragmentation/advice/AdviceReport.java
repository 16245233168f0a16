package io.sluice.fragmentation.advice;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.sluice.fragmentation.replay.Exclusion;
import io.sluice.fragmentation.replay.Fleet;
import io.sluice.fragmentation.replay.Hindsight;
import io.sluice.fragmentation.replay.Outcome;
import io.sluice.fragmentation.replay.Placement;
import io.sluice.fragmentation.replay.Remedies;
import io.sluice.fragmentation.replay.Weighting;
import io.sluice.fragmentation.stranding.Hours;
import io.sluice.fragmentation.submit.Requirements;
import io.sluice.fragmentation.submit.SlurmFiles;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link Study} as the API shows it. */
public record AdviceReport(
        List<AdviceRow> rows,
        AdviceTotal total,
        @JsonUnwrapped SlurmFiles install) {
    /** Past this factor between the real and the replayed stranding, the model is not to be trusted. */
    private static final int FAR_OFF = 2;

    /**
     * One replay. The figures are of the checking period, but for the first.
     *
     * @param verdict null for today's settings
     */
    public record AdviceRow(
            String remedy,
            BigDecimal tuningStrandedGpuHours,
            @JsonUnwrapped Figures checking,
            @Nullable String verdict) {}

    public record Figures(
            BigDecimal strandedGpuHours, BigDecimal gpuUsePercent, BigDecimal meanWaitSeconds, long p95WaitSeconds) {
        static Figures of(Outcome outcome) {
            return new Figures(
                    Hours.of(outcome.strandedGpuSeconds()),
                    tenths(100.0 * outcome.usedGpuSeconds() / outcome.gpuSeconds()),
                    tenths(outcome.meanWaitSeconds()),
                    outcome.p95WaitSeconds());
        }
    }

    /**
     * The recommendation, and what it rests on.
     *
     * @param strandingRemovedPercent in the checking period
     * @param runsLeftOut those on nodes that are gone or have shrunk, and those of MIG slices or shards
     * @param sameNodePercent of the checking period's jobs of one node, how many the model puts where Slurm did, or on a node alike
     * @param recorded the checking period as Slurm ran it, to compare with the replay of today's settings
     */
    public record AdviceTotal(
            String cluster,
            String recommendation,
            BigDecimal strandingRemovedPercent,
            Instant tunedFrom,
            Instant checkedFrom,
            Instant checkedTo,
            int tuningRuns,
            int checkingRuns,
            long runsLeftOut,
            Placement placement,
            @Nullable BigDecimal sameNodePercent,
            Figures recorded,
            List<String> cautions) {}

    static AdviceReport of(String cluster, Fleet fleet, Study study, long runsLeftOut, Requirements requirements) {
        Advisor.Advice advice = study.advice();
        long before = advice.today().checking().strandedGpuSeconds();
        long after = advice.best().checking().strandedGpuSeconds();
        Hindsight real = study.real();
        String today = name(advice.today());
        // A module that is written only for its requirements replaces the one in force, so it keeps that one's rule.
        Remedies written = advice.best().wins() || !requirements.kinds().isEmpty()
                ? advice.best().remedies()
                : Remedies.NONE;
        return new AdviceReport(
                Stream.concat(
                                Stream.of(row(
                                        today.isEmpty() ? "as today" : "as today, which seems to have " + today,
                                        advice.today(),
                                        null)),
                                advice.trials().stream().map(trial -> row(name(trial), trial, verdict(trial, advice))))
                        .toList(),
                new AdviceTotal(
                        cluster,
                        advice.best().wins() ? name(advice.best()) : "change nothing",
                        tenths(100.0 * (before - after) / Math.max(1, before)),
                        Instant.ofEpochSecond(study.tuning().from()),
                        Instant.ofEpochSecond(study.checking().from()),
                        Instant.ofEpochSecond(study.checking().to()),
                        study.tuning().jobs().size(),
                        study.checking().jobs().size(),
                        runsLeftOut,
                        study.placement(),
                        real.choices() == 0
                                ? null
                                : tenths(100.0 * real.agreed().getOrDefault(study.placement(), 0) / real.choices()),
                        Figures.of(real.outcome()),
                        cautions(real.outcome(), advice, written, fleet)),
                SlurmFiles.of(fleet, written, requirements));
    }

    private static AdviceRow row(String remedy, Advisor.Trial trial, @Nullable String verdict) {
        return new AdviceRow(
                remedy, Hours.of(trial.tuning().strandedGpuSeconds()), Figures.of(trial.checking()), verdict);
    }

    private static String name(Advisor.Trial trial) {
        return String.join(" + ", trial.remedies().changes());
    }

    private static String verdict(Advisor.Trial trial, Advisor.Advice advice) {
        if (trial.tuningVerdict() != Verdict.WINS) {
            return trial.tuningVerdict().label();
        }
        return trial.equals(advice.best())
                ? "recommended"
                : trial.wins()
                        ? Verdict.WINS.label()
                        : "on checking, " + trial.checkingVerdict().label();
    }

    private static List<String> cautions(Outcome real, Advisor.Advice advice, Remedies written, Fleet fleet) {
        boolean hasSeveralTypes = fleet.gpuPartitions().stream()
                .anyMatch(partition -> fleet.gpuTypes(partition).size() > 1);
        List<String> cautions = new ArrayList<>();
        long replayed = advice.today().checking().strandedGpuSeconds();
        if (advice.best().wins()
                && Math.max(replayed, real.strandedGpuSeconds())
                        > FAR_OFF * Math.min(replayed, real.strandedGpuSeconds())) {
            cautions.add(
                    "The replay of today's settings is far from what Slurm did. Something that it cannot see, such as a submit rule, features or limits, shapes this cluster, so try the advice with care.");
        }
        Exclusion inferred = advice.today().remedies().exclusion();
        if (!inferred.equals(Exclusion.NONE) && !written.exclusion().equals(Exclusion.NONE)) {
            cautions.add(
                    "Jobs were placed as if this were in force: " + name(advice.today())
                            + ". The module takes the place of such a rule. If you have none, it is a change that was not replayed against today.");
        }
        Remedies advised = advice.best().wins() ? advice.best().remedies() : Remedies.NONE;
        if (!advised.cpusPerGpu().isEmpty() || !advised.memoryMibPerGpu().isEmpty()) {
            cautions.add(
                    "Jobs that rely on a default will get another amount, and one that needs more memory will be killed. Tell users first.");
        }
        if (hasSeveralTypes
                && (advised.weighting() != Weighting.AS_TODAY
                        || !advised.exclusion().equals(Exclusion.NONE))) {
            cautions.add(
                    "Jobs that name no GPU type will get other types than today, whose speed and price may differ.");
        }
        return cautions;
    }

    private static BigDecimal tenths(double value) {
        return BigDecimal.valueOf(Math.round(10 * value), 1);
    }
}
