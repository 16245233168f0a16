package io.sluice.billing.invoice;

import io.sluice.billing.terms.Books;
import io.sluice.billing.terms.Json;
import io.sluice.contracts.Role;
import io.sluice.contracts.Terms;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Parameters;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** A month is drafted, reviewed and issued. What is issued is the very draft that was reviewed. */
@Path("/api/v1/periods")
@RolesAllowed({Role.ADMIN, Role.FINANCE})
public class PeriodsResource {
    private static final String DRAFT = "Only if the open draft has this number";

    public record PeriodsTotal(int closings) {}

    private final Books books;
    private final Drafter drafter;
    private final Tariffs tariffs;
    private final Scopes scopes;

    PeriodsResource(Books books, Drafter drafter, Tariffs tariffs, Scopes scopes) {
        this.books = books;
        this.drafter = drafter;
        this.tariffs = tariffs;
        this.scopes = scopes;
    }

    @GET
    @Operation(summary = "The closings of months, the latest first")
    public Report<Closing, PeriodsTotal> periods() {
        List<Closing> all = books.read(Closing::all);
        return new Report<>(all, new PeriodsTotal(all.size()));
    }

    @POST
    @Path("{month}/draft")
    @Operation(summary = "Draft the invoices for all that is not yet invoiced up to the end of a month")
    public Report<Invoice, Closing> draft(@PathParam("month") String month) {
        return step(session -> {
            drafter.draft(session, month(month));
            session.audit(
                    "period-drafted", month, summary(Closing.all(session.sql()).get(0)));
        });
    }

    @POST
    @Path("{month}/review")
    @Operation(summary = "Record that the draft has been checked")
    public Report<Invoice, Closing> review(
            @PathParam("month") String month,
            @Parameter(description = DRAFT) @QueryParam("draft") @Nullable String draft) {
        return step(session -> {
            Closing closing = open(session.sql(), month, draft);
            session.sql()
                    .execute(
                            "update billing.closing set state = 'REVIEWED', reviewed_by = ? where id = ?",
                            session.actor(),
                            closing.draft());
            session.audit("period-reviewed", month, summary(closing));
        });
    }

    @POST
    @Path("{month}/issue")
    @Operation(summary = "Number and date the reviewed invoices, which never change after that")
    public Report<Invoice, Closing> issue(
            @PathParam("month") String month,
            @Parameter(description = "Why an admin closes over gaps in the data") @QueryParam("reason") @Nullable
                    String reason,
            @Parameter(description = DRAFT) @QueryParam("draft") @Nullable String draft) {
        String why = Parameters.text("reason", reason);
        return step(session -> {
            Sql sql = session.sql();
            Closing closing = open(sql, month, draft);
            if (!closing.is(Closing.State.REVIEWED)) {
                throw Problem.conflict("the draft of " + month + " has not been reviewed");
            }
            if (!closing.gaps().isEmpty()) {
                String gaps = String.join("; ", closing.gaps());
                if (why.isEmpty() || !scopes.isAdmin()) {
                    throw new Problem(
                            why.isEmpty() ? 409 : 403,
                            gaps + ". Fill that in and draft again, or have an admin issue with a 'reason'");
                }
                session.audit("closed-over-gap", month, gaps + ": " + why);
            }
            LocalDate today = LocalDate.ofEpochDay(tariffs.today());
            InvoiceTable table = new InvoiceTable(sql);
            for (Invoice invoice : table.invoices(new Where().and("closing = ?", closing.draft()))) {
                session.audit(
                        "invoice-issued",
                        table.issue(invoice, today),
                        invoice.gross() + " " + invoice.currency() + " to "
                                + invoice.payer().id());
            }
            Books.fix(
                    sql,
                    sql.one(
                            "update billing.closing set state = 'ISSUED', issued_by = ?, issued_on = ?, reason = ? where id = ? returning fixed",
                            row -> Json.read(row.getString(1), Terms.Fixed.class),
                            session.actor(),
                            today,
                            why,
                            closing.draft()));
            session.audit("period-issued", month, summary(closing));
        });
    }

    private Report<Invoice, Closing> step(Consumer<Books.Session> work) {
        return books.hold(session -> {
            work.accept(session);
            Closing closing = Closing.all(session.sql()).get(0);
            List<String> notes = new ArrayList<>(closing.gaps());
            if (closing.unpricedRuns() > 0) {
                notes.add(
                        closing.unpricedRuns()
                                + " runs cannot be priced, and are on no invoice until they can; 'sluice charges unpriced' lists them");
            }

            return new Report<>(
                            new InvoiceTable(session.sql()).invoices(new Where().and("closing = ?", closing.draft())),
                            closing)
                    .noting(notes);
        });
    }

    private static Closing open(Sql sql, String month, @Nullable String draft) {
        String period = month(month).toString();
        Closing closing = Closing.all(sql).stream()
                .filter(one -> one.period().equals(period))
                .findFirst()
                .orElseThrow(() -> Problem.notFound(month + " has no draft"));
        if (closing.is(Closing.State.ISSUED)) {
            throw Problem.conflict(month + " is issued already");
        }
        if (draft != null && Parameters.number("draft", draft) != closing.draft()) {
            throw Problem.conflict(
                    "draft " + closing.draft() + " of " + closing.draftedBy() + " has replaced that one");
        }
        if (closing.is(Closing.State.OUT_OF_DATE)) {
            throw Problem.conflict("a rate card, party, account or credit has changed since " + month
                    + " was drafted; draft it again");
        }
        return closing;
    }

    static YearMonth month(String text) {
        if (!text.matches("(19[7-9]|2\\d\\d)\\d-(0[1-9]|1[0-2])")) {
            throw Problem.badRequest("a period is a month, such as 2026-12");
        }
        return YearMonth.parse(text);
    }

    private static String summary(Closing closing) {
        return closing.invoices() + " invoices, net " + closing.net() + ", gross " + closing.gross();
    }
}
