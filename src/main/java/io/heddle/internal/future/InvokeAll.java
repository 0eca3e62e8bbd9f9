package io.heddle.internal.future;

import io.heddle.internal.engine.TimedSubmission;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.TaskFactory;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.StackRoom;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code invokeAll}. Unlike the JDK's, it checks every task for null before it submits any. Waiting for a
 * future here does not mark its failure as read.
 */
public final class InvokeAll<T extends @Nullable Object> {
    private final TaskFactory taskFactory;
    private final Executor executor;
    private final Function<Callable<T>, RunnableFuture<T>> newTaskFor;

    public InvokeAll(TaskFactory taskFactory, Executor executor, Function<Callable<T>, RunnableFuture<T>> newTaskFor) {
        this.taskFactory = taskFactory;
        this.executor = executor;
        this.newTaskFor = newTaskFor;
    }

    public List<Future<T>> await(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException {
        StackRoom.requireDouble();
        var call = new TimedSubmission(executor, Arguments.notNull(unit, "unit").toNanos(timeout));
        List<RunnableFuture<T>> futures = new ArrayList<>();
        try {
            for (Callable<T> task : Arguments.<Callable<T>>noNulls(tasks, "tasks")) {
                RunnableFuture<T> future = newTaskFor.apply(task);
                futures.add(future);
                if (call.remaining() > 0) {
                    call.execute(future);
                }
            }
            for (Future<T> future : futures) {
                if (!awaitDone(future, call.remaining())) {
                    break;
                }
            }
            return new ArrayList<>(futures);
        } finally {
            taskFactory.forgetLatestFuture();
            // Cancel in reverse order, or interrupting one task would free its worker to start the next.
            for (int index = futures.size() - 1; index >= 0; index--) {
                if (!futures.get(index).isDone()) {
                    futures.get(index).cancel(true);
                }
            }
        }
    }

    private static boolean awaitDone(Future<?> future, long nanos) throws InterruptedException {
        if (future.isDone()) {
            return true;
        }
        try {
            if (nanos == Parker.FOREVER) {
                future.get();
            } else {
                future.get(nanos, TimeUnit.NANOSECONDS);
            }
        } catch (ExecutionException failed) {
            if (future instanceof TrackedFuture<?> tracked) {
                tracked.tracker().setRead(future, false);
            }
        } catch (CancellationException | TimeoutException noResult) {
            return future.isDone();
        }
        return true;
    }
}
