package io.heddle.internal.task;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinTask;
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
        try (Finder finder = new Finder(task)) {
            finder.writeObject(task);
        } catch (Found found) {
            return found.stage;
        } catch (IOException | SecurityException notToBeSeen) {
            return null;
        }
        return null;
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

        Finder(Runnable task) throws IOException {
            super(OutputStream.nullOutputStream());
            this.task = task;
            enableReplaceObject(true);
        }

        @Override
        protected @Nullable Object replaceObject(Object field) {
            if (field instanceof CompletableFuture<?> stage) {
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
