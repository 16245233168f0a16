package io.sluice.collector.plans;

import io.sluice.contracts.Change;
import io.sluice.contracts.Labels;
import io.sluice.contracts.Plan;
import io.sluice.contracts.Role;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Where;
import io.sluice.slurm.Sacctmgr;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/plans")
@RolesAllowed(Role.ADMIN)
public class PlansResource {
    private static final int LISTED = 50;

    /**
     * A plan without its changes.
     *
     * @param author null if a schedule made it
     * @param state pending, approved, applied, removals-pending, failed, out-of-date or replaced
     * @param made how many of the changes are in Slurm, as far as applying has found
     * @param cause why it failed or is out of date
     */
    public record PlanSummary(
            String id,
            String cluster,
            String source,
            String under,
            @Nullable String author,
            Instant at,
            String state,
            int changes,
            long removals,
            int made,
            @Nullable String approver,
            @Nullable String cause) {
        static PlanSummary of(StoredPlan stored) {
            Plan plan = stored.plan();
            return new PlanSummary(
                    plan.id(),
                    plan.cluster(),
                    Labels.of(plan.source()),
                    plan.under(),
                    Shown.text(plan.author()),
                    Instant.ofEpochSecond(plan.at()),
                    stored.label(),
                    plan.changes().size(),
                    plan.changes().stream().filter(Change::removes).count(),
                    stored.made(),
                    Shown.text(stored.approver()),
                    Shown.text(stored.cause()));
        }
    }

    public record PlansTotal(long open, long failed) {}

    /**
     * A plan in full.
     *
     * @param diff a line for each change, which begins with +, ~ or -
     */
    public record PlanReport(
            List<Change> rows, PlanSummary total, List<String> diff, List<String> commands, List<String> notes) {}

    private final Database database;
    private final Plans plans;
    private final Scopes scopes;

    PlansResource(Kit kit, Plans plans, Scopes scopes) {
        this.database = kit.service("collector").database();
        this.plans = plans;
        this.scopes = scopes;
    }

    @GET
    @Operation(summary = "The latest 50 plans")
    public Report<PlanSummary, PlansTotal> plans(@QueryParam("cluster") @Nullable String cluster) {
        List<StoredPlan> latest =
                database.snapshot(sql -> PlanTable.list(sql, new Where().andIf("cluster = ?", cluster), LISTED));
        return new Report<>(
                latest.stream().map(PlanSummary::of).toList(),
                new PlansTotal(
                        latest.stream().filter(StoredPlan::isOpen).count(),
                        latest.stream()
                                .filter(one -> one.isOpen() && one.state() == StoredPlan.State.FAILED)
                                .count()));
    }

    @GET
    @Path("{id}")
    @Operation(
            summary =
                    "A plan's changes, as a diff and as sacctmgr commands. A new one is here a moment after it was made")
    public PlanReport plan(@PathParam("id") String id) {
        StoredPlan stored = database.snapshot(sql -> Plans.find(sql, id));
        Plan plan = stored.plan();
        return new PlanReport(
                plan.changes(),
                PlanSummary.of(stored),
                plan.changes().stream().map(PlansResource::diff).toList(),
                Sacctmgr.steps(plan.cluster(), plan.changes()).stream()
                        .map(Sacctmgr.Step::line)
                        .toList(),
                plan.notes());
    }

    @POST
    @Path("{id}/approval")
    @Operation(
            summary =
                    "Approve a plan, which the collector then applies. It is done when its state is no longer 'approved'")
    public PlanReport approve(
            @PathParam("id") String id,
            @Parameter(description = "Whether its removals are approved too") @QueryParam("removals")
                    boolean removals) {
        plans.approve(id, scopes.login(), removals);
        return plan(id);
    }

    private static String limit(String jobs) {
        return jobs.isEmpty() ? "none" : jobs;
    }

    private static String diff(Change change) {
        String value = (change.from() == null ? "" : change.from() + " -> ") + change.to();
        return switch (change.kind()) {
            case CANCEL_JOB -> "- " + change.subject() + " is cancelled";
            case HOLD_JOBS ->
                "~ " + change.subject() + ": new jobs are held, by GrpJobs "
                        + (change.from() == null ? "" : limit(change.from()) + " -> ") + Change.HELD;
            case RELEASE_JOBS ->
                "~ " + change.subject() + ": jobs are released, by GrpJobs " + Change.HELD + " -> "
                        + limit(change.to());
            case ADD_ACCOUNT -> "+ " + change.subject() + " under " + change.to();
            case ADD_USER -> "+ " + change.subject();
            case MOVE_ACCOUNT -> "~ " + change.subject() + ": parent " + value;
            case SET_SHARES -> "~ " + change.subject() + ": shares " + value;
            case SET_QOS ->
                "~ " + change.subject() + ": QOS " + value
                        + (change.newDefault().isEmpty() ? "" : ", by default " + change.newDefault());
            case INHERIT_DEFAULT_QOS ->
                "~ " + change.subject() + ": default QOS inherited, as the list will lack its own";
            case SET_DEFAULT_ACCOUNT -> "~ " + change.subject() + ": default account " + value;
            case REMOVE_USER, REMOVE_ACCOUNT ->
                "- " + change.subject()
                        + (change.newDefault().isEmpty()
                                ? ""
                                : ", whose default account becomes " + change.newDefault());
        };
    }
}
