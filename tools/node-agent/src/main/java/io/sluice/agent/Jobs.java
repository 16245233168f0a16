package io.sluice.agent;

import io.sluice.formats.node.Sampler;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that have processes on this host.
 *
 * @param counters by raw id
 * @param ofProcess the job of a process id, if it has one
 */
record Jobs(Map<Long, Sampler.JobCounters> counters, LongFunction<@Nullable Long> ofProcess) {
    private static final Pattern STEP_DAEMON = Pattern.compile("slurmstepd: \\[(\\d{1,12})\\.");

    /** The job that the process with this folder is a slurmstepd for. */
    static @Nullable Long ofStepDaemon(Path process) {
        Matcher title = STEP_DAEMON.matcher(Folders.text(process.resolve("cmdline")));
        return title.lookingAt() ? Long.valueOf(title.group(1)) : null;
    }
}
