package io.sluice.billing.invoice;

import static java.util.Objects.requireNonNull;

import io.sluice.billing.charges.RefundedRuns;
import io.sluice.billing.terms.Books;
import io.sluice.billing.terms.Json;
import io.sluice.contracts.Role;
import io.sluice.contracts.Run;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Moments;
import io.sluice.kit.api.Parameters;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Presence;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Sql;
import io.sluice.kit.projection.RunExportClient;
import io.sluice.pricing.Prices;
import io.sluice.site.Values;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** Each is a line of the account's next invoice or credit note, and of its statements. */
@Path("/api/v1")
@RolesAllowed({Role.ADMIN, Role.FINANCE})
public class CreditsResource {

    public record CreditRow(
            long id,
            LocalDate date,
            String account,
            @Nullable String cluster,
            @Nullable String job,
            int runs,
            BigDecimal serviceUnits,
            @Nullable BigDecimal amount,
            String reason,
            String author) {
        static CreditRow of(Credit credit, Prices prices) {
            Credit.Worth worth = credit.worth(prices, Credit.Within.ALL);
            return new CreditRow(
                    credit.id(),
                    LocalDate.ofEpochDay(credit.day()),
                    credit.account(),
                    Shown.text(credit.cluster()),
                    Shown.text(credit.job()),
                    credit.runs().size(),
                    worth.units().rounded(),
                    worth.money(),
                    credit.reason(),
                    credit.author());
        }
    }

    public record CreditsTotal(BigDecimal amount) {}

    private final Books books;
    private final Tariffs tariffs;
    private final Clusters clusters;
    private final RunExportClient export;

    CreditsResource(Books books, Tariffs tariffs, Clusters clusters, RunExportClient export) {
        this.clusters = clusters;
        this.books = books;
        this.tariffs = tariffs;
        this.export = export;
    }

    @GET
    @Path("credits")
    @Operation(summary = "All credits and refunds")
    public Report<CreditRow, CreditsTotal> credits() {
        return report(books.read(Credit::all));
    }

    @POST
    @Path("credits")
    @Operation(summary = "Credit an account with an amount, before VAT")
    public Report<CreditRow, CreditsTotal> addCredit(
            @QueryParam("account") @Nullable String account,
            @QueryParam("amount") @Nullable String amount,
            @QueryParam("reason") @Nullable String reason,
            @Parameter(description = "The day whose payer gets it. Default: today") @QueryParam("date") @Nullable
                    String date,
            @Parameter(description = "Needed where the account has another payer on each")
                    @QueryParam("cluster")
                    @Nullable
                    String cluster) {
        String name = Parameters.required("account", account).toLowerCase(Locale.ROOT);
        Prices prices = tariffs.prices();
        BigDecimal money = Problem.ifWrong(() -> prices.money(
                requireNonNull(Parameters.of(Values.DECIMAL, "amount", Parameters.required("amount", amount)))));
        String why = Parameters.required("reason", reason);
        int day =
                date == null ? tariffs.today() : (int) Filter.date("date", date).toEpochDay();
        if (money.signum() == 0 || day > tariffs.today()) {
            throw Problem.badRequest("a credit needs an amount above zero, and a date that has come");
        }
        List<String> where =
                cluster == null ? tariffs.clustersOf(name) : List.of(Parameters.required("cluster", cluster));
        if (where.stream()
                        .map(one -> prices.lineage().billTo(one, name, day))
                        .distinct()
                        .count()
                > 1) {
            throw Problem.badRequest(
                    name + " has different payers on " + String.join(" and ", where) + "; say which 'cluster'");
        }
        String on = where.stream().findFirst().orElse("");
        return add("credit-added", session -> new Credit(0, day, on, name, "", money, List.of(), why, session.actor()))
                .noting(
                        prices.item(on, name, "", day).billTo() == null
                                ? List.of(name + " is not invoiced on that day, so this is on its statements alone")
                                : List.of());
    }

