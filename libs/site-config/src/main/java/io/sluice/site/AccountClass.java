package io.sluice.site;

import io.sluice.contracts.Labels;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** On which the price of a service unit can depend. */
public enum AccountClass {
    INTERNAL,
    FUNDED,
    EXTERNAL;

    public static final Values.Kind<AccountClass> KIND =
            Values.oneOf(Stream.of(values()).collect(Collectors.toMap(Labels::of, one -> one)));
}
