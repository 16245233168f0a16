package io.sluice.usage.runs;

import io.sluice.contracts.Run;
import io.sluice.contracts.Tres;
import io.sluice.formats.grammar.Durations;
import io.sluice.formats.grammar.HostList;
import io.sluice.formats.grammar.JobLabels;
import java.time.Instant;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run as Open XDMoD's Slurm shredder reads it: jobid, jobidraw, cluster, partition, qos, account, group, gid, user, uid,
 * submit, eligible, start, end, elapsed, exitcode, state, nnodes, ncpus, reqcpus, reqmem, reqtres, alloctres, timelimit,
 * nodelist and jobname, in UTC.
 */
final class XdmodLine {
    private static final Pattern BREAKS = Pattern.compile("[|\\p{Cc}\\p{Zl}\\p{Zp}]");
    private static final String NOT_KEPT = "";

    private XdmodLine() {}

    static String of(Run run) {
        // The shredder takes the first entry for the number of GPUs, and the sum comes before the types.
        Tres held = run.allocated().with(Tres.GPU, run.allocated().gpus());
        Tres asked = run.requested();
        long nodes = held.count(Tres.NODE);
        return Stream.of(
                        job(run),
                        run.jobId(),
                        run.cluster(),
                        run.partition(),
                        run.qos(),
                        run.account(),
                        run.account(), // the group is XDMoD's PI
                        NOT_KEPT,
                        run.user(),
                        NOT_KEPT,
                        time(run.submit()),
                        time(run.eligible()),
                        time(run.start()),
                        time(run.end()),
                        Durations.text(run.activeSeconds()),
                        NOT_KEPT,
                        run.state(),
                        nodes > 0 ? nodes : HostList.nodesOf(run).size(),
                        held.cpus(),
                        asked.cpus() > 0 ? asked.cpus() : held.cpus(),
                        asked.count(Tres.MEMORY) > 0 ? asked.count(Tres.MEMORY) + "M" : "",
                        asked,
                        held,
                        run.timeLimitSeconds() == null ? "UNLIMITED" : Durations.text(run.timeLimitSeconds()),
                        run.nodes(),
                        run.name())
                .map(field -> BREAKS.matcher(field.toString()).replaceAll("_"))
                .collect(Collectors.joining("|", "", "\n"));
    }

    /** XDMoD keeps a number and an array index, so the parts of 123+1 would be one job, and a range many. */
    private static String job(Run run) {
        return JobLabels.arrayOf(run.label()) > 0 && !run.label().contains("[")
                ? run.label()
                : Long.toString(run.jobId());
    }

    private static String time(@Nullable Long second) {
        return second == null
                ? "Unknown"
                : Instant.ofEpochSecond(second).toString().replace("Z", "");
    }
}
