package io.heddle.agent;

/** What the agent knows of the methods of {@code Executors}. */
final class Factories {
    static final String FIXED = "newFixedThreadPool";
    static final String CACHED = "newCachedThreadPool";

    private Factories() {}

    static boolean hasTwin(String method) {
        return showsQueue(method)
                || method.equals("newSingleThreadExecutor")
                || method.equals("newScheduledThreadPool")
                || method.equals("newSingleThreadScheduledExecutor");
    }

    static String noTwin(String method) {
        return "Executors." + method + " has no twin in Heddle";
    }

    /** Tells whether a program could get the pool's queue and cast it to a public class. */
    static boolean showsQueue(String method) {
        return method.equals(FIXED) || method.equals(CACHED);
    }
}
