package io.heddle.internal.deadline;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.PoolTask;
import io.heddle.internal.task.StageFeeder;
import io.heddle.internal.task.WatchedStage;
import io.heddle.internal.util.FailureHandler;
import io.heddle.internal.util.HelperThreads;
import io.heddle.internal.util.Text;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/**
 * Tells whoever waits for a task that it has missed its deadline, and then interrupts it if it is running. In that
 * order, the future holds the timeout and not whatever the interrupt makes the task throw.
 *
 * <p>Completing another's future, or calling the failure listener, runs the user's code, which may block. So that is
 * left to the {@link Notifiers}.
 */
final class Timeouts {

    private static final long FULL_HEAP_PAUSE_NANOS = 50_000_000;

    private final String title;
    private final FailureHandler failureHandler;
    private final Notifiers notifiers;

    Timeouts(HelperThreads helpers, FailureHandler failureHandler, Notifiers notifiers) {
        title = Text.title(helpers.poolName());
        this.failureHandler = failureHandler;
        this.notifiers = notifiers;
    }

    void expired(DeadlineTask task) {
        announce(task, " did not start a task within its deadline of ");
    }

    void overran(DeadlineTask task) {
        announce(task, " interrupted a task that was still running after its deadline of ");
    }

    /** The task itself is over, and the pool cannot tell which dependant is running. So the timeout is reported without a task. */
    void dependantsOverran(DeadlineTask task) {
        task.interruptIfRunning();
        var timeout =
                new TimeoutException(title + " interrupted a task that had completed its stage, but was still running"
                        + " the stage's dependants after its deadline of " + Text.duration(task.nanos));
        notifiers.run(() -> failureHandler.report(timeout));
    }

    /** Nobody else will settle the task, so without memory this waits until there is some. */
    private void announce(DeadlineTask task, String what) {
        while (true) {
            try {
                tryToAnnounce(task, what);
                return;
            } catch (OutOfMemoryError heapIsFull) {
                Parker.system.parkKeepingInterrupt(this, FULL_HEAP_PAUSE_NANOS);
            }
        }
    }

    private void tryToAnnounce(DeadlineTask task, String what) {
        var timeout = new TimeoutException(title + what + Text.duration(task.nanos));
        if (task.entry instanceof PoolTask own && own.failOwnFuture(timeout, notifiers::run)) {
            task.interruptIfRunning();
            return;
        }
        if (!(PoolTask.innermostOf(task.entry) instanceof Future)) {
            task.interruptIfRunning();
        }
        notifiers.run(() -> notifyUser(task, timeout));
    }

    private void notifyUser(DeadlineTask task, TimeoutException timeout) {
        Object submitted = PoolTask.submittedOf(task.entry);

        CompletableFuture<?> stage = task.stage();
        try {
            if (stage != null) {
                failStage(stage, task, timeout);
            } else if (PoolTask.innermostOf(task.entry) instanceof StageFeeder feeder) {
                feeder.failStage(timeout);
            } else {
                // Any other future can only be cancelled, so the listener is told why.
                PoolTask.abandonQuietly(task.entry);
                task.interruptIfRunning();
                failureHandler.report(timeout, submitted);
            }
        } catch (UnsupportedOperationException minimalStage) {
            task.interruptIfRunning();
            failureHandler.report(timeout, submitted);
        }
    }

    /** Completing a stage runs all that depends on it, and the interrupt should not have to wait for that. */
    private static void failStage(CompletableFuture<?> stage, DeadlineTask task, TimeoutException timeout) {
        if (stage instanceof WatchedStage watched) {
            watched.whenDone(task::interruptIfRunning);
        } else {
            CompletableFuture<?> unused = stage.whenComplete((result, failure) -> task.interruptIfRunning());
        }
        stage.completeExceptionally(timeout);
    }
}
