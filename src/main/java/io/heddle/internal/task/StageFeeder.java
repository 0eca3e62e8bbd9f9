package io.heddle.internal.task;

/** A task whose caller holds a {@code CompletableFuture} of the pool's own in its place. */
public interface StageFeeder {
    /** Fails that future and interrupts the task if it is running. This runs all that depends on the future. */
    void failStage(Throwable failure);

    /** Tells whether the task's own code has returned or thrown, without having been stopped. */
    boolean hasOutcome();
}
