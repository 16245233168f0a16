package io.sluice.contracts;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Makes passwords. */
public final class Secrets {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Secrets() {}

    /** 128 random bits as hex digits, which need no quoting anywhere. */
    public static String generate() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
