package io.heddle.internal.lane;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Shows a subclass each stage that is added to a future, once the JDK has set it up. {@code newIncompleteFuture} is too early
 * for that: the JDK may go on to complete the new stage without telling its dependants, since it expects none.
 */
abstract class StageAwareFuture<T extends @Nullable Object> extends CompletableFuture<T> {
    /** Returns the stage, which cannot complete before this future does. */
    abstract <U extends @Nullable Object> CompletableFuture<U> added(CompletableFuture<U> stage);

    /** Returns the stage, which another future can complete alone, and may have made. */
    abstract <U extends @Nullable Object> CompletableFuture<U> addedForEither(CompletableFuture<U> stage);

    /** Adds and returns a stage whose action sees a failure, and which inherits that failure all the same. */
    abstract CompletableFuture<T> addWatching(
            BiConsumer<? super T, ? super Throwable> action,
            Function<BiConsumer<T, Throwable>, CompletableFuture<T>> adding);

    @Override
    public final CompletableFuture<T> copy() {
        return added(super.copy());
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<U> thenApply(
            Function<? super T, ? extends U> function) {
        return added(super.thenApply(function));
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<U> thenApplyAsync(
            Function<? super T, ? extends U> function) {
        return added(super.thenApplyAsync(function));
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<U> thenApplyAsync(
            Function<? super T, ? extends U> function, Executor executor) {
        return added(super.thenApplyAsync(function, executor));
    }

    @Override
    public final CompletableFuture<Void> thenAccept(Consumer<? super T> action) {
        return added(super.thenAccept(action));
    }

    @Override
    public final CompletableFuture<Void> thenAcceptAsync(Consumer<? super T> action) {
        return added(super.thenAcceptAsync(action));
    }

    @Override
    public final CompletableFuture<Void> thenAcceptAsync(Consumer<? super T> action, Executor executor) {
        return added(super.thenAcceptAsync(action, executor));
    }

    @Override
    public final CompletableFuture<Void> thenRun(Runnable action) {
        return added(super.thenRun(action));
    }

    @Override
    public final CompletableFuture<Void> thenRunAsync(Runnable action) {
        return added(super.thenRunAsync(action));
    }

    @Override
    public final CompletableFuture<Void> thenRunAsync(Runnable action, Executor executor) {
        return added(super.thenRunAsync(action, executor));
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<U> thenCompose(
            Function<? super T, ? extends CompletionStage<U>> function) {
        return added(super.thenCompose(function));
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<U> thenComposeAsync(
            Function<? super T, ? extends CompletionStage<U>> function) {
        return added(super.thenComposeAsync(function));
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<U> thenComposeAsync(
            Function<? super T, ? extends CompletionStage<U>> function, Executor executor) {
        return added(super.thenComposeAsync(function, executor));
    }

    @Override
    public final <U extends @Nullable Object, V extends @Nullable Object> CompletableFuture<V> thenCombine(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> function) {
        return added(super.thenCombine(other, function));
    }

    @Override
    public final <U extends @Nullable Object, V extends @Nullable Object> CompletableFuture<V> thenCombineAsync(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> function) {
        return added(super.thenCombineAsync(other, function));
    }

    @Override
    public final <U extends @Nullable Object, V extends @Nullable Object> CompletableFuture<V> thenCombineAsync(
            CompletionStage<? extends U> other,
            BiFunction<? super T, ? super U, ? extends V> function,
            Executor executor) {
        return added(super.thenCombineAsync(other, function, executor));
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<Void> thenAcceptBoth(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> action) {
        return added(super.thenAcceptBoth(other, action));
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<Void> thenAcceptBothAsync(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> action) {
        return added(super.thenAcceptBothAsync(other, action));
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<Void> thenAcceptBothAsync(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> action, Executor executor) {
        return added(super.thenAcceptBothAsync(other, action, executor));
    }

    @Override
    public final CompletableFuture<Void> runAfterBoth(CompletionStage<?> other, Runnable action) {
        return added(super.runAfterBoth(other, action));
    }

    @Override
    public final CompletableFuture<Void> runAfterBothAsync(CompletionStage<?> other, Runnable action) {
        return added(super.runAfterBothAsync(other, action));
    }

    @Override
    public final CompletableFuture<Void> runAfterBothAsync(
            CompletionStage<?> other, Runnable action, Executor executor) {
        return added(super.runAfterBothAsync(other, action, executor));
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<U> handle(
            BiFunction<? super T, Throwable, ? extends U> function) {
        return added(super.handle(function));
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<U> handleAsync(
            BiFunction<? super T, Throwable, ? extends U> function) {
        return added(super.handleAsync(function));
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<U> handleAsync(
            BiFunction<? super T, Throwable, ? extends U> function, Executor executor) {
        return added(super.handleAsync(function, executor));
    }

    @Override
    public final CompletableFuture<T> exceptionally(Function<Throwable, ? extends T> function) {
        return added(super.exceptionally(function));
    }

    @Override
    public final CompletableFuture<T> exceptionallyAsync(Function<Throwable, ? extends T> function) {
        return added(super.exceptionallyAsync(function));
    }

    @Override
    public final CompletableFuture<T> exceptionallyAsync(Function<Throwable, ? extends T> function, Executor executor) {
        return added(super.exceptionallyAsync(function, executor));
    }

    @Override
    public final CompletableFuture<T> exceptionallyCompose(Function<Throwable, ? extends CompletionStage<T>> function) {
        return added(super.exceptionallyCompose(function));
    }

    @Override
    public final CompletableFuture<T> exceptionallyComposeAsync(
            Function<Throwable, ? extends CompletionStage<T>> function) {
        return added(super.exceptionallyComposeAsync(function));
    }

    @Override
    public final CompletableFuture<T> exceptionallyComposeAsync(
            Function<Throwable, ? extends CompletionStage<T>> function, Executor executor) {
        return added(super.exceptionallyComposeAsync(function, executor));
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<U> applyToEither(
            CompletionStage<? extends T> other, Function<? super T, U> function) {
        return addedForEither(super.applyToEither(other, function));
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<U> applyToEitherAsync(
            CompletionStage<? extends T> other, Function<? super T, U> function) {
        return addedForEither(super.applyToEitherAsync(other, function));
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<U> applyToEitherAsync(
            CompletionStage<? extends T> other, Function<? super T, U> function, Executor executor) {
        return addedForEither(super.applyToEitherAsync(other, function, executor));
    }

    @Override
    public final CompletableFuture<Void> acceptEither(CompletionStage<? extends T> other, Consumer<? super T> action) {
        return addedForEither(super.acceptEither(other, action));
    }

    @Override
    public final CompletableFuture<Void> acceptEitherAsync(
            CompletionStage<? extends T> other, Consumer<? super T> action) {
        return addedForEither(super.acceptEitherAsync(other, action));
    }

    @Override
    public final CompletableFuture<Void> acceptEitherAsync(
            CompletionStage<? extends T> other, Consumer<? super T> action, Executor executor) {
        return addedForEither(super.acceptEitherAsync(other, action, executor));
    }

    @Override
    public final CompletableFuture<Void> runAfterEither(CompletionStage<?> other, Runnable action) {
        return addedForEither(super.runAfterEither(other, action));
    }

    @Override
    public final CompletableFuture<Void> runAfterEitherAsync(CompletionStage<?> other, Runnable action) {
        return addedForEither(super.runAfterEitherAsync(other, action));
    }

    @Override
    public final CompletableFuture<Void> runAfterEitherAsync(
            CompletionStage<?> other, Runnable action, Executor executor) {
        return addedForEither(super.runAfterEitherAsync(other, action, executor));
    }

    @Override
    public final CompletableFuture<T> whenComplete(BiConsumer<? super T, ? super Throwable> action) {
        return addWatching(action, watching -> super.whenComplete(watching));
    }

    @Override
    public final CompletableFuture<T> whenCompleteAsync(BiConsumer<? super T, ? super Throwable> action) {
        return addWatching(action, watching -> super.whenCompleteAsync(watching));
    }

    @Override
    public final CompletableFuture<T> whenCompleteAsync(
            BiConsumer<? super T, ? super Throwable> action, Executor executor) {
        return addWatching(action, watching -> super.whenCompleteAsync(watching, executor));
    }
}
