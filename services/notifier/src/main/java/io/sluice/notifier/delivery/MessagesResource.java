package io.sluice.notifier.delivery;

import io.sluice.contracts.Role;
import io.sluice.kit.Kit;
import io.sluice.kit.api.Paging;
import io.sluice.kit.api.Report;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Where;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/notify/messages")
@RolesAllowed(Role.ADMIN)
public class MessagesResource {
    /**
     * A message as plain text, before its service's markup.
     *
     * @param failure why it was not delivered
     */
    public record MessageRow(
            long number,
            Instant time,
            String target,
            String title,
            String text,
            String link,
            boolean delivered,
            @Nullable String failure) {}

    public record MessagesTotal(long messages) {}

    private final Database database;

    MessagesResource(Kit kit) {
        this.database = kit.service("notifier").database();
    }

    @GET
    @Operation(summary = "The last 1,000 messages that targets were sent, the latest first")
    public Report<MessageRow, MessagesTotal> messages(
            @QueryParam("target") @Nullable String target, @BeanParam Paging paging) {
        Paging.Page<MessageRow> page =
                database.snapshot(sql -> MessageTable.page(sql, new Where().andIf("target = ?", target), paging));
        return new Report<>(page.rows(), new MessagesTotal(page.count()), page.next());
    }
}
