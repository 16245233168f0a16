package io.sluice.kit.api;

import io.sluice.kit.access.Scope;
import io.sluice.kit.cluster.Accounts;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.db.Where;
import jakarta.ws.rs.QueryParam;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** The query parameters that narrow any list or total of runs. */
public class Filter {
    private static final Pattern DATE = Pattern.compile("\\d{4}(-\\d\\d){0,2}");

    @QueryParam("cluster")
    @Nullable
    String cluster;

    @Parameter(description = "The account and all below it")
    @QueryParam("account")
    @Nullable
    String account;

    @QueryParam("user")
    @Nullable
    String user;

    @QueryParam("partition")
    @Nullable
    String partition;

    @QueryParam("qos")
    @Nullable
    String qos;

    @Parameter(description = "The first day, in the site's time zone: 2025-03-10, 2025-03 or 2025")
    @QueryParam("from")
    @Nullable
    String from;

    @Parameter(description = "The day after the last")
    @QueryParam("to")
    @Nullable
    String to;

    /** The caller's scope and every parameter but the period. */
    public Where where(Scope scope, Clusters clusters) {
        Where where = scope.where()
                .andIf("cluster = ?", cluster)
                .andIf("user_name = ?", user)
                .andIf("partition = ?", partition)
                .andIf("qos = ?", qos);
        accounts(clusters).ifPresent(accounts -> where.and(Accounts.SQL, accounts.sqlValues()));
        return where;
    }

    public Optional<Accounts> accounts(Clusters clusters) {
        return Optional.ofNullable(account).map(name -> clusters.below(Set.of(name)));
    }

    public LocalDate from() {
        return from == null ? LocalDate.of(1969, 1, 1) : date("from", from);
    }

    public LocalDate to() {
        LocalDate end = to == null ? LocalDate.of(9999, 1, 1) : date("to", to);
        if (!end.isAfter(from())) {
            throw Problem.badRequest("'to' is the day after the last, so it must be later than 'from'");
        }
        return end;
    }

    public long fromSecond(ZoneId zone) {
        return from().atStartOfDay(zone).toEpochSecond();
    }

    public long toSecond(ZoneId zone) {
        return to().atStartOfDay(zone).toEpochSecond();
    }

    private static LocalDate date(String parameter, String text) {
        String wrong = "'" + parameter + "' must be a date such as 2025-03-10, a month such as 2025-03, or a year";
        if (!DATE.matcher(text).matches()) {
            throw Problem.badRequest(wrong);
        }
        try {
            return LocalDate.parse((text + "-01-01").substring(0, 10));
        } catch (DateTimeException e) {
            throw Problem.badRequest(wrong);
        }
    }
}
