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

    private static final int LONGEST_LINE = 300;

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

    /** Returns a number with its noun, such as "1 thread" or "2 threads". */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    public static String decimal(double value) {
        return String.format(Locale.ROOT, value < 10 ? "%.1f" : "%.0f", value);
    }

    public static String percent(double share) {
        return Math.round(100 * share) + "%";
    }

    /** Puts a user's text in quotes, with escapes for whatever could pass for the end of it or of the line. */
    public static String quote(String text) {
        return '"' + escapeControls(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
    }

    /** Makes a user's text of any length fit within a line. */
    public static String oneLine(String text) {
        return escapeControls(text.length() > LONGEST_LINE ? text.substring(0, LONGEST_LINE) + "..." : text);
    }

    private static String escapeControls(String text) {
        var escaped = new StringBuilder();
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (Character.isISOControl(character) || character == '\u2028' || character == '\u2029') {
                // No Formatter, which a worker could be the first to use, in a full heap.
                escaped.append("\\u").append(Integer.toHexString(0x10000 | character), 1, 5);
            } else {
                escaped.append(character);
            }
        }
        return escaped.toString();
    }

    /** Returns what messages call a pool, at the start of a sentence. Null stands for a pool from a constructor. */
    public static String title(@Nullable String poolName) {
        return poolName == null ? "The pool" : "Pool " + quote(poolName);
    }
}
