package io.sluice.billing.terms;

import io.sluice.kit.api.Parameters;
import io.sluice.kit.api.Shown;
import io.sluice.site.Values;
import jakarta.ws.rs.QueryParam;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** The parameters that the issuer and payers share. One that is left out keeps its value, and an empty one clears it. */
public class Party {
    private static final Values.Kind<Integer> DAYS = Values.wholeNumber(0, 365);

    @QueryParam("name")
    @Nullable
    String name;

    @Parameter(description = "With line ends between its lines")
    @QueryParam("address")
    @Nullable
    String address;

    @QueryParam("vat-number")
    @Nullable
    String vatNumber;

    @Parameter(description = "From an invoice's date to when it is due")
    @QueryParam("due-days")
    @Nullable
    String dueDays;

    static String required(String parameter, @Nullable String given, @Nullable String before) {
        return Parameters.required(parameter, given == null ? before : given);
    }

    static <T> @Nullable T optional(Values.Kind<T> kind, String parameter, @Nullable String given, @Nullable T before) {
        return given == null ? before : Parameters.of(kind, parameter, Shown.text(Parameters.text(parameter, given)));
    }

    @Nullable
    Integer dueDays(@Nullable Integer before) {
        return optional(DAYS, "due-days", dueDays, before);
    }
}
