package io.heddle.internal.future;

import io.heddle.internal.util.Failures;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Adapts a {@code Callable} to the {@code Runnable} that a decorator takes. The decorator sees what it throws. */
final class DecoratedCall<V extends @Nullable Object> implements Runnable {
    private final Callable<V> task;
    private volatile @Nullable Callable<V> outcome;

    private DecoratedCall(Callable<V> task) {
        this.task = task;
    }

    /** Calls the decorator now, and returns a callable that runs what it gave. */
    static <V extends @Nullable Object> Callable<V> of(Callable<V> task, UnaryOperator<Runnable> decorator) {
        DecoratedCall<V> call = new DecoratedCall<>(task);
        Runnable decorated = decorator.apply(call);
        return () -> {
            decorated.run();
            return call.outcome();
        };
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

    /**
     * Returns or throws what the task did, even if the decorator swallowed the failure. Fails if the task was skipped.
     */
    private V outcome() throws Exception {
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
