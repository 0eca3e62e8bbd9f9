package io.heddle.soak;

import java.util.Arrays;
import java.util.Locale;

/** How many tasks met each fate. For one thread at a time. */
final class Tally {
    private final long[] counts = new long[Fate.values().length];

    @SuppressWarnings("EnumOrdinal") // A map of boxed counts would cost more than the task that it counts.
    void add(Fate fate) {
        counts[fate.ordinal()]++;
    }

    void addAll(Tally other) {
        Arrays.setAll(counts, index -> counts[index] + other.counts[index]);
    }

    @SuppressWarnings("EnumOrdinal")
    long count(Fate fate) {
        return counts[fate.ordinal()];
    }

    long submitted() {
        return Arrays.stream(counts).sum();
    }

    long ran() {
        return count(Fate.RAN) + count(Fate.RAN_IN_CALLER);
    }

    String table() {
        var table = new StringBuilder();
        for (Fate fate : Fate.values()) {
            table.append(row(fate.toString(), count(fate)));
        }
        return table + row("submitted in all", submitted()) + row("of which ran", ran());
    }

    private static String row(String label, long count) {
        return String.format(Locale.ROOT, "%-32s%,16d%n", label, count);
    }
}
