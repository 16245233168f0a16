package io.sluice.pricing;

import io.sluice.site.Site;
import io.sluice.site.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Currency;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** An exact amount of service units. Rounding happens only here, when a figure is shown. */
public record Units(BigFraction exact) {
    public static final Units ZERO = new Units(BigFraction.ZERO);

    private static final int DECIMALS = 6;

    /** An hourly rate times a tariff's common denominator: a whole number, whose products with seconds add up exactly. */
    public static BigDecimal scaled(BigFraction perHour, BigInteger denominator) {
        return perHour.multiply(denominator).bigDecimalValue(0, RoundingMode.UNNECESSARY);
    }

    /** From a sum of such products. */
    public static Units ofScaledSeconds(BigDecimal sum, BigInteger denominator) {
        return new Units(BigFraction.of(sum.toBigIntegerExact(), denominator).divide(3600));
    }

    public Units plus(Units other) {
        return new Units(exact.add(other.exact));
    }

    public Units minus(Units other) {
        return new Units(exact.subtract(other.exact));
    }

    public boolean isZero() {
        return exact.signum() == 0;
    }

    public BigDecimal rounded() {
        return decimal(exact, RoundingMode.HALF_UP);
    }

    static BigDecimal decimal(BigFraction value, RoundingMode rounding) {
        return shortest(value.bigDecimalValue(DECIMALS, rounding));
    }

    /** With no zero at the end of its decimals, so that equal numbers are equal. */
    public static BigDecimal shortest(BigDecimal number) {
        BigDecimal decimal = number.stripTrailingZeros();
        return decimal.setScale(Math.max(0, decimal.scale()));
    }

    /** To the currency's smallest coin, halves up; null without a price. */
    public @Nullable BigDecimal cost(Site.@Nullable Price price) {
        return price == null ? null : money(exact.multiply(Values.exact(price.perUnit())), price.currency());
    }

    static BigDecimal money(BigFraction amount, Currency currency) {
        return amount.bigDecimalValue(currency.getDefaultFractionDigits(), RoundingMode.HALF_UP);
    }
}
