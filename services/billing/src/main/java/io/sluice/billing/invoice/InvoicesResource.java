package io.sluice.billing.invoice;

import io.sluice.billing.terms.Books;
import io.sluice.contracts.Role;
import io.sluice.kit.api.Parameters;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.pricing.Rate;
import io.sluice.pricing.Units;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/invoices")
@RolesAllowed({Role.ADMIN, Role.FINANCE})
public class InvoicesResource {
    public record InvoicesTotal(BigDecimal net, BigDecimal gross) {}

    /**
     * What a line charges for one run at one rate, as it was when the invoice was drafted.
     *
     * @param seconds negative for what an adjustment takes back
     */
    public record BilledRun(
            long invoice,
            @Nullable String number,
            int line,
            String month,
            @Nullable String account,
            @Nullable String cluster,
            String job,
            Instant submit,
            @Nullable String user,
            long seconds,
            BigDecimal hourlyRate,
            Rate.Basis rateBasis,
            BigDecimal serviceUnits,
            @Nullable BigDecimal price,
            String arithmetic) {}

    public record BilledTotal(long seconds, BigDecimal serviceUnits) {}

    private final Books books;
    private final Tariffs tariffs;

    InvoicesResource(Books books, Tariffs tariffs) {
        this.books = books;
        this.tariffs = tariffs;
    }

    @GET
    @Operation(summary = "Invoices and credit notes, with those of an open draft")
    public Report<Invoice, InvoicesTotal> invoices(
            @Parameter(description = "The month that was closed, such as 2026-12") @QueryParam("period") @Nullable
                    String period,
            @QueryParam("payer") @Nullable String payer) {
        List<Invoice> rows = books.read(sql -> new InvoiceTable(sql)
                .invoices(new Where()
                        .andIf(
                                InvoiceTable.PERIOD + " = ?",
                                period == null
                                        ? null
                                        : PeriodsResource.month(period).toString())
                        .andIf("payer ->> 'id' = lower(?)", payer)));
        return new Report<>(
                rows,
                new InvoicesTotal(
                        rows.stream().map(Invoice::net).reduce(BigDecimal.ZERO, BigDecimal::add),
                        rows.stream().map(Invoice::gross).reduce(BigDecimal.ZERO, BigDecimal::add)));
    }

    @GET
    @Path("{id}")
    @Operation(summary = "An invoice with its lines, by its number or id")
    public Report<InvoiceLine, Invoice> invoice(@PathParam("id") String id) {
        return books.read(sql -> {
            Invoice invoice = find(sql, id);
            return new Report<>(
                    new InvoiceTable(sql)
                            .lines(new Where().and("invoice.id = ?", invoice.id()), false).stream()
                                    .map(InvoiceTable.Placed::line)
                                    .toList(),
                    invoice);
        });
    }

    @POST
    @Path("{id}/cancellation")
    @Operation(
            summary =
                    "Issue a credit note for all of an invoice, such as one with a wrong address or VAT rate. The next draft has its lines anew")
    public Report<InvoiceLine, Invoice> cancel(
            @PathParam("id") String id, @QueryParam("reason") @Nullable String reason) {
        String why = Parameters.required("reason", reason);
        return invoice(books.hold(session -> {
            Invoice invoice = find(session.sql(), id);
            if (invoice.number() == null || invoice.cancels() != null || invoice.cancelledBy() != null) {
                throw Problem.conflict(id + " is a draft, a cancellation, or cancelled already");
            }
            String number = new InvoiceTable(session.sql())
                    .cancel(invoice, why, session.actor(), LocalDate.ofEpochDay(tariffs.today()));
            session.audit("invoice-cancelled", invoice.number(), "by " + number + ": " + why);
            return number;
        }));
    }

    @GET
    @Path("{id}/lines/{line}")
    @Operation(summary = "The runs behind a line")
    public Report<BilledRun, BilledTotal> runsOfLine(@PathParam("id") String id, @PathParam("line") String line) {
        List<InvoiceTable.Placed> lines = books.read(sql -> new InvoiceTable(sql)
                .lines(
                        new Where()
                                .and(
                                        "invoice.id = ? and line.line = ?",
                                        find(sql, id).id(),
                                        Parameters.number("line", line)),
                        true));
        if (lines.isEmpty()) {
            throw Problem.notFound("invoice " + id + " has no line " + line);
        }
        return runs(lines, part -> true);
    }

    @GET
    @Path("lines")
    @Operation(summary = "The lines that a job's runs are on")
    public Report<BilledRun, BilledTotal> linesOfJob(
            @Parameter(description = "Such as 123 or 123_4") @QueryParam("job") @Nullable String job,
            @QueryParam("cluster") @Nullable String cluster) {
        String id = Parameters.required("job", job);
        return runs(
                books.read(sql -> new InvoiceTable(sql)
                        .lines(new Where().and("? = any(jobs)", id).andIf("cluster = ?", cluster), true)),
                part -> part.job().equals(id));
    }

    private static Invoice find(Sql sql, String id) {
        Where where = id.matches("\\d{1,18}")
                ? new Where().and("invoice.id = ?", Long.parseLong(id))
                : new Where().and("number = ?", Parameters.text("id", id));
        return new InvoiceTable(sql)
                .invoices(where).stream().findFirst().orElseThrow(() -> Problem.notFound("there is no invoice " + id));
    }

    private static Report<BilledRun, BilledTotal> runs(
            List<InvoiceTable.Placed> lines, Predicate<RunParts.Part> isAsked) {
        List<BilledRun> rows = new ArrayList<>();
        Units units = Units.ZERO;
        for (InvoiceTable.Placed placed : lines) {
            InvoiceLine line = placed.line();
            for (RunParts.Part part :
                    placed.entry().parts().all().stream().filter(isAsked).toList()) {
                Rate rate = part.rate();
                units = units.plus(rate.over(part.seconds()));
                rows.add(new BilledRun(
                        placed.invoice(),
                        placed.number(),
                        line.line(),
                        line.month(),
                        line.account(),
                        line.cluster(),
                        part.job(),
                        Instant.ofEpochSecond(part.submit()),
                        Shown.text(part.user()),
                        part.seconds(),
                        rate.shown(),
                        rate.basis(),
                        rate.over(part.seconds()).rounded(),
                        line.price(),
                        rate.arithmetic(part.seconds())));
            }
        }
        return new Report<>(
                rows,
                new BilledTotal(rows.stream().mapToLong(BilledRun::seconds).sum(), units.rounded()));
    }
}
