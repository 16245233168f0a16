package io.sluice.contracts;

import java.util.Locale;

/** How files, the API and messages spell a constant: OUT_OF_DATE is out-of-date. */
public final class Labels {
    private Labels() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
