package io.sluice.usage.runs;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.formats.grammar.WaitReasons;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Presence;
import io.sluice.pricing.Prices;
import io.sluice.pricing.RunCharge;
import io.sluice.usage.telemetry.RunUse;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run as the API shows it.
 *
 * @param job the id as people know it, such as 123_4
 * @param jobId Slurm's raw id
 * @param allocated TRES by name, with memory in MiB
 * @param estimated whether requested amounts stand in for the allocated ones
 * @param usedCpuSeconds the CPU time that its steps used
 * @param peakMemoryMib the most that one step's tasks used together
 * @param reason why it waits, in Slurm's words, which {@code why} explains
 * @param lastSeen up to when a run that has not ended counts
 * @param vanished whether the controller no longer lists it, while slurmdbd has told of no end
 *
 * @param nextTime what to ask for when it runs again, as lines for its script; null unless the query names the job
 */
public record RunRow(
        String cluster,
        String job,
        long jobId,
        @Nullable String name,
        @Nullable String user,
        @Nullable String account,
        @Nullable String partition,
        @Nullable String qos,
        RunState state,
        Instant submit,
        @Nullable Instant eligible,
        @Nullable Instant start,
        @Nullable Instant end,
        long activeSeconds,
        long wallSeconds,
        @Nullable Long timeLimitSeconds,
        @Nullable String nodes,
        long cpus,
        long gpus,
        Map<String, Long> gpuTypes,
        Map<String, Long> requested,
        Map<String, Long> allocated,
        boolean estimated,
        @Nullable BigDecimal usedCpuSeconds,
        @Nullable BigDecimal peakMemoryMib,
        @Nullable String reason,
        @Nullable String why,
        @Nullable Instant lastSeen,
        boolean vanished,
        @JsonUnwrapped RunCharge charge,
        @JsonUnwrapped RunUse use,
        @Nullable List<String> nextTime) {

    static RunRow of(Run run, Prices prices, Presence presence, RunUse use, @Nullable List<String> nextTime) {
        return new RunRow(
                run.cluster(),
                run.job(),
                run.jobId(),
                Shown.text(run.name()),
                Shown.text(run.user()),
                Shown.text(run.account()),
                Shown.text(run.partition()),
                Shown.text(run.qos()),
                run.state(),
                Instant.ofEpochSecond(run.submit()),
                Shown.time(run.eligible()),
                Shown.time(run.start()),
                Shown.time(run.end()),
                run.activeSeconds(),
                run.wallSeconds(),
                run.timeLimitSeconds(),
                Shown.text(run.nodes()),
                run.allocated().cpus(),
                run.allocated().gpus(),
                run.allocated().gpusByType(),
                run.requested().counts(),
                run.allocated().counts(),
                run.estimated(),
                divided(run.extras().cpuMillis(), 1000),
                divided(run.extras().peakMemoryKib(), 1024),
                WaitReasons.reason(run),
                WaitReasons.why(run),
                Shown.time(run.holdsNodes() ? run.seenAt() : null),
                presence.hasVanished(run),
                RunCharge.of(run, prices),
                use,
                nextTime);
    }

    private static @Nullable BigDecimal divided(@Nullable Long amount, int by) {
        return amount == null
                ? null
                : BigDecimal.valueOf(amount).divide(BigDecimal.valueOf(by), 3, RoundingMode.HALF_UP);
    }
}
