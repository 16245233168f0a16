package io.sluice.site;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.Change;
import io.sluice.contracts.Labels;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.net.URI;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The kinds of value in the site's file. */
public final class Values {
    /**
     * One kind of value.
     *
     * @param expected completes "must be ..."
     * @param parser throws any runtime exception on a wrong value
     */
    public record Kind<T>(String expected, Function<String, T> parser) {}

    private static final Pattern SPAN = Pattern.compile("(\\d{1,6}) ?([smhd])");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,12}(\\.\\d{1,12})?");

    public static final Kind<String> TEXT = new Kind<>("text", text -> text);
    static final Kind<String> NAME =
            new Kind<>("a name of letters, digits, '.', '_' and '-'", text -> that(text.matches("[\\w.-]+"), text));
    static final Kind<ZoneId> ZONE = new Kind<>("a time zone such as Europe/Luxembourg", ZoneId::of);
    static final Kind<Currency> CURRENCY = new Kind<>("a currency code such as EUR", text -> {
        Currency currency = Currency.getInstance(text.toUpperCase(Locale.ROOT));
        return that(currency.getDefaultFractionDigits() >= 0, currency);
    });
    public static final Kind<BigDecimal> DECIMAL = new Kind<>("a number such as 0.03", Values::decimal);
    public static final Kind<BigDecimal> PERCENT = new Kind<>("a percentage from 0 to 100, such as 17 or 8.1", text -> {
        BigDecimal percent = decimal(text.replaceFirst(" ?%$", ""));
        return that(percent.compareTo(BigDecimal.valueOf(100)) <= 0, percent);
    });
    static final Kind<BigFraction> FRACTION =
            new Kind<>("a number or a fraction such as 0.57 or 1/27", Values::fraction);
    public static final Kind<Duration> DURATION = new Kind<>("a duration such as 30s, 10m, 4h or 7d", Values::duration);
    static final Kind<Duration> INTERVAL = new Kind<>(
            "a duration above zero such as 10s or 1m",
            text -> that(!duration(text).isZero(), duration(text)));
    public static final Kind<Boolean> SWITCH =
            new Kind<>("true or false", text -> switch (text.toLowerCase(Locale.ROOT)) {
                case "true", "yes", "on" -> true;
                case "false", "no", "off" -> false;
                default -> throw new IllegalArgumentException();
            });
    static final Kind<URI> WEB_ADDRESS = address("an address that starts with http:// or https://", "http", "https");
    static final Kind<URI> DATABASE_ADDRESS = address("an address such as postgresql://db:5432/sluice", "postgresql");

    static final Kind<Change.Permission> PERMISSION = choice(Change.Permission.values());

    private Values() {}

    /** Throws {@link IllegalArgumentException}, which names what the text was for. */
    public static Duration duration(String what, String text) {
        if (!text.equals("0") && !SPAN.matcher(text.toLowerCase(Locale.ROOT)).matches()) {
            throw new IllegalArgumentException(what + " must be " + DURATION.expected());
        }
        return duration(text);
    }

    /** As the site's file would have it. */
    public static String text(Duration duration) {
        long seconds = duration.toSeconds();
        if (seconds % 3600 != 0) {
            return seconds % 60 == 0 ? seconds / 60 + "m" : seconds + "s";
        }
        return seconds == 0 ? "0" : seconds % 86_400 == 0 ? seconds / 86_400 + "d" : seconds / 3600 + "h";
    }

    /** As a decimal if that is short and exact, or else as a fraction. */
    public static String text(BigFraction number) {
        BigDecimal decimal = number.bigDecimalValue(6, RoundingMode.DOWN);
        return exact(decimal).equals(number)
                ? decimal.stripTrailingZeros().toPlainString()
                : number.getNumerator() + "/" + number.getDenominator();
    }

    static <T extends Enum<T>> Kind<T> choice(T[] values) {
        return oneOf(Stream.of(values).collect(Collectors.toMap(Labels::of, value -> value)));
    }

    static <T> Kind<T> oneOf(Map<String, T> choices) {
        return new Kind<>(
                "one of " + String.join(", ", new TreeSet<>(choices.keySet())),
                text -> requireNonNull(choices.get(text.toLowerCase(Locale.ROOT))));
    }

    /** The same number as an exact fraction. */
    public static BigFraction exact(BigDecimal number) {
        BigDecimal plain = number.setScale(Math.max(0, number.scale()));
        return BigFraction.of(plain.unscaledValue(), BigInteger.TEN.pow(plain.scale()));
    }

    public static Kind<Integer> wholeNumber(int least, int most) {
        return new Kind<>("a whole number from " + least + " to " + most, text -> {
            int number = Integer.parseInt(text);
            return that(number >= least && number <= most, number);
        });
    }

    private static Kind<URI> address(String expected, String... schemes) {
        return new Kind<>(expected, text -> {
            URI address = URI.create(text.endsWith("/") ? text.substring(0, text.length() - 1) : text);
            return that(List.of(schemes).contains(address.getScheme()) && address.getHost() != null, address);
        });
    }

    private static BigDecimal decimal(String text) {
        return new BigDecimal(that(NUMBER.matcher(text).matches(), text));
    }

    private static BigFraction fraction(String text) {
        String[] parts = text.split("/", 2);
        BigFraction value = exact(decimal(parts[0].strip()));
        return parts.length == 1 ? value : value.divide(exact(decimal(parts[1].strip())));
    }

    private static Duration duration(String text) {
        if (text.equals("0")) {
            return Duration.ZERO;
        }
        Matcher span = SPAN.matcher(text.toLowerCase(Locale.ROOT));
        long count = Long.parseLong(that(span.matches(), span).group(1));
        return switch (span.group(2)) {
            case "s" -> Duration.ofSeconds(count);
            case "m" -> Duration.ofMinutes(count);
            case "h" -> Duration.ofHours(count);
            default -> Duration.ofDays(count);
        };
    }

    static <T> T that(boolean valid, T value) {
        if (!valid) {
            throw new IllegalArgumentException();
        }
        return value;
    }
}
