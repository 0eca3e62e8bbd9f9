package io.heddle.internal.future;

import io.heddle.internal.engine.TimedSubmission;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.PoolTask;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.StackRoom;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code invokeAny}. Each task reaches {@code finished} exactly once and already done, whether it ran or was
 * dropped, so the caller cannot wait for a task that the pool has given up. Only the caller touches the other fields.
 */
public final class InvokeAny<T extends @Nullable Object> {
    private final FutureOwner owner;
    private final Executor executor;
    private final Function<Callable<T>, RunnableFuture<T>> newTaskFor;
    private final BlockingQueue<Future<T>> finished = new LinkedBlockingQueue<>();
    private final List<Entry> entries = new ArrayList<>();

    public InvokeAny(FutureOwner owner, Executor executor, Function<Callable<T>, RunnableFuture<T>> newTaskFor) {
        this.owner = owner;
        this.executor = executor;
        this.newTaskFor = newTaskFor;
    }

    public T await(Collection<? extends Callable<T>> tasks) throws InterruptedException, ExecutionException {
        try {
            return await(tasks, Parker.FOREVER, TimeUnit.NANOSECONDS);
        } catch (TimeoutException impossible) {
            throw new AssertionError("An endless wait timed out", impossible);
        }
    }

    public T await(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        long nanos = Arguments.notNull(unit, "unit").toNanos(timeout);
        List<Callable<T>> checked = Arguments.noNulls(tasks, "tasks");
        if (checked.isEmpty()) {
            throw new IllegalArgumentException("tasks must not be empty");
        }
        StackRoom.requireDouble();
        try {
            return race(checked, nanos);
        } finally {
            entries.forEach(entry -> entry.cancel(true));
        }
    }

    private T race(List<Callable<T>> tasks, long nanos)
            throws InterruptedException, ExecutionException, TimeoutException {
        var call = new TimedSubmission(executor, nanos);
        Iterator<Callable<T>> unstarted = tasks.iterator();
        for (int unfinished = tasks.size(); ; unfinished--) {
            // A task may finish at once, in the caller say, and then the rest need not start.
            while (finished.isEmpty() && unstarted.hasNext()) {
                Entry entry = new Entry(newTaskFor.apply(unstarted.next()));
                entries.add(entry);
                if (!call.execute(entry)) {
                    break;
                }
            }
            try {
                return resultOf(nextFinished(call.remaining()));
            } catch (ExecutionException failure) {
                if (unfinished == 1) {
                    throw failure;
                }
            }
        }
    }

    private Future<T> nextFinished(long nanos) throws InterruptedException, TimeoutException {
        Future<T> next = finished.poll();
        if (next == null) {
            next = nanos == Parker.FOREVER ? finished.take() : finished.poll(nanos, TimeUnit.NANOSECONDS);
        }
        if (next == null) {
            throw new TimeoutException("No task succeeded in time");
        }
        return next;
    }

    private T resultOf(Future<T> future) throws InterruptedException, ExecutionException {
        try {
            return future.get();
        } catch (CancellationException dropped) {
            throw new ExecutionException(dropped);
        }
    }

    /**
     * What the pool queues. The inner future comes from the overridable {@code newTaskFor} and may be of any class, so
     * this wrapper is what adds it to {@code finished}.
     */
    private final class Entry extends TaskFuture<Boolean> {
        private final RunnableFuture<T> inner;

        Entry(RunnableFuture<T> inner) {
            super(owner, Executors.callable(inner, true), null);
            this.inner = inner;
        }

        @Override
        public boolean cancel(boolean mayInterruptIfRunning) {
            inner.cancel(mayInterruptIfRunning);
            return super.cancel(false);
        }

        @Override
        public Object submitted() {
            return PoolTask.submittedOf(inner);
        }

        @Override
        public boolean failOwnFuture(Throwable failure, Executor notices) {
            boolean failed = inner instanceof PoolTask own && own.failOwnFuture(failure, notices);
            if (failed) {
                super.cancel(false);
            }
            return failed;
        }

        @Override
        protected void set(Boolean result) {
            owner.countFailureIn(inner);
            super.set(result);
        }

        @Override
        protected void done() {
            super.done();
            finished.add(inner);
        }
    }
}
