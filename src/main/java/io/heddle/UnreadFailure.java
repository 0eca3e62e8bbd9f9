package io.heddle;

import java.lang.System.Logger.Level;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The failure of a future, which is reported when the future is collected unless somebody has read it by then. */
final class UnreadFailure implements Runnable {
    private final Throwable failure;
    private final Options options;
    private volatile boolean read;

    private UnreadFailure(Throwable failure, Options options) {
        this.failure = failure;
        this.options = options;
    }

    static UnreadFailure watch(Future<?> future, Throwable failure, Options options) {
        UnreadFailure unread = new UnreadFailure(failure, options);
        Cleanups.CLEANER.register(future, unread);
        return unread;
    }

    /** Does what {@code Future.exceptionNow} does from Java 19, where the JDK's own would read the failure unseen. */
    static Throwable readNow(Future<?> future, @Nullable UnreadFailure unread) {
        if (!future.isDone() || future.isCancelled() || unread == null) {
            throw new IllegalStateException("The task has not failed: " + future);
        }
        unread.setRead(true);
        return unread.failure;
    }

    void setRead(boolean read) {
        this.read = read;
    }

    @Override
    public void run() {
        if (read) {
            return;
        }
        if (options.failureListener() != null) {
            options.reportFailure(failure);
        } else {
            Failures.log(Level.ERROR, options.title() + " ran a task that failed, and nobody read its future", failure);
        }
    }
}
