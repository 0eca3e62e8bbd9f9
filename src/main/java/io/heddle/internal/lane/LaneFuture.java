package io.heddle.internal.lane;

import io.heddle.internal.failure.UnreadFailures;
import io.heddle.internal.future.FutureTracker;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.WatchedStage;
import io.heddle.internal.util.Arguments;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A lane's future, or a stage that depends on one. Completing the first from outside stops its task before any dependant
 * runs. Both run their async stages on the lane, and report a failure that nobody reads.
 *
 * <p>A failure counts as read once a caller has got it, or once a stage depends on this one. That stage then handles the
 * failure or inherits it, so only the end of a chain reports it.
 */
final class LaneFuture<T extends @Nullable Object> extends StageAwareFuture<T> implements WatchedStage {
    /** The lane, without its key. */
    interface Host {
        /** Returns an executor for a stage that the current thread is adding. */
        Executor newStageExecutor();

        UnreadFailures unreadFailures();
    }

    /** The task that a future cannot complete without. */
    interface Source {
        /** Keeps the task from starting, and from completing its future. */
        void stop(boolean interrupt);

        /** Called before a wait for the task's future or for a stage of it. */
        void beforeWaiting(CompletableFuture<?> awaited, boolean isTimed);

        /** Tells a listener that hears of each failed task, and returns false if there is none. */
        boolean tellListener(Throwable failure);
    }

    final FutureTracker tracker = new FutureTracker();
    private final Host host;
    private final boolean isStage;

    /** Cleared on completion, so that keeping a future does not keep its task in memory. */
    private volatile @Nullable Source source;

    /** The failure that the listener for tasks has been given, shared by a future and its stages. Null without such a listener. */
    private final @Nullable AtomicReference<@Nullable Throwable> told;

    // These are about dependants that the pool or the JDK adds for its own ends. They are plain and pair with nothing.
    // If two threads race, a failure counts as read.
    private @Nullable Thread addingOwnDependant;
    private int ownDependants;

    LaneFuture(Host host, Source source) {
        this.host = host;
        this.source = source;
        isStage = false;
        told = host.unreadFailures().handler().hearsOfTasks() ? new AtomicReference<>() : null;
    }

    private LaneFuture(LaneFuture<?> before) {
        host = before.host;
        source = before.source;
        isStage = true;
        told = before.told;
    }

    @Override
    public Executor defaultExecutor() {
        return host.newStageExecutor();
    }

    @Override
    public <U extends @Nullable Object> CompletableFuture<U> newIncompleteFuture() {
        if (addingOwnDependant == Thread.currentThread()) {
            addingOwnDependant = null;
            ownDependants++;
            return new CompletableFuture<>();
        }
        markRead();
        return new LaneFuture<>(this);
    }

    @Override
    <U extends @Nullable Object> CompletableFuture<U> added(CompletableFuture<U> stage) {
        if (stage instanceof LaneFuture<U> own) {
            own.watch((result, failure) -> own.stageCompleted(failure));
        }
        return stage;
    }

    /** It can complete without this future's task, so a wait for it is no deadlock. */
    @Override
    <U extends @Nullable Object> CompletableFuture<U> addedForEither(CompletableFuture<U> stage) {
        if (stage instanceof LaneFuture<U> own) {
            own.source = null;
        }
        return added(stage);
    }

    @Override
    CompletableFuture<T> addWatching(
            BiConsumer<? super T, ? super Throwable> action,
            Function<BiConsumer<T, Throwable>, CompletableFuture<T>> adding) {
        Arguments.notNull(action, "action");
        var sawFailure = new AtomicBoolean();
        CompletableFuture<T> stage = adding.apply((result, failure) -> {
            sawFailure.set(failure != null);
            action.accept(result, failure);
        });
        if (stage instanceof LaneFuture<T> own) {
            own.watch((result, failure) -> own.stageCompleted(sawFailure.get() ? null : failure));
        }
        return stage;
    }

    private void watch(BiConsumer<? super T, ? super @Nullable Throwable> action) {
        addingOwnDependant = Thread.currentThread();
        try {
            CompletableFuture<T> unused = whenComplete(action);
        } finally {
            addingOwnDependant = null;
        }
    }