    @POST
    @Path("refunds")
    @Operation(summary = "Give back what the runs of a job are charged")
    public Report<CreditRow, CreditsTotal> refund(
            @QueryParam("cluster") @Nullable String cluster,
            @Parameter(description = "Such as 123, which is also all of an array, or 123_4")
                    @QueryParam("job")
                    @Nullable
                    String job,
            @Parameter(description = "Only the runs that were submitted at this time") @QueryParam("submit") @Nullable
                    String submit,
            @QueryParam("reason") @Nullable String reason) {
        String why = Parameters.required("reason", reason);
        String on = Parameters.required("cluster", cluster);
        String id = Parameters.required("job", job);
        return add("job-refunded", session -> {
            RefundedRuns.holdChanges(session.sql());
            Set<Run.Key> given = RefundedRuns.byCredit(session.sql()).values().stream()
                    .flatMap(List::stream)
                    .map(Run::key)
                    .collect(Collectors.toSet());
            List<Run> runs = runs(on, id, submit).stream()
                    .filter(run -> !given.contains(run.key()))
                    .toList();
            if (runs.isEmpty()) {
                throw Problem.conflict("job " + id + " is refunded already");
            }
            return new Credit(0, tariffs.today(), on, runs.get(0).account(), id, null, runs, why, session.actor());
        });
    }

    @DELETE
    @Path("credits/{id}")
    @Operation(summary = "Withdraw a credit or refund. If it was invoiced, the next invoice takes it back")
    public void withdrawCredit(@PathParam("id") String id) {
        long number = Parameters.number("id", id);
        books.change(session -> {
            audit(session, "credit-withdrawn", find(session.sql(), number));
            session.sql().execute("delete from billing.credit where id = ?", number);
        });
    }

    private Report<CreditRow, CreditsTotal> add(String action, Function<Books.Session, Credit> make) {
        List<Credit> added = new ArrayList<>();
        books.change(session -> {
            added.add(find(session.sql(), make.apply(session).insert(session.sql())));
            audit(session, action, added.get(0));
        });
        return report(added);
    }

    private void audit(Books.Session session, String action, Credit credit) {
        session.audit(action, credit.account(), Json.difference(null, CreditRow.of(credit, tariffs.prices())));
    }

    private static Credit find(Sql sql, long id) {
        return Credit.all(sql).stream()
                .filter(one -> one.id() == id)
                .findFirst()
                .orElseThrow(() -> Problem.notFound("there is no credit " + id));
    }

    private List<Run> runs(String cluster, String job, @Nullable String submit) {
        Presence presence = clusters.presence();
        List<Run> runs = export.ofJob(cluster, job).stream()
                .filter(run -> submit == null
                        || run.submit()
                                == Moments.parse(
                                        "submit", submit, tariffs.days().zone()))
                .toList();
        if (runs.isEmpty()) {
            throw Problem.notFound(cluster + " has no such run of a job " + job);
        }
        if (runs.stream().anyMatch(run -> run.end() == null && !run.overdue() && !presence.hasVanished(run))) {
            throw Problem.conflict("job " + job + " has not ended");
        }
        if (runs.stream()
                        .map(run -> List.of(run.user(), run.account()))
                        .distinct()
                        .count()
                > 1) {
            throw Problem.conflict("several jobs have had the id " + job + "; give the 'submit' time of one");
        }
        return runs;
    }

    private Report<CreditRow, CreditsTotal> report(List<Credit> credits) {
        Prices prices = tariffs.prices();
        List<CreditRow> rows =
                credits.stream().map(credit -> CreditRow.of(credit, prices)).toList();
        return new Report<>(
                rows,
                new CreditsTotal(rows.stream()
                        .map(CreditRow::amount)
                        .filter(Objects::nonNull)
                        .reduce(BigDecimal.ZERO, BigDecimal::add)));
    }
}
