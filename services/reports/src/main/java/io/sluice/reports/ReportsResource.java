package io.sluice.reports;

import io.sluice.contracts.Role;
import io.sluice.kit.api.Problem;
import io.sluice.reports.compose.Documents;
import io.sluice.reports.compose.Kind;
import io.sluice.reports.compose.Period;
import io.sluice.reports.document.Document;
import io.sluice.reports.render.Format;
import io.sluice.site.Site;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/reports")
@RolesAllowed({Role.ADMIN, Role.FINANCE, Role.PI, Role.USER})
public class ReportsResource {
    /** Each holds a thread while it asks the API, which in one JVM needs threads of the same pool. */
    private static final int AT_ONCE = 16;

    /** A report's subject and period. */
    public static class Asked extends Choices {
        @Parameter(
                description =
                        "The first day: 2025-03-10, 2025-03 or 2025. Without either end, a report is of last year and a statement of last month")
        @QueryParam("from")
        @Nullable
        String from;

        @Parameter(description = "The day after the last")
        @QueryParam("to")
        @Nullable
        String to;
    }

    private final Semaphore places = new Semaphore(AT_ONCE);
    private final Documents documents;
    private final ZoneId zone;

    ReportsResource(Documents documents, Site site) {
        this.documents = documents;
        this.zone = site.timezone();
    }

    @GET
    @Path("usage")
    @Operation(summary = "An account's usage report, as a file")
    public Response usageReport(@BeanParam Asked asked) {
        return report(Kind.USAGE, asked);
    }

    @GET
    @Path("facility")
    @RolesAllowed(Role.ADMIN)
    @Operation(summary = "The facility's report, as a file")
    public Response facilityReport(@BeanParam Asked asked) {
        return report(Kind.FACILITY, asked);
    }

    @GET
    @Path("statement")
    @Operation(summary = "An account's statement, as a file")
    public Response statementDocument(@BeanParam Asked asked) {
        return report(Kind.STATEMENT, asked);
    }

    @GET
    @Path("invoices/{id}")
    @Operation(summary = "An invoice or a credit note, by its id or number, as a file")
    public Response invoiceDocument(@PathParam("id") String id, @QueryParam("format") @Nullable String format) {
        return file(Choices.format(format), () -> documents.invoice(id));
    }

    private Response report(Kind kind, Asked asked) {
        Period period = Period.asked(asked.from, asked.to, kind.usualPeriod(), LocalDate.now(zone));
        return file(asked.format(), () -> documents.forCaller(kind, asked.subject(period)));
    }

    private Response file(Format format, Supplier<Document> compose) {
        if (!places.tryAcquire()) {
            throw Problem.unavailable(AT_ONCE + " documents are being made already; try again soon");
        }
        try {
            Document document = compose.get();
            return Response.ok(Problem.ifWrong(() -> format.render(document)), format.mediaType())
                    .header(
                            HttpHeaders.CONTENT_DISPOSITION,
                            "attachment; filename=\"" + format.fileName(document) + "\"")
                    .build();
        } finally {
            places.release();
        }
    }
}
