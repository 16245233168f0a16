package io.sluice.formats.grammar;

import java.util.List;

/** Figures as evidence gives them. */
public final class Figures {
    private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

    private Figures() {}

    public static String counted(long count, String thing) {
        return count + " " + thing + (count == 1 ? "" : "s");
    }

    /** To a tenth, which is left out if it is zero. */
    public static String tenths(double figure) {
        long tenths = Math.round(10 * figure);
        return tenths % 10 == 0 ? Long.toString(tenths / 10) : tenths / 10 + "." + tenths % 10;
    }

    public static String percent(double part, double whole) {
        return tenths(100 * part / whole) + " %";
    }

    public static String bytes(double bytes) {
        int unit = 0;
        while (unit < UNITS.size() - 1 && bytes >= Math.scalb(1.0, 10 * unit + 10)) {
            unit++;
        }
        return tenths(Math.scalb(bytes, -10 * unit)) + " " + UNITS.get(unit);
    }

    public static String mib(double mib) {
        return bytes(Math.scalb(mib, 20));
    }
}
