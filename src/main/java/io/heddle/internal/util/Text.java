package io.heddle.internal.util;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Numbers as a person reads them, in ASCII and whatever the locale. */
public final class Text {
    private static final String[] UNITS = {"ns", "us", "ms", "s"};
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Text() {}

    /** Returns {@code ", name value"} to append to a list, or an empty string if the value means "unlimited". */
    public static String bound(String name, int value) {
        return value == Integer.MAX_VALUE ? "" : ", " + name + " " + value;
    }

    public static String duration(Duration duration) {
        return duration(TimeUnit.NANOSECONDS.convert(duration));
    }

    public static String duration(long nanos) {
        BigDecimal value = new BigDecimal(nanos, THREE_DIGITS);
        int unit = Math.min((value.precision() - value.scale() - 1) / 3, UNITS.length - 1);
        return value.movePointLeft(3 * unit).stripTrailingZeros().toPlainString() + " " + UNITS[unit];
    }

    /** Puts a user's text in quotes, with escapes for whatever could pass for the end of it or of the line. */
    public static String quote(String text) {
        var quoted = new StringBuilder("\"");
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (Character.isISOControl(character) || character == '\u2028' || character == '\u2029') {
                quoted.append(String.format(Locale.ROOT, "\\u%04x", (int) character));
            } else {
                quoted.append(character == '"' || character == '\\' ? "\\" : "").append(character);
            }
        }
        return quoted.append('"').toString();
    }

    /** Returns what messages call a pool, at the start of a sentence. Only a pool from a builder has a name. */
    public static String title(@Nullable String poolName) {
        return poolName == null ? "The pool" : "Pool \"" + poolName + "\"";
    }
}
