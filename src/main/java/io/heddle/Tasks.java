package io.heddle;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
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
     * Releases whoever waits for a task that will never run. A completion service's wrapper is left alone: cancelling
     * it would publish its inner future unfinished, and the thread that took that future would block on it.
     */
    static void abandon(Runnable queued) {
        Runnable task = queued instanceof Carrier ? futureIn(queued) : queued;
        if (task instanceof TaskFuture<?> own) {
            own.cancelOutsideQueue();
        } else if (task instanceof Future<?> future && !isCompletionServiceWrapper(task)) {
            future.cancel(false);
        }
    }

    /** Returns the innermost task that an entry of the queue is known to run. */
    static Runnable futureIn(Runnable entry) {
        Runnable task = entry instanceof ExecutedTimer<?> timer ? timer.executed() : entry;
        return task instanceof Carrier carrier ? Objects.requireNonNullElse(carrier.inner(), carrier.original()) : task;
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

    /** Tells whether a task that has run is a future of another's making that holds a failure. */
    static boolean isFailedForeignFuture(Runnable task) {
        // Classes first: before Java 23, threads that test an object for two interfaces in turn fight over a cache
        // line.
        if (task instanceof ForkJoinTask<?> forked) {
            return forked.isCompletedAbnormally() && !forked.isCancelled();
        }
        if (task instanceof TaskFuture || task instanceof Timer || !(task instanceof Future<?> future)) {
            return false;
        }
        // Guava's get throws for an interrupt even when the future is done.
        boolean interrupted = Thread.interrupted();
        try {
            if (future.isDone() && !future.isCancelled()) {
                future.get(0, TimeUnit.NANOSECONDS);
            }
            return false;
        } catch (ExecutionException failed) {
            return true;
        } catch (InterruptedException | TimeoutException | RuntimeException noAnswer) {
            return false;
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
        try {
            return queue.remove(new Identity(task)) || (holds(queue, task) && queue.remove(task));
        } catch (ClassCastException queueWantsATask) {
            return queue.remove(task);
        }
    }

    private static boolean holds(BlockingQueue<Runnable> queue, Runnable task) {
        return Arrays.stream(queue.toArray()).anyMatch(queued -> queued == task);
    }

    /** Empties a queue, including the entries that {@code drainTo} leaves because they are not due. */
    static List<Runnable> drain(BlockingQueue<Runnable> queue) {
        List<Runnable> tasks = new ArrayList<>();
        queue.drainTo(tasks);
        if (!queue.isEmpty()) {
            for (Runnable task : List.copyOf(queue)) {
                if (queue.remove(task)) {
                    tasks.add(task);
                }
            }
        }
        return tasks;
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
