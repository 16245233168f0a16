package io.sluice.policy.violations;

import io.sluice.contracts.Labels;
import io.sluice.kit.db.CopyRows;
import io.sluice.pricing.Units;
import io.sluice.rules.Finding;
import io.sluice.rules.RuleType;
import io.sluice.rules.Subject;
import io.sluice.rules.Waste;
import org.jspecify.annotations.Nullable;

/**
 * A finding as it is stored and told.
 *
 * @param at the end of its run, or when it opened
 * @param units what its waste was charged, if that is known
 */
public record Violation(
        RuleType rule,
        Subject subject,
        Finding finding,
        long at,
        @Nullable Units units) {
    public static final String COLUMNS =
            "at, submit, job_id, cpu_seconds, gpu_seconds, memory_mib_seconds, units, cluster, rule, resource,"
                    + " place, job, user_name, account, partition, qos, evidence, advice";

    /** Writes the {@link #COLUMNS}. */
    public CopyRows write(CopyRows row) {
        Waste waste = finding.waste();
        row.add(at)
                .add(subject.submit())
                .add(subject.jobId())
                .add(waste.cpuSeconds())
                .add(waste.gpuSeconds())
                .add(waste.memoryMibSeconds());
        String detail = finding.about().detail();
        return (units == null ? row.addNull() : row.add(units.rounded().toPlainString()))
                .add(subject.cluster())
                .add(rule.name())
                .add(rule.resource().map(Labels::of).orElse(""))
                .add(subject.place())
                .add(subject.job())
                .add(subject.user())
                .add(subject.account())
                .add(subject.partition())
                .add(subject.qos())
                .add(detail.isEmpty() ? finding.evidence() : finding.evidence() + ". " + detail.replace('\0', '?'))
                .add(finding.advice());
    }
}
