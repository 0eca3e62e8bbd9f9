package io.heddle.internal.util;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Checks of arguments, whose messages name the argument and its value. */
public final class Arguments {
    private Arguments() {}

    public static <T> T notNull(@Nullable T value, String name) {
        if (value == null) {
            throw new NullPointerException(name + " must not be null");
        }
        return value;
    }

    public static String notBlank(String text, String name) {
        if (notNull(text, name).isBlank()) {
            throw new IllegalArgumentException(name + " must not be blank, but is " + Text.quote(text));
        }
        return text;
    }

    /** Returns a copy, so that what was checked is what gets used. */
    public static <T> List<T> noNulls(Collection<? extends T> values, String name) {
        List<T> copy = new ArrayList<>(notNull(values, name));
        int index = copy.indexOf(null);
        if (index >= 0) {
            throw new NullPointerException(name + " must not contain null, but does at index " + index);
        }
        return copy;
    }

    /** Returns the duration in nanoseconds, or the most that a long holds. */
    public static long notNegative(Duration duration, String name) {
        if (notNull(duration, name).isNegative()) {
            throw new IllegalArgumentException(name + " must not be negative, but is " + duration);
        }
        return TimeUnit.NANOSECONDS.convert(duration);
    }

    public static long positive(Duration duration, String name) {
        if (notNull(duration, name).compareTo(Duration.ZERO) <= 0) {
            throw new IllegalArgumentException(name + " must be positive, but is " + duration);
        }
        return TimeUnit.NANOSECONDS.convert(duration);
    }

    public static void sizes(int core, int max, String method) {
        atLeast(0, core, method + ": core");
        atLeast(1, max, method + ": max");
        if (core > max) {
            throw new IllegalArgumentException(method + ": core (" + core + ") must not exceed max (" + max + ")");
        }
    }

    public static void atLeast(long minimum, long value, String name) {
        if (value < minimum) {
            throw new IllegalArgumentException(name + " must be at least " + minimum + ", but is " + value);
        }
    }
}
