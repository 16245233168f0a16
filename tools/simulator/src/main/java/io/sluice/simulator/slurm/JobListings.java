package io.sluice.simulator.slurm;

import io.sluice.formats.grammar.Durations;
import io.sluice.simulator.cluster.Attempt;
import io.sluice.simulator.cluster.Cluster;
import io.sluice.simulator.cluster.Job;
import io.sluice.simulator.university.Habit;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** squeue and sacct, with the columns and delimiter that they are asked for, and times in seconds since 1970. */
final class JobListings {
    /** Slurm's MinJobAge. */
    private static final long REMEMBERED_SECONDS = 60;

    private JobListings() {}

    static String squeue(Cluster cluster, Words words) {
        if (!words.has("-O")) {
            throw words.unknown();
        }
        List<String[]> columns = Stream.of(words.after("-O").split(","))
                .map(column -> column.split(":", 2))
                .toList();
        // A job that was requeued is listed once, as its latest run.
        Map<Long, Attempt> jobs = new TreeMap<>();
        Stream.concat(cluster.runsSince(cluster.now() - REMEMBERED_SECONDS).stream(), cluster.waiting().stream())
                .forEach(run -> jobs.put(run.job.id(), run));
        StringBuilder out = new StringBuilder();
        for (Attempt run : jobs.values()) {
            columns.forEach(
                    column -> out.append(ofController(column[0], run, cluster)).append(column[1]));
            out.append('\n');
        }
        return out.toString();
    }

    static String sacct(Cluster cluster, Words words) {
        List<String> columns = List.of(words.after("-o").split(","));
        String delimiter = words.value("--delimiter");
        String state = words.after("-s");
        long to = moment(words.after("-E"));
        long now = cluster.now();
        StringBuilder out = new StringBuilder();
        Consumer<Function<String, Object>> line = cell -> {
            columns.forEach(column -> out.append(cell.apply(column)).append(delimiter));
            out.append('\n');
        };
        line.accept(column -> column);
        for (Attempt run : cluster.runsSince(moment(words.after("-S")))) {
            if (run.start() <= to
                    && (state.isEmpty() || state.equals(run.state(now).name()))) {
                line.accept(column -> ofAccounting(column, run, cluster));
                if (run.end() <= now) {
                    line.accept(column -> ofStep(column, run, cluster));
                }
            }
        }
        return out.toString();
    }

    private static Object ofController(String column, Attempt run, Cluster cluster) {
        Job job = run.job;
        boolean hasEnded = run.state(cluster.now()).hasEnded();
        return switch (column) {
            case "JobID" -> job.id();
            case "JobArrayID" -> job.label();
            case "UserName" -> job.user();
            case "Name" -> job.habit().name();
            case "Reason" -> run.reason();
            case "PriorityLong" -> cluster.priority(run);
            case "Nice" -> 0;
            case "SubmitTime" -> run.submit;
            case "EligibleTime", "AccrueTime" -> job.habit().arrival() == Habit.Arrival.STUCK ? "N/A" : run.submit;
            case "StartTime" -> run.waits() ? "N/A" : run.start();
            case "EndTime" -> run.waits() ? "N/A" : hasEnded ? run.end() : run.start() + job.limitSeconds();
            case "TimeUsed" -> Durations.text(run.elapsed(cluster.now()));
            case "TimeLimit" -> Durations.text(job.limitSeconds());
            case "tres-alloc" -> Notation.tres(job.habit());
            case "NumTasks" -> job.habit().nodes();
            case "OverSubscribe" -> "OK";
            case "Account", "Partition", "QOS", "State", "NodeList" -> ofAccounting(column, run, cluster);
            default -> "N/A";
        };
    }

    private static Object ofAccounting(String column, Attempt run, Cluster cluster) {
        Job job = run.job;
        boolean hasEnded = run.state(cluster.now()).hasEnded();
        return switch (column) {
            case "JobID" -> job.label();
            case "JobIDRaw" -> job.id();
            case "JobName" -> job.habit().name();
            case "Cluster" -> cluster.blueprint.name();
            case "Partition" -> job.habit().partition();
            case "QOS" -> job.habit().qos().label();
            case "Account" -> job.account();
            case "User" -> job.user();
            case "Submit", "Eligible" -> run.submit;
            case "Start" -> run.start();
            case "End" -> hasEnded ? run.end() : "Unknown";
            case "Elapsed" -> Durations.text(run.elapsed(cluster.now()));
            case "State" -> run.state(cluster.now());
            case "ReqTRES", "AllocTRES" -> Notation.tres(job.habit());
            case "Timelimit" -> Durations.text(job.limitSeconds());
            case "TotalCPU" ->
                Durations.text(
                        hasEnded
                                ? (long) (job.seconds()
                                        * job.habit().total().cpus()
                                        * job.use().cpu())
                                : 0);
            case "NodeList" -> Notation.nodes(run);
            default -> "";
        };
    }

    private static Object ofStep(String column, Attempt run, Cluster cluster) {
        return switch (column) {
            case "JobID", "JobIDRaw" -> ofAccounting(column, run, cluster) + ".0";
            case "Submit", "Eligible" -> run.start();
            case "TRESUsageInTot" ->
                "mem=" + (long) (run.job.habit().total().mib() * run.job.use().memory()) + "M";
            case "User", "Partition", "QOS", "Timelimit", "ReqTRES" -> "";
            default -> ofAccounting(column, run, cluster);
        };
    }

    private static long moment(String text) {
        return LocalDateTime.parse(text).toEpochSecond(ZoneOffset.UTC);
    }
}
