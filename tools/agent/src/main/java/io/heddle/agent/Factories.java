package io.heddle.agent;

/** What the agent knows of the methods of {@code Executors}. */
final class Factories {
    static final String FIXED = "newFixedThreadPool";
    static final String CACHED = "newCachedThreadPool";

    static final long CACHED_KEEP_ALIVE_SECONDS = 60;

    private Factories() {}

    static boolean hasTwin(String method) {
        return showsQueue(method)
                || method.equals("newSingleThreadExecutor")
                || method.equals("newScheduledThreadPool")
                || method.equals("newSingleThreadScheduledExecutor");
    }

    static Outcome noTwin(String method) {
        return Outcome.leftAlone("Executors." + method + " has no twin in Heddle");
    }

    /** Tells whether a program could get the pool's queue and cast it to a public class. */
    static boolean showsQueue(String method) {
        return method.equals(FIXED) || method.equals(CACHED);
    }
}
