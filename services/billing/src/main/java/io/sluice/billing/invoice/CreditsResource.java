package io.sluice.billing.invoice;

import static java.util.Objects.requireNonNull;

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
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.projection.RunExportClient;
import io.sluice.pricing.Prices;
import io.sluice.pricing.Units;
import io.sluice.site.Site;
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
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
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
            BigDecimal serviceUnits,
            @Nullable BigDecimal amount,
            String reason,
            String author) {
        static CreditRow of(Credit credit) {
            return new CreditRow(
                    credit.id(),
                    LocalDate.ofEpochDay(credit.day()),
                    credit.account(),
                    Shown.text(credit.cluster()),
                    Shown.text(credit.job()),
                    credit.units().rounded(),
                    credit.amount(),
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
        this.books = books;
        this.tariffs = tariffs;
        this.clusters = clusters;
        this.export = export;
    }

    @GET
    @Path("credits")
    @Operation(summary = "All credits and refunds")
    public Report<CreditRow, CreditsTotal> credits() {
        return report(credit -> true);
    }

    @POST
    @Path("credits")
    @Operation(summary = "Credit an account with an amount, before VAT")
    public Report<CreditRow, CreditsTotal> addCredit(
            @QueryParam("account") @Nullable String account,
            @QueryParam("amount") @Nullable String amount,
            @QueryParam("reason") @Nullable String reason,
            @Parameter(description = "The day whose payer gets it. Default: today") @QueryParam("date") @Nullable
                    String date) {
        String name = Parameters.required("account", account).toLowerCase(Locale.ROOT);
        BigDecimal money = Problem.ifWrong(() -> tariffs.prices()
                .money(requireNonNull(Parameters.of(Values.DECIMAL, "amount", Parameters.required("amount", amount)))));
        String why = Parameters.required("reason", reason);
        int day =
                date == null ? tariffs.today() : (int) Filter.date("date", date).toEpochDay();
        if (money.signum() == 0 || day > tariffs.today()) {
            throw Problem.badRequest("a credit needs an amount above zero, and a date that has come");
        }
        String cluster = clusters.having(name).stream().findFirst().orElse("");
        Set<Long> ids = new HashSet<>();
        books.change(session -> {
            ids.add(new Credit(0, day, cluster, name, "", "", 0, Units.ZERO, null, money, why, session.actor())
                    .insert(session.sql()));
            session.audit("credit-added", name, money + " on " + LocalDate.ofEpochDay(day) + ": " + why);
        });
        return report(credit -> ids.contains(credit.id()))
                .noting(
                        tariffs.prices().item(cluster, name, "", day).billTo() == null
                                ? List.of(name + " is not invoiced on that day, so this is on its statements alone")
                                : List.of());
    }

    @POST
    @Path("refunds")
    @Operation(summary = "Give back what the runs of a job were charged")
    public Report<CreditRow, CreditsTotal> refund(
            @QueryParam("cluster") @Nullable String cluster,
            @Parameter(description = "Such as 123 or 123_4") @QueryParam("job") @Nullable String job,
            @Parameter(description = "Only the run that was submitted at this time") @QueryParam("submit") @Nullable
                    String submit,
            @QueryParam("reason") @Nullable String reason) {
        String why = Parameters.required("reason", reason);
        List<Run> runs = runs(Parameters.required("cluster", cluster), Parameters.required("job", job), submit);
        Set<Long> ids = new HashSet<>();
        books.change(session -> {
            Prices prices = tariffs.prices();
            List<Credit> given = Credit.all(session.sql());
            for (Run run : runs) {
                if (given.stream()
                        .anyMatch(one -> one.cluster().equals(run.cluster())
                                && one.job().equals(run.job())
                                && one.submit() == run.submit())) {
                    continue;
                }
                for (Prices.Piece piece : prices.pieces(run)) {
                    Units units = piece.units();
                    Site.Price price = piece.item().price();
                    if (units != null && !units.isZero()) {
                        ids.add(new Credit(
                                        0,
                                        piece.firstDay(),
                                        run.cluster(),
                                        run.account(),
                                        run.partition(),
                                        run.job(),
                                        run.submit(),
                                        units,
                                        price == null ? null : price.perUnit(),
                                        units.cost(price),
                                        why,
                                        session.actor())
                                .insert(session.sql()));
                        session.audit(
                                "job-refunded",
                                run.account(),
                                "job " + run.job() + " of " + run.cluster() + ", " + piece.arithmetic() + ": " + why);
                    }
                }
            }
            if (ids.isEmpty()) {
                throw Problem.conflict("job " + job + " was charged nothing, or is refunded already");
            }
        });
        return report(credit -> ids.contains(credit.id()));
    }

    @DELETE
    @Path("credits/{id}")
    @Operation(summary = "Withdraw a credit or refund. If it was invoiced, the next invoice takes it back")
    public void withdrawCredit(@PathParam("id") String id) {
        long number = Parameters.number("id", id);
        books.change(session -> {
            Credit credit = Credit.all(session.sql()).stream()
                    .filter(one -> one.id() == number)
                    .findFirst()
                    .orElseThrow(() -> Problem.notFound("there is no credit " + id));
            session.sql().execute("delete from billing.credit where id = ?", number);
            session.audit("credit-withdrawn", credit.account(), Json.write(CreditRow.of(credit)));
        });
    }

    private List<Run> runs(String cluster, String job, @Nullable String submit) {
        List<Run> runs = export.ofJob(cluster, job).stream()
                .filter(run -> submit == null
                        || run.submit()
                                == Moments.parse(
                                        "submit", submit, tariffs.days().zone()))
                .toList();
        if (runs.isEmpty()) {
            throw Problem.notFound(cluster + " has no such run of a job " + job + "; name a task of an array as 123_4");
        }
        if (runs.stream().anyMatch(run -> run.end() == null)) {
            throw Problem.conflict("job " + job + " has not ended");
        }
        if (runs.stream().map(run -> List.of(run.user(), run.name())).distinct().count() > 1) {
            throw Problem.conflict("several jobs have had the id " + job + "; give the 'submit' time of one");
        }
        return runs;
    }

    private Report<CreditRow, CreditsTotal> report(Predicate<Credit> isListed) {
        List<CreditRow> rows = books.read(Credit::all).stream()
                .filter(isListed)
                .map(CreditRow::of)
                .toList();
        return new Report<>(
                rows,
                new CreditsTotal(rows.stream()
                        .map(CreditRow::amount)
                        .filter(Objects::nonNull)
                        .reduce(BigDecimal.ZERO, BigDecimal::add)));
    }
}
