package io.heddle.internal.task;

import io.heddle.internal.agent.Agents;
import io.heddle.internal.util.Failures;
import java.util.concurrent.Delayed;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The seam for tasks: what the caller holds, what runs, and how to release those who wait for a task that will not run.
 *
 * <p>The queue holds <em>entries</em>. Most are the caller's own {@link Runnable}, since the JDK's contract shows them
 * to the caller. The rest are made by the pool, and implement this interface. The static methods answer for both.
 *
 * <p>Before Java 23, threads that test one class for two interfaces in turn contend for the JVM's one-entry cache of
 * that class's type checks. So code that runs for every task does not use this interface, and tests for
 * {@link WrappedTask} or {@link PoolFuture}.
 */
public interface PoolTask extends Runnable {
    /** Returns what the caller gave to {@code execute}, or else this entry. */
    default Runnable executed() {
        return this;
    }

    /** Returns the innermost task that this entry is known to run, which is the future that a caller waits for. */
    default Runnable innermost() {
        return this;
    }

    /** Returns the {@code Runnable} or {@code Callable} that the caller submitted, or this entry if it no longer knows. */
    default Object submitted() {
        return this;
    }

    /** Releases whoever waits for this task, which is out of the queue and will never run. */
    void abandon();

    /**
     * Completes the pool's own future of this task with a failure, even while the task runs. It calls no code of the user's.
     *
     * @param notices runs the call to the pool's listener, if there is one
     * @return false if the task has no such future
     */
    default boolean failOwnFuture(Throwable failure, Executor notices) {
        return false;
    }

    static Runnable executedOf(Runnable entry) {
        return entry instanceof PoolTask own ? own.executed() : entry;
    }

    static Runnable innermostOf(Runnable entry) {
        return entry instanceof PoolTask own ? own.innermost() : entry;
    }

    static Object submittedOf(Runnable entry) {
        return entry instanceof PoolTask own ? own.submitted() : Agents.submitted(entry);
    }

    static void abandon(Runnable entry) {
        if (entry instanceof PoolTask own) {
            own.abandon();
        } else {
            ForeignTasks.abandon(entry);
        }
    }

    /** Abandons one of many tasks, so that a callback that throws does not keep the others hanging. */
    static void abandonQuietly(Runnable entry) {
        try {
            abandon(entry);
        } catch (Throwable failure) {
            Failures.report(failure);
        }
    }

    /** Tells whether there is an entry, and it has no delay left. */
    static boolean isDue(@Nullable Runnable entry) {
        return entry instanceof Delayed delayed ? delayed.getDelay(TimeUnit.NANOSECONDS) <= 0 : entry != null;
    }
}
