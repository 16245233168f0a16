package io.sluice.fragmentation.advice;

import io.sluice.contracts.Days;
import io.sluice.contracts.Role;
import io.sluice.fragmentation.replay.Fleet;
import io.sluice.fragmentation.replay.Job;
import io.sluice.fragmentation.runs.RunFollower;
import io.sluice.fragmentation.stranding.SmallJob;
import io.sluice.fragmentation.submit.Requirements;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Problem;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.projection.RunExportClient;
import io.sluice.site.Site;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/advice")
@RolesAllowed(Role.ADMIN)
public class AdviceResource {
    private static final int USUAL_DAYS = 90;

    /** The latest so many are replayed, which bounds time and memory. */
    private static final int MAX_JOBS = 200_000;

    private final Site site;
    private final Clusters clusters;
    private final RunFollower runs;
    private final RunExportClient export;

    AdviceResource(Site site, Clusters clusters, RunFollower runs, RunExportClient export) {
        this.site = site;
        this.clusters = clusters;
        this.runs = runs;
        this.export = export;
    }

    /** One at a time, as each takes every core. */
    @GET
    @Operation(
            summary =
                    "Replays the cluster's jobs under each remedy, and gives the files for the one that wins. The period defaults to the last 90 days with GPU jobs")
    public synchronized AdviceReport advice(
            @BeanParam Target target,
            @QueryParam("from") @Nullable String from,
            @QueryParam("to") @Nullable String to) {
        String cluster = target.cluster(clusters);
        Fleet fleet = Target.fleet(clusters, cluster);
        Requirements requirements = target.requirements(fleet);
        Days days = runs.settings();
        int end = to == null ? runs.lastDay(cluster) + 1 : day("to", to);
        long first = days.startOf(from == null ? end - USUAL_DAYS : day("from", from));
        long last = days.startOf(end);

        Deque<Job> jobs = new ArrayDeque<>();
        LongAdder leftOut = new LongAdder();
        export.read(cluster, first, Long.MAX_VALUE, run -> {
            if (run.start() != null
                    && run.start() < last
                    && run.wallSeconds() > 0
                    && fleet.gpuPartitions().contains(run.partition())) {
                Job.of(run, fleet).ifPresentOrElse(jobs::add, leftOut::increment);
                if (jobs.size() > MAX_JOBS) {
                    jobs.removeFirst();
                }
            }
        });
        List<Job> latest = List.copyOf(jobs);
        Study study = Study.of(fleet.countingOnNodesOf(latest), latest, first, SmallJob.fallback(site.fragmentation()))
                .orElseThrow(() -> new Problem(
                        422,
                        "advice needs " + Study.FEWEST_GPU_JOBS
                                + " GPU jobs of the period that ran on today's nodes, and " + cluster + " has fewer"));
        return AdviceReport.of(cluster, fleet, study, leftOut.sum(), requirements);
    }

    private static int day(String parameter, String text) {
        return (int) Filter.date(parameter, text).toEpochDay();
    }
}
