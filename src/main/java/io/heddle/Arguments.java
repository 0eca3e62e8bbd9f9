package io.heddle;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks of arguments, whose messages name the argument and its value. */
final class Arguments {
    private Arguments() {}

    static <T> T notNull(@Nullable T value, String name) {
        if (value == null) {
            throw new NullPointerException(name + " must not be null");
        }
        return value;
    }

    /** Returns a copy, so that what was checked is what gets used. */
    static <T> List<T> noNulls(Collection<? extends T> values, String name) {
        List<T> copy = new ArrayList<>(notNull(values, name));
        int index = copy.indexOf(null);
        if (index >= 0) {
            throw new NullPointerException(name + " must not contain null, but does at index " + index);
        }
        return copy;
    }

    static void atLeast(long minimum, long value, String name) {
        if (value < minimum) {
            throw new IllegalArgumentException(name + " must be at least " + minimum + ", but is " + value);
        }
    }
}
