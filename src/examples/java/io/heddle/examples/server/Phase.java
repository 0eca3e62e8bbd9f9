package io.heddle.examples.server;

/** What the server has to do for each request. The load goes through these in order. */
enum Phase {
    /** More threads are better, so a large fixed pool is already right. */
    WAITING("Mostly waiting", "each request waits " + Backend.WAIT_MILLIS + " ms"),

    /** Too few threads leave the downstream idle, and too many overwhelm it. */
    DOWNSTREAM("Fragile downstream", "it slows beyond " + Downstream.CAPACITY + " calls at once"),

    /** Threads beyond the number of processors add no throughput. They only change who waits. */
    COMPUTING("CPU-bound", "each request only computes");

    private final String title;
    private final String detail;

    Phase(String title, String detail) {
        this.title = title;
        this.detail = detail;
    }

    String title() {
        return title;
    }

    String detail() {
        return detail;
    }
}
