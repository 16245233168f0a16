package io.sluice.billing.terms;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Role;
import io.sluice.contracts.Terms;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.db.Sql;
import io.sluice.site.Values;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** Changes count for invoices that are drafted from now on. */
@Path("/api/v1")
@RolesAllowed({Role.ADMIN, Role.FINANCE})
public class PartiesResource {
    private static final int USUAL_DUE_DAYS = 30;
    private static final Values.Kind<LocalDate> DATE =
            new Values.Kind<>("a date such as 2026-01-01", text -> Filter.date("invoice-from", text));

    public record PartiesTotal(int parties) {}

    private final Books books;

    PartiesResource(Books books) {
        this.books = books;
    }

    @GET
    @Path("issuer")
    @Operation(summary = "Who invoices, and from when")
    public Report<Issuer, PartiesTotal> issuer() {
        return report(books.read(Issuer::read).stream().toList());
    }

    @POST
    @Path("issuer")
    @Operation(summary = "Set who invoices. A parameter that is left out keeps its value")
    public Report<Issuer, PartiesTotal> setIssuer(
            @BeanParam Party party,
            @QueryParam("payment") @Nullable String payment,
            @Parameter(description = "The first day that is invoiced") @QueryParam("invoice-from") @Nullable
                    String from,
            @QueryParam("number-prefix") @Nullable String prefix) {
        if (prefix != null && !prefix.matches("[A-Za-z0-9._-]{0,20}")) {
            throw Problem.badRequest("'number-prefix' has up to 20 letters, digits and the signs . _ -");
        }
        books.change(session -> {
            Sql sql = session.sql();
            Optional<Issuer> stored = Issuer.read(sql);
            Issuer old = stored.orElse(new Issuer("", "", "", null, null, null, USUAL_DUE_DAYS));
            Issuer issuer = new Issuer(
                    Party.required("name", party.name, old.name()),
                    Party.required("address", party.address, old.address()),
                    Party.required("vat-number", party.vatNumber, old.vatNumber()),
                    Party.optional(Values.TEXT, "payment", payment, old.payment()),
                    Party.optional(DATE, "invoice-from", from, old.invoiceFrom()),
                    Party.optional(Values.TEXT, "number-prefix", prefix, old.numberPrefix()),
                    requireNonNullElse(party.dueDays(old.dueDays()), USUAL_DUE_DAYS));
            if (!Objects.equals(issuer.invoiceFrom(), old.invoiceFrom())
                    && sql.one(
                            "select exists (select from billing.closing where state = 'ISSUED')",
                            row -> row.getBoolean(1))) {
                throw Problem.conflict("'invoice-from' cannot change once a month is closed");
            }
            sql.execute("delete from billing.issuer");
            sql.execute("insert into billing.issuer values (?::jsonb)", Json.write(issuer));
            session.audit("issuer-set", issuer.name(), Json.difference(stored.orElse(null), issuer));
        });
        return issuer();
    }

    @GET
    @Path("payers")
    @Operation(summary = "Who can be invoiced")
    public Report<Payer, PartiesTotal> payers() {
        return report(List.copyOf(books.read(Payer::all).values()));
    }

    @POST
    @Path("payers/{id}")
    @Operation(summary = "Add or change a payer. A parameter that is left out keeps its value")
    public Report<Payer, PartiesTotal> setPayer(
            @PathParam("id") String given,
            @BeanParam Party party,
            @QueryParam("vat-percent") @Nullable String vatPercent,
            @QueryParam("vat-note") @Nullable String vatNote) {
        String id = given.toLowerCase(Locale.ROOT);
        if (!id.matches("[a-z0-9][a-z0-9._-]{0,63}") || id.equals(Terms.OfAccount.NO_PAYER)) {
            throw Problem.badRequest(
                    "a payer's id has up to 64 letters, digits and the signs . _ -, and is not 'none'");
        }
        books.change(session -> {
            Payer stored = Payer.all(session.sql()).get(id);
            Payer old = requireNonNullElse(stored, new Payer(id, "", "", null, null, null, null));
            Payer payer = new Payer(
                    id,
                    Party.required("name", party.name, old.name()),
                    Party.required("address", party.address, old.address()),
                    Party.optional(Values.TEXT, "vat-number", party.vatNumber, old.vatNumber()),
                    Party.optional(Values.PERCENT, "vat-percent", vatPercent, old.vatPercent()),
                    Party.optional(Values.TEXT, "vat-note", vatNote, old.vatNote()),
                    party.dueDays(old.dueDays()));
            session.sql()
                    .execute(
                            "insert into billing.payer values (?, ?::jsonb) on conflict (id) do update set body = excluded.body",
                            id,
                            Json.write(payer));
            session.audit("payer-set", id, Json.difference(stored, payer));
        });
        return report(List.of(requireNonNull(books.read(Payer::all).get(id))));
    }

    private static <T> Report<T, PartiesTotal> report(List<T> rows) {
        return new Report<>(rows, new PartiesTotal(rows.size()));
    }
}
