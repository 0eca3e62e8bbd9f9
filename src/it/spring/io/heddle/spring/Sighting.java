package io.heddle.spring;

import java.util.concurrent.CompletableFuture;

/** Where a piece of work ran, and the context that a {@link Tenant} decorator gave it. */
record Sighting(Thread thread, boolean onHeddle, String tenant) {
    static Sighting here() {
        boolean onHeddle = StackWalker.getInstance()
                .walk(frames ->
                        frames.anyMatch(frame -> frame.getClassName().equals("io.heddle.internal.engine.Worker")));
        return new Sighting(Thread.currentThread(), onHeddle, Tenant.CURRENT.get());
    }

    /** Returns a task that completes the future on its first run. */
    static Runnable into(CompletableFuture<Sighting> future) {
        return () -> future.complete(here());
    }

    String threadName() {
        return thread.getName();
    }
}
