package io.heddle.internal.task;

/** A {@code CompletableFuture} whose failure counts as read once a stage depends on it. */
public interface WatchedStage {
    /** Runs the action on completion, without counting as such a stage. */
    void whenDone(Runnable action);
}
