package io.heddle.soak;

/** What a soak has to reach: both of the numbers. */
record Goal(long seed, long tasks, long lifetimes) {
    static final String USAGE = "Usage: Soak [seed [tasks [lifetimes]]], by default 1 1000000000 100000";

    static Goal parse(String... arguments) {
        if (arguments.length > 3) {
            throw new IllegalArgumentException("There are at most 3 arguments, but got " + arguments.length);
        }
        return new Goal(
                arguments.length > 0 ? number("seed", arguments[0]) : 1,
                arguments.length > 1 ? count("tasks", arguments[1]) : 1_000_000_000,
                arguments.length > 2 ? count("lifetimes", arguments[2]) : 100_000);
    }

    private static long count(String name, String text) {
        long count = number(name, text);
        if (count < 1) {
            throw new IllegalArgumentException(name + " must be at least 1, but is " + count);
        }
        return count;
    }

    private static long number(String name, String text) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException notANumber) {
            throw new IllegalArgumentException(name + " must be a whole number, but is \"" + text + "\"", notANumber);
        }
    }
}
