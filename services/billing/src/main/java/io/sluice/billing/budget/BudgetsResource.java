package io.sluice.billing.budget;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.security.Authenticated;
import io.sluice.billing.terms.Books;
import io.sluice.billing.terms.Json;
import io.sluice.contracts.Association;
import io.sluice.contracts.Change;
import io.sluice.contracts.Role;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Parameters;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Accounts;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Sql;
import io.sluice.site.Site;
import io.sluice.site.Values;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/budgets")
@RolesAllowed({Role.ADMIN, Role.FINANCE})
public class BudgetsResource {
    private static final int MAX_BUDGETS = 20_000;
    private static final List<Integer> USUAL_THRESHOLDS = List.of(80, 100);
    private static final Values.Kind<List<Integer>> THRESHOLDS = new Values.Kind<>(
            "percentages from 1 to 1000 with commas between, or none",
            text -> text.equalsIgnoreCase("none")
                    ? List.of()
                    : Stream.of(text.split(","))
                            .map(one -> Values.wholeNumber(1, 1000)
                                    .parser()
                                    .apply(one.replace("%", "").strip()))
                            .distinct()
                            .sorted()
                            .toList());

    public record BudgetsTotal(int budgets, long exhausted) {}

    /** What a member of an account is told of its budget, which decides whether their jobs start. It has no amount. */
    public record OwnBudget(
            long id,
            String account,
            @Nullable String cluster,
            String state,
            int usedPercent,
            @Nullable LocalDate runsOutOn,
            boolean enforced) {}

    /** In a change, one that is left out keeps its value. */
    public static class Settings {
        @QueryParam("units")
        @Nullable
        String units;

        @Parameter(description = "In the site's currency, before VAT")
        @QueryParam("money")
        @Nullable
        String money;

        @QueryParam("from")
        @Nullable
        String from;

        @Parameter(description = "The day after the last")
        @QueryParam("to")
        @Nullable
        String to;

        @Parameter(description = "The percentages at which it alerts. Default: 80,100")
        @QueryParam("alert-at")
        @Nullable
        String alertAt;

        @Parameter(description = "true or false: whether new jobs are held once it is exhausted. An admin turns it on")
        @QueryParam("enforce")
        @Nullable
        String enforce;
    }

    private final Books books;
    private final Standings standings;
    private final BudgetWatch watch;
    private final Tariffs tariffs;
    private final Clusters clusters;
    private final Site site;
    private final Scopes scopes;

    BudgetsResource(
            Books books,
            Standings standings,
            BudgetWatch watch,
            Tariffs tariffs,
            Clusters clusters,
            Site site,
            Scopes scopes) {
        this.books = books;
        this.standings = standings;
        this.watch = watch;
        this.tariffs = tariffs;
        this.clusters = clusters;
        this.site = site;
        this.scopes = scopes;
    }

    @GET
    @Authenticated
    @Operation(
            summary =
                    "The budgets of the accounts that the caller sees whole: used, committed, left, and when they run out")
    public Report<Standing, BudgetsTotal> budgets(
            @QueryParam("account") @Nullable String account,
            @Parameter(description = "Also those that have ended") @QueryParam("all") boolean all) {
        Scope scope = scopes.forCharges();
        return report(budget -> (account == null || budget.account().equalsIgnoreCase(account))
                && (all || budget.toDay() > tariffs.today())
                && scope.coversAllOf(budget.account(), budget.cluster(), clusters));
    }

    @GET
    @Path("own")
    @Authenticated
    @Operation(
            summary = "The budgets that the jobs of the caller's Slurm user count towards today, without their amounts")
    public Report<OwnBudget, BudgetsTotal> ownBudgets() {
        Accounts own = scopes.forOwnBudgets();
        int today = tariffs.today();
        Report<Standing, BudgetsTotal> report = report(budget -> clusters.names().stream()
                .anyMatch(cluster -> budget.includes(cluster, today) && own.contains(cluster, budget.account())));
        return new Report<>(
                report.rows().stream()
                        .map(one -> new OwnBudget(
                                one.id(),
                                one.account(),
                                one.cluster(),
                                one.state(),
                                one.usedPercent().intValue(),
                                one.runsOutOn(),
                                one.enforced()))
                        .toList(),
                report.total());
    }

    @POST
    @Operation(summary = "Add a budget for an account and all below it")
    public Report<Standing, BudgetsTotal> addBudget(
            @QueryParam("account") @Nullable String account,
            @Parameter(description = "Default: all together") @QueryParam("cluster") @Nullable String cluster,
            @BeanParam Settings settings) {
        if (settings.units == null && settings.money == null) {
            throw Problem.badRequest("a budget needs 'units' or 'money'");
        }
        Budget blank = new Budget(
                0,
                Parameters.required("account", account).toLowerCase(Locale.ROOT),
                Shown.text(Parameters.text("cluster", cluster)),
                Filter.date("from", Parameters.required("from", settings.from)),
                Filter.date("to", Parameters.required("to", settings.to)),
                BigDecimal.ZERO,
                false,
                USUAL_THRESHOLDS,
                false);
        return stored(books.hold(session -> {
            if (Budget.all(session.sql()).size() >= MAX_BUDGETS) {
                throw Problem.conflict("budgets are limited to " + MAX_BUDGETS + "; remove those that have ended");
            }
            return store(session, null, changed(blank, settings));
        }));
    }

