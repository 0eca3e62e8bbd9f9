package io.heddle.soak;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** The totals of a soak. For use by one thread. */
final class Tally {
    private final long[] byFate = new long[Fate.values().length];
    private long lifetimes;

    @SuppressWarnings("EnumOrdinal") // This runs a billion times.
    void count(Fate fate) {
        byFate[fate.ordinal()]++;
    }

    void countLifetime() {
        lifetimes++;
    }

    @SuppressWarnings("EnumOrdinal")
    long of(Fate fate) {
        return byFate[fate.ordinal()];
    }

    long tasks() {
        return Arrays.stream(byFate).sum();
    }

    long lifetimes() {
        return lifetimes;
    }

    @Override
    public String toString() {
        return Arrays.stream(Fate.values())
                .map(fate -> String.format(Locale.ROOT, "%s %,d", fate, of(fate)))
                .collect(Collectors.joining(
                        "; ", String.format(Locale.ROOT, "%,d pools, %,d tasks: ", lifetimes, tasks()), ""));
    }
}
