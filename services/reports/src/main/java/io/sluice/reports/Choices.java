package io.sluice.reports;

import io.sluice.contracts.Labels;
import io.sluice.kit.api.Parameters;
import io.sluice.kit.api.Problem;
import io.sluice.reports.compose.Period;
import io.sluice.reports.compose.Subject;
import io.sluice.reports.render.Format;
import jakarta.ws.rs.QueryParam;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** The query parameters that say what a report is about. */
public class Choices {
    @Parameter(description = "The account and all below it")
    @QueryParam("account")
    @Nullable
    String account;

    @Parameter(description = "For a usage report: only this user's runs")
    @QueryParam("user")
    @Nullable
    String user;

    @QueryParam("cluster")
    @Nullable
    String cluster;

    @Parameter(description = "pdf (the default), xlsx, csv or json")
    @QueryParam("format")
    @Nullable
    String format;

    public Subject subject(Period period) {
        return new Subject(
                Parameters.text("account", account),
                Parameters.text("user", user),
                Parameters.text("cluster", cluster),
                period);
    }

    public Format format() {
        return format(format);
    }

    static Format format(@Nullable String label) {
        return label == null ? Format.PDF : oneOf("format", label, Format.values());
    }

    public static <E extends Enum<E>> E oneOf(String parameter, @Nullable String label, E[] offered) {
        return Stream.of(offered)
                .filter(one -> Labels.of(one).equalsIgnoreCase(label))
                .findFirst()
                .orElseThrow(() -> Problem.badRequest("'" + parameter + "' takes "
                        + Stream.of(offered).map(Labels::of).collect(Collectors.joining(", "))));
    }
}
