package io.heddle.internal.task;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinTask;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stage that a task from {@code CompletableFuture} would complete, which no public method gives.
 *
 * <p>Such a task implements {@code Serializable}, and its stage is the first future among its fields. So the task is
 * written to a stream that replaces every other object with null, and that stops at that future. The user's objects are
 * never serialized.
 */
public final class Stages {
    private Stages() {}

    static boolean isStageTask(Runnable task) {
        return task instanceof ForkJoinTask && task.getClass().getNestHost() == CompletableFuture.class;
    }

    /** Returns null for any other task, and for one that has started. */
    public static @Nullable CompletableFuture<?> of(Runnable task) {
        if (!isStageTask(task)) {
            return null;
        }
        try (Finder finder = new Finder(task, true)) {
            finder.writeObject(task);
        } catch (Found found) {
            return found.stage;
        } catch (IOException | SecurityException notToBeSeen) {
            return null;
        }
        return null;
    }

    /** Returns the function of a stage that has not started, which is its task's last field. Otherwise it returns the task. */
    static Object functionOf(Runnable task) {
        if (!isStageTask(task)) {
            return task;
        }
        try (Finder finder = new Finder(task, false)) {
            finder.writeObject(task);
            Object last = finder.latest;
            return last instanceof Runnable
                            || last instanceof Supplier
                            || last instanceof Function
                            || last instanceof BiFunction
                            || last instanceof Consumer
                            || last instanceof BiConsumer
                    ? last
                    : task;
        } catch (IOException | SecurityException notToBeSeen) {
            return task;
        }
    }

    /** Completes the stage of a task that will never run, and so its dependants too. */
    public static void fail(Runnable task, Throwable failure) {
        CompletableFuture<?> stage = of(task);
        try {
            if (stage != null) {
                stage.completeExceptionally(failure);
            }
        } catch (UnsupportedOperationException minimalStage) {
            // Only its own task can complete a stage that comes from minimalCompletionStage.
        }
    }

    private static final class Finder extends ObjectOutputStream {
        private final Runnable task;
        private final boolean stopsAtStage;
        private @Nullable Object latest;

        Finder(Runnable task, boolean stopsAtStage) throws IOException {
            super(OutputStream.nullOutputStream());
            this.task = task;
            this.stopsAtStage = stopsAtStage;
            enableReplaceObject(true);
        }

        @Override
        protected @Nullable Object replaceObject(Object field) {
            latest = field;
            if (stopsAtStage && field instanceof CompletableFuture<?> stage) {
                throw new Found(stage);
            }
            return field == task ? task : null;
        }
    }

    @SuppressWarnings("serial") // Never serialized.
    private static final class Found extends RuntimeException {
        final CompletableFuture<?> stage;

        Found(CompletableFuture<?> stage) {
            super(null, null, false, false);
            this.stage = stage;
        }
    }
}
