package io.sluice.site;

/** On which the price of a service unit can depend. */
public enum AccountClass {
    INTERNAL,
    FUNDED,
    EXTERNAL;

    public static final Values.Kind<AccountClass> KIND = Values.choice(values());
}