    @POST
    @Path("{id}")
    @Operation(summary = "Change a budget")
    public Report<Standing, BudgetsTotal> setBudget(@PathParam("id") String id, @BeanParam Settings settings) {
        return stored(books.hold(session -> {
            Budget before = find(session.sql(), id);
            return store(session, before, changed(before, settings));
        }));
    }

    @DELETE
    @Path("{id}")
    @Operation(summary = "Remove a budget, and with it any hold that it causes")
    public void removeBudget(@PathParam("id") String id) {
        books.hold(session -> {
            Budget budget = find(session.sql(), id);
            session.sql().execute("delete from billing.budget where id = ?", budget.id());
            session.audit("budget-removed", budget.account(), Json.difference(null, budget));
            return true;
        });
        watch.budgetChanged();
    }

    private Budget changed(Budget old, Settings settings) {
        BigDecimal units = Parameters.of(Values.DECIMAL, "units", settings.units);
        BigDecimal money = Parameters.of(Values.DECIMAL, "money", settings.money);
        if (units != null && money != null) {
            throw Problem.badRequest("a budget is in 'units' or in 'money', not both");
        }
        Budget budget = new Budget(
                old.id(),
                old.account(),
                old.cluster(),
                settings.from == null ? old.from() : Filter.date("from", settings.from),
                settings.to == null ? old.to() : Filter.date("to", settings.to),
                money != null
                        ? Problem.ifWrong(() -> tariffs.prices().money(money))
                        : requireNonNullElse(units, old.amount()),
                money != null || (units == null && old.inMoney()),
                requireNonNullElse(Parameters.of(THRESHOLDS, "alert-at", settings.alertAt), old.thresholds()),
                requireNonNullElse(Parameters.of(Values.SWITCH, "enforce", settings.enforce), old.enforced()));
        Filter.end(budget.from(), budget.to());
        if (budget.enforced() && !old.enforced() && !scopes.isAdmin()) {
            throw Problem.forbidden("only an admin has a budget enforced");
        }
        if (budget.enforced()
                && (budget.account().equals(Association.ROOT)
                        || !Change.NAME.matcher(budget.account()).matches())) {
            throw Problem.badRequest("Slurm cannot hold the jobs of '" + budget.account()
                    + "'; enforce a budget on an account below root");
        }
        return budget;
    }

    private static long store(Books.Session session, @Nullable Budget before, Budget budget) {
        if (Budget.all(session.sql()).stream()
                .anyMatch(other -> other.id() != budget.id() && other.competesWith(budget))) {
            throw Problem.conflict(budget.account()
                    + " has a budget of this kind for these dates; change it with 'sluice budgets set'");
        }
        long id = budget.store(session.sql());
        session.audit(
                before == null ? "budget-added" : "budget-set",
                budget.account(),
                "budget " + id + ": " + Json.difference(before, budget).replaceFirst("^id: 0, ", ""));
        return id;
    }

    private Report<Standing, BudgetsTotal> stored(long id) {
        watch.budgetChanged();
        Report<Standing, BudgetsTotal> report = report(budget -> budget.id() == id);
        return report.noting(report.rows().stream().flatMap(this::notes).toList());
    }

    private Stream<String> notes(Standing budget) {
        List<String> having = clusters.having(budget.account()).stream()
                .filter(name -> budget.cluster() == null || name.equals(budget.cluster()))
                .toList();
        if (having.isEmpty()) {
            return Stream.of("no tree of " + requireNonNullElse(budget.cluster(), "any cluster")
                    + " is known to have an account " + budget.account() + "; check the spelling");
        }
        return having.stream()
                .filter(name -> budget.enforced()
                        && site.cluster(name)
                                .filter(cluster -> cluster.changes().allowed().contains(Change.Permission.BUDGETS))
                                .isEmpty())
                .map(name ->
                        "no job on " + name + " is held until its 'allow-changes' in the site's file lists budgets");
    }

    private static Budget find(Sql sql, String id) {
        long number = Parameters.number("id", id);
        return Budget.all(sql).stream()
                .filter(budget -> budget.id() == number)
                .findFirst()
                .orElseThrow(() -> Problem.notFound("there is no budget " + id));
    }

    private Report<Standing, BudgetsTotal> report(Predicate<Budget> isListed) {
        List<Standing> rows =
                standings.of(books.read(Budget::all).stream().filter(isListed).toList());
        return new Report<>(
                rows,
                new BudgetsTotal(
                        rows.size(),
                        rows.stream()
                                .filter(row -> row.state().equals(Standing.EXHAUSTED))
                                .count()));
    }
}
