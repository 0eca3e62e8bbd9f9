package io.heddle;

import java.math.BigDecimal;
import java.math.MathContext;

/** Numbers as a person reads them, in ASCII and whatever the locale. */
final class Text {
    private static final String[] UNITS = {"ns", "us", "ms", "s"};
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Text() {}

    static String duration(long nanos) {
        BigDecimal value = new BigDecimal(nanos, THREE_DIGITS);
        int unit = Math.min((value.precision() - value.scale() - 1) / 3, UNITS.length - 1);
        return value.movePointLeft(3 * unit).stripTrailingZeros().toPlainString() + " " + UNITS[unit];
    }
}
