package io.heddle;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** What the engine does to tasks and to a queue of them, whatever their classes. */
final class Tasks {
    private Tasks() {}

    /**
     * Releases whoever waits for a task that will never run. Cancelling a completion service's wrapper publishes the
     * future inside it, so that is done only if the inner future is known and can be cancelled first.
     */
    static void abandon(Runnable queued) {
        Runnable task = queued instanceof Carrier ? futureIn(queued) : queued;
        if (task instanceof TaskFuture<?> own) {
            own.cancelOutsideQueue();
        } else if (task instanceof Future<?> future && !isCompletionServiceWrapper(task)) {
            if (Stages.isStageTask(task)) {
                Stages.fail(task, new CancellationException("The pool dropped this stage's task without running it"));
            }
            future.cancel(false);
        }
        if (queued instanceof Carrier carrier
                && carrier.inner() != null
                && carrier.original() instanceof Future<?> wrapper) {
            wrapper.cancel(false);
        }
    }

    /** Returns the future that a caller holds for a task that has not started, unless that is the pool's own. */
    static @Nullable Future<?> foreignFutureOf(Runnable queued) {
        Runnable task = futureIn(queued);
        if (task instanceof TaskFuture || !(task instanceof Future<?> future)) {
            return null;
        }
        return Stages.isStageTask(task) ? Stages.of(task) : future;
    }

    /** Returns the innermost task that an entry of the queue is known to run. */
    static Runnable futureIn(Runnable entry) {
        Runnable task = entry instanceof ExecutedTimer<?> timer ? timer.executed() : entry;
        return task instanceof Carrier carrier ? Objects.requireNonNullElse(carrier.inner(), carrier.original()) : task;
    }

    /** Returns what was given to {@code execute}, if that is how the entry came into the queue. */
    static Runnable executed(Runnable entry) {
        return Carrier.original(entry instanceof ExecutedTimer<?> timer ? timer.executed() : entry);
    }

    /** Abandons one of many tasks, so that a callback that throws does not keep the others hanging. */
    static void abandonQuietly(Runnable task) {
        try {
            abandon(task);
        } catch (Throwable failure) {
            Failures.report(failure);
        }
    }

    static boolean isCompletionServiceWrapper(Runnable task) {
        return task instanceof FutureTask && task.getClass().getNestHost() == ExecutorCompletionService.class;
    }

    /** Returns {@link Integer#MAX_VALUE} for a queue without bound. For another's queue in motion it is an estimate. */
    static int capacity(BlockingQueue<Runnable> queue) {
        if (queue instanceof HeddleQueue<Runnable> own) {
            return own.capacity();
        }
        int room = queue.remainingCapacity();
        return room > Integer.MAX_VALUE / 2
                ? Integer.MAX_VALUE
                : (int) Math.min((long) room + queue.size(), Integer.MAX_VALUE);
    }

    /** Takes no lock in Heddle's queues. Another's queue can only be asked. */
    static int sizeWithoutLocking(BlockingQueue<Runnable> queue) {
        long size = queue instanceof HeddleQueue<Runnable> own
                ? own.sizeWithoutLocking()
                : queue instanceof TimerQueue timers ? timers.sizeWithoutLocking() : queue.size();
        return (int) Math.min(size, Integer.MAX_VALUE);
    }

    /** Tells whether a task that has run is a future of another's making that holds a failure. It never throws. */
    static boolean isFailedForeignFuture(Runnable task, Options options) {
        try {
            // Classes first: before Java 23, threads that test an object for two interfaces in turn fight over a
            // cache line.
            if (task instanceof ForkJoinTask<?> forked) {
                return forked.isCompletedAbnormally() && !forked.isCancelled();
            }
            if (task instanceof TaskFuture || !(task instanceof Future<?> future) || task instanceof Timer) {
                return false;
            }
            return (options.isFromBuilder() || PlainFutures.runsOnlyJdkCode(future)) && hasFailed(future);
        } catch (Throwable noAnswer) {
            return false;
        }
    }

    private static boolean hasFailed(Future<?> future) throws InterruptedException, TimeoutException {
        // Guava's get throws for an interrupt even when the future is done.
        boolean interrupted = Thread.interrupted();
        try {
            if (future.isDone() && !future.isCancelled()) {
                future.get(0, TimeUnit.NANOSECONDS);
            }
            return false;
        } catch (ExecutionException failed) {
            return true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /**
     * Takes this very task back, and not some other one that equals it. Only a queue that finds its elements by some
     * other means than the argument's {@code equals} is asked for the task itself.
     */
    @SuppressWarnings("CollectionIncompatibleType") // Collection.remove asks its argument what it equals.
    static boolean withdraw(BlockingQueue<Runnable> queue, Runnable task) {
        if (queue instanceof HeddleQueue<Runnable> own) {
            return own.withdraw(task);
        }
        if (queue instanceof TimerQueue && task instanceof Timer) {
            return queue.remove(task);
        }
        try {
            return queue.remove(new Identity(task)) || (holds(queue, task) && queue.remove(task));
        } catch (ClassCastException | OutOfMemoryError queueWantsATaskOrHeapIsFull) {
            return queue.remove(task);
        }
    }

    private static boolean holds(BlockingQueue<Runnable> queue, Runnable task) {
        return Arrays.stream(queue.toArray()).anyMatch(queued -> queued == task);
    }

    /** Empties a queue, including the entries that {@code drainTo} leaves because they are not due. */
    static void drain(BlockingQueue<Runnable> queue, List<Runnable> tasks) {
        queue.drainTo(tasks);
        if (!queue.isEmpty()) {
            for (Runnable task : List.copyOf(queue)) {
                if (queue.remove(task)) {
                    tasks.add(task);
                }
            }
        }
    }

    static boolean isCancelled(Runnable task) {
        return Carrier.original(task) instanceof Future<?> future && future.isCancelled();
    }

    /** Tells whether a worker that asked the queue now would get a task. */
    static boolean hasDueTask(BlockingQueue<Runnable> queue) {
        if (queue instanceof TimerQueue timers) {
            return timers.mayHaveDueTimer();
        }
        return isDue(queue.peek());
    }

    static boolean isDue(@Nullable Runnable first) {
        return first instanceof Delayed delayed ? delayed.getDelay(TimeUnit.NANOSECONDS) <= 0 : first != null;
    }

    private static final class Identity {
        private final Runnable task;

        Identity(Runnable task) {
            this.task = task;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other == task;
        }

        @Override
        public int hashCode() {
            return task.hashCode();
        }
    }
}
