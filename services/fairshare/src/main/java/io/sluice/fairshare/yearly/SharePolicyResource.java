package io.sluice.fairshare.yearly;

import io.quarkus.security.Authenticated;
import io.sluice.contracts.AccountBook;
import io.sluice.contracts.Association;
import io.sluice.contracts.Plan;
import io.sluice.contracts.Role;
import io.sluice.fairshare.Planner;
import io.sluice.fairshare.runs.Books;
import io.sluice.fairshare.runs.RunFollower;
import io.sluice.fairshare.tree.Tree;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.ledger.Line;
import io.sluice.site.Site;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Predicate;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/share-policy")
@Authenticated
public class SharePolicyResource {
    /**
     * One user's COMPLETED runs of a year, on all clusters. Each percentage is the mean of the runs' own, and null if no run was measured.
     *
     * @param timePercent elapsed over requested time, which alone decides the grade
     */
    public record GradeRow(
            String user,
            long jobs,
            double timePercent,
            Efficiency.Grade grade,
            int shares,
            @Nullable Double cpuPercent,
            @Nullable Double memoryPercent) {}

    public record GradesTotal(int users, LocalDate from, LocalDate to) {}

    private static final String TO = "The day after the last of the year that is graded: tomorrow unless given";

    private final Site site;
    private final Books books;
    private final RunFollower runs;
    private final Planner planner;

    private final Scopes scopes;

    SharePolicyResource(Site site, Books books, RunFollower runs, Planner planner, Scopes scopes) {
        this.site = site;
        this.books = books;
        this.runs = runs;
        this.planner = planner;

        this.scopes = scopes;
    }

    @GET
    @Path("grades")
    @Operation(summary = "Each user's efficiency grade. A user with no completed job is ungraded, and not listed")
    public Report<GradeRow, GradesTotal> grades(
            @QueryParam("user") @Nullable String user,
            @Parameter(description = TO) @QueryParam("to") @Nullable String to) {
        Scope scope = scopes.forRuns();
        LocalDate end = end(to);
        List<GradeRow> rows = efficiencies(
                        end,
                        line -> (user == null || user.equals(line.user()))
                                && scope.sees(line.cluster(), line.account(), line.user()))
                .entrySet()
                .stream()
                .map(one -> new GradeRow(
                        one.getKey(),
                        one.getValue().jobs(),
                        one.getValue().timePercent(),
                        one.getValue().grade(),
                        1 + one.getValue().grade().points(),
                        one.getValue().cpuPercent(),
                        one.getValue().memoryPercent()))
                .toList();
        return new Report<>(rows, new GradesTotal(rows.size(), end.minusYears(1), end))
                .noting(
                        rows.stream().allMatch(row -> scope.seesAllOf(row.user()))
                                ? List.of()
                                : List.of(
                                        "other users are graded here by the runs that this login sees; their shares follow from all their runs"));
    }

    @POST
    @Path("plans")
    @RolesAllowed(Role.ADMIN)
    @Operation(
            summary =
                    "Plan the shares that follow from the grades, and from the investments of the calendar year before 'to'")
    public Plan planShares(
            @QueryParam("cluster") @Nullable String cluster,
            @Parameter(description = TO) @QueryParam("to") @Nullable String to) {
        String name = books.name(cluster);
        LocalDate end = end(to);
        Map<String, Efficiency.Grade> grades = new HashMap<>();
        efficiencies(end, line -> true).forEach((user, efficiency) -> grades.put(user, efficiency.grade()));
        AccountBook accounts = planner.accounts(name);
        int year = (to == null ? end.minusDays(1) : end).getYear() - 1;
        return planner.publish(Problem.ifWrong(() -> {
            YearlyShares shares = new YearlyShares(site.sharePolicy(), new Tree(accounts.associations()), grades, year);
            return Plan.now(
                    name,
                    Plan.Source.SHARE_POLICY,
                    Association.ROOT,
                    scopes.login(),
                    shares.changes(accounts),
                    shares.notes());
        }));
    }

    private SortedMap<String, Efficiency> efficiencies(LocalDate end, Predicate<Line> isWanted) {
        return runs.efficiencies(
                end.minusYears(1).atStartOfDay(site.timezone()).toEpochSecond(),
                end.atStartOfDay(site.timezone()).toEpochSecond(),
                isWanted);
    }

    private LocalDate end(@Nullable String to) {
        return to == null ? LocalDate.now(site.timezone()).plusDays(1) : Filter.date("to", to);
    }
}