    @Override
    public void whenDone(Runnable action) {
        watch((result, failure) -> action.run());
    }

    private void stageCompleted(@Nullable Throwable failure) {
        source = null;
        if (failure != null
                && !(causeOf(failure) instanceof CancellationException)
                && (told == null || told.get() != causeOf(failure))) {
            tracker.watch(this, causeOf(failure), host.unreadFailures());
        }
    }

    private static Throwable causeOf(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }

    private void markRead() {
        tracker.setRead(this, true);
    }

    // Completion.

    void completeByTask(T result) {
        source = null;
        super.complete(result);
    }

    /** Fails the future of a task that has ended or been stopped. */
    boolean completeWithFailure(Throwable failure) {
        Source task = source;
        // A dependant from allOf and the like calls no method of this class, and can only be counted.
        boolean hasReaders = getNumberOfDependents() > ownDependants;
        if (told != null && !isStage) {
            told.compareAndSet(null, causeOf(failure));
        }
        boolean completed = super.completeExceptionally(failure);
        source = null;
        if (completed
                && !isStage
                && !isCancelled()
                && (task == null || !task.tellListener(causeOf(failure)))
                && !hasReaders) {
            tracker.watch(this, causeOf(failure), host.unreadFailures());
        }
        return completed;
    }

    /** Nobody else will complete the future of a stopped task, so without memory this waits until there is some. */
    private boolean failStopped(Throwable failure) {
        while (true) {
            try {
                return completeWithFailure(failure);
            } catch (OutOfMemoryError heapIsFull) {
                if (isStage || isDone()) {
                    throw heapIsFull;
                }
                Parker.system.waitForMemory(this);
            }
        }
    }

    private void stopTask(boolean interrupt) {
        Source task = source;
        if (task != null && !isStage) {
            task.stop(interrupt);
        }
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        // Made first, so that a stopped task's future is not left incomplete for want of memory.
        var cancellation = new CancellationException();
        stopTask(mayInterruptIfRunning);
        return failStopped(cancellation) || isCancelled();
    }

    @Override
    public boolean complete(T result) {
        stopTask(true);
        source = null;
        return super.complete(result);
    }

    @Override
    public boolean completeExceptionally(Throwable failure) {
        Arguments.notNull(failure, "failure");
        stopTask(true);
        return failStopped(failure);
    }

    @Override
    public CompletableFuture<T> orTimeout(long timeout, TimeUnit unit) {
        addingOwnDependant = Thread.currentThread();
        try {
            return super.orTimeout(timeout, unit);
        } finally {
            addingOwnDependant = null;
        }
    }

    @Override
    public CompletableFuture<T> completeOnTimeout(T value, long timeout, TimeUnit unit) {
        addingOwnDependant = Thread.currentThread();
        try {
            return super.completeOnTimeout(value, timeout, unit);
        } finally {
            addingOwnDependant = null;
        }
    }

    // Reading.

    private void beforeWaiting(boolean isTimed) {
        Source task = source;
        if (task != null && !isDone()) {
            task.beforeWaiting(this, isTimed);
        }
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        beforeWaiting(false);
        try {
            return super.get();
        } catch (ExecutionException failed) {
            markRead();
            throw failed;
        }
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        if (timeout > 0) {
            beforeWaiting(true);
        }
        try {
            return super.get(timeout, unit);
        } catch (ExecutionException failed) {
            markRead();
            throw failed;
        }
    }

    @Override
    public T join() {
        beforeWaiting(false);
        try {
            return super.join();
        } catch (CompletionException failed) {
            markRead();
            throw failed;
        }
    }

    @Override
    public T getNow(T valueIfAbsent) {
        return isDone() ? join() : valueIfAbsent;
    }

    /** Overrides the method that {@code Future} has from Java 19. */
    public Throwable exceptionNow() {
        return FutureTracker.readFailure(this);
    }

    /** Another future calls this when it comes to depend on this one. */
    @Override
    public CompletableFuture<T> toCompletableFuture() {
        markRead();
        return this;
    }

    @Override
    public CompletionStage<T> minimalCompletionStage() {
        markRead();
        return super.minimalCompletionStage();
    }
}
