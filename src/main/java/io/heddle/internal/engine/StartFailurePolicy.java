package io.heddle.internal.engine;

import io.heddle.internal.util.Failures;
import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicInteger;

/** What a pool does when a thread cannot be made or started. */
public interface StartFailurePolicy {
    /** The JDK's way: the factory's exception reaches the submitter, and a null from it is no error. */
    StartFailurePolicy AS_THE_JDK = new StartFailurePolicy() {
        @Override
        public boolean toleratesStartFailure() {
            return false;
        }
    };

    /**
     * Tells whether the pool hides a failed start from the submitter while it has another worker, and refuses the task
     * when it has none.
     */
    boolean toleratesStartFailure();

    /** The pool has carried on without a thread that it wanted. */
    default void carriedOn(Throwable failure) {}

    /** No thread could be started, and other submitters have queued tasks in the expectation that one would be. */
    default void leftTasksWithoutThread() {}

    default void threadStarted() {}

    /** A builder's way: carry on with the existing workers, and warn only once until a thread starts again. */
    final class WarnAndCarryOn implements StartFailurePolicy {
        private final AtomicInteger failuresInARow = new AtomicInteger();
        private final String title;

        public WarnAndCarryOn(String title) {
            this.title = title;
        }

        @Override
        public boolean toleratesStartFailure() {
            return true;
        }

        @Override
        public void carriedOn(Throwable failure) {
            if (failuresInARow.getAndIncrement() == 0) {
                Failures.log(
                        Level.WARNING, title + " could not start a thread, and carries on with those it has", failure);
            }
        }

        @Override
        public void leftTasksWithoutThread() {
            Failures.log(
                    Level.ERROR,
                    title
                            + " has accepted tasks but cannot start a thread. It tries again at the next submission, and at shutdown",
                    null);
        }

        @Override
        public void threadStarted() {
            failuresInARow.set(0);
        }
    }
}
