package io.heddle;

import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Applies a builder's {@code taskDecorator}, on the submitting thread and once for each task.
 *
 * <p>A task with a future of the pool's is decorated inside that future. Any other goes into a {@link Carrier}, which
 * the pool takes off again wherever it gives the task back.
 */
final class Decoration {
    private final UnaryOperator<Runnable> decorator;

    /** Set between a call of {@code newTaskFor} and the {@code execute} that follows it. */
    @SuppressWarnings("ThreadLocalUsage") // Each pool decorates for itself.
    private final ThreadLocal<@Nullable Boolean> madeFuture = new ThreadLocal<>();

    Decoration(UnaryOperator<Runnable> decorator) {
        this.decorator = decorator;
    }

    /** Returns what the caller holds. */
    static Runnable original(Runnable queued) {
        return queued instanceof Carrier carrier ? carrier.original : queued;
    }

    Runnable decorate(Runnable task) {
        return Arguments.notNull(decorator.apply(task), "the result of taskDecorator");
    }

    <V extends @Nullable Object> Callable<V> decorate(Callable<V> task) {
        Call<V> call = new Call<>(task);
        Runnable decorated = decorate(call);
        return () -> {
            decorated.run();
            return call.outcome();
        };
    }

    void noteNewFuture() {
        madeFuture.set(true);
    }

    /**
     * Tells whether a task given to {@code execute} has been decorated inside. A completion service's wrapper has been
     * if the service has just asked this pool for the future in it.
     */
    boolean isDecoratedInside(Runnable task, Engine engine) {
        boolean afterNewFuture = madeFuture.get() != null;
        madeFuture.set(null);
        return task instanceof TaskFuture<?> future
                ? future.belongsTo(engine)
                : afterNewFuture && Tasks.isCompletionServiceWrapper(task);
    }

    Runnable carry(Runnable task) {
        return new Carrier(task, decorate(task));
    }

    /** Stands in for a task in the queue. In a priority queue it takes the task's place in the order. */
    @SuppressWarnings("ComparableType") // The other element may be a future.
    private record Carrier(Runnable original, Runnable decorated) implements Runnable, Comparable<Object> {
        @Override
        public void run() {
            decorated.run();
        }

        @Override
        @SuppressWarnings("unchecked") // As in the queue itself, tasks that do not compare give a ClassCastException.
        public int compareTo(Object other) {
            return ((Comparable<Object>) original).compareTo(ComparableFuture.keyOf(other));
        }

        @Override
        public String toString() {
            return original.toString();
        }
    }

    /** A callable as the runnable that a decorator takes. The decorator sees what it throws. */
    private static final class Call<V extends @Nullable Object> implements Runnable {
        private final Callable<V> task;
        private volatile @Nullable Callable<V> outcome;

        Call(Callable<V> task) {
            this.task = task;
        }

        @Override
        public void run() {
            try {
                V result = task.call();
                outcome = () -> result;
            } catch (Throwable failure) {
                outcome = () -> {
                    throw Failures.<RuntimeException>unchecked(failure);
                };
                throw Failures.<RuntimeException>unchecked(failure);
            }
        }

        /** A decorator that swallows the failure, or skips the task, has no result to offer in its place. */
        V outcome() throws Exception {
            Callable<V> known = outcome;
            if (known == null) {
                throw new IllegalStateException("taskDecorator did not run " + task + ", so it has no result");
            }
            return known.call();
        }

        @Override
        public String toString() {
            return task.toString();
        }
    }
}
