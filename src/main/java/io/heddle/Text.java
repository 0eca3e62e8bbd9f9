package io.heddle;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Numbers as a person reads them, in ASCII and whatever the locale. */
final class Text {
    private static final String[] UNITS = {"ns", "us", "ms", "s"};
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Text() {}

    /** Returns a limit as a further item in a list, or nothing if it is no limit. */
    static String bound(String name, int value) {
        return value == Integer.MAX_VALUE ? "" : ", " + name + " " + value;
    }

    static String duration(Duration duration) {
        return duration(TimeUnit.NANOSECONDS.convert(duration));
    }

    static String duration(long nanos) {
        BigDecimal value = new BigDecimal(nanos, THREE_DIGITS);
        int unit = Math.min((value.precision() - value.scale() - 1) / 3, UNITS.length - 1);
        return value.movePointLeft(3 * unit).stripTrailingZeros().toPlainString() + " " + UNITS[unit];
    }
}
