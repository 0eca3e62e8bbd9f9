package io.heddle.internal.engine;

import java.util.Arrays;

/**
 * Passes each event on to a pool's listeners, in the order in which they were added. Those that hear of each task
 * are added while the pool's parts are being made, and are published with those.
 */
public final class PoolListeners implements PoolListener {
    private static final PoolListener[] NONE = {};

    private volatile PoolListener[] all = NONE;
    private PoolListener[] perTaskListeners = NONE;

    public void add(PoolListener listener) {
        addLate(listener);
        if (listener.hearsOfEachTask()) {
            perTaskListeners = with(perTaskListeners, listener);
        }
    }

    /** Adds a listener to a pool that is in use. It does not hear of each task. Only one thread calls this at a time. */
    public void addLate(PoolListener listener) {
        all = with(all, listener);
    }

    private static PoolListener[] with(PoolListener[] listeners, PoolListener another) {
        PoolListener[] more = Arrays.copyOf(listeners, listeners.length + 1);
        more[listeners.length] = another;
        return more;
    }

    @Override
    public void taskQueued(Runnable entry) {
        for (PoolListener listener : perTaskListeners) {
            listener.taskQueued(entry);
        }
    }

    @Override
    public void taskRejected(Runnable task, Verdict reason) {
        for (PoolListener listener : all) {
            listener.taskRejected(task, reason);
        }
    }

    @Override
    public void taskRefused(Verdict reason) {
        for (PoolListener listener : all) {
            listener.taskRefused(reason);
        }
    }

    @Override
    public void submitterHeldBack() {
        for (PoolListener listener : all) {
            listener.submitterHeldBack();
        }
    }

    @Override
    public void taskFailed(Throwable failure) {
        for (PoolListener listener : all) {
            listener.taskFailed(failure);
        }
    }

    @Override
    public void taskTimed(long runNanos) {
        for (PoolListener listener : perTaskListeners) {
            listener.taskTimed(runNanos);
        }
    }

    @Override
    public void taskExpired(boolean wasTaken) {
        for (PoolListener listener : all) {
            listener.taskExpired(wasTaken);
        }
    }

    @Override
    public void taskOverran(boolean hardlyQueued) {
        for (PoolListener listener : all) {
            listener.taskOverran(hardlyQueued);
        }
    }

    @Override
    public void seriesEnded(String task, Throwable failure) {
        for (PoolListener listener : all) {
            listener.seriesEnded(task, failure);
        }
    }

    @Override
    public void workerStarted() {
        for (PoolListener listener : all) {
            listener.workerStarted();
        }
    }

    @Override
    public void workerBecameBusy() {
        for (PoolListener listener : all) {
            listener.workerBecameBusy();
        }
    }

    @Override
    public void workerAwaitsFuture() {
        for (PoolListener listener : all) {
            listener.workerAwaitsFuture();
        }
    }

    @Override
    public void workerStopped(long completedTasks) {
        for (PoolListener listener : all) {
            listener.workerStopped(completedTasks);
        }
    }

    @Override
    public void poolTerminated() {
        for (PoolListener listener : all) {
            listener.poolTerminated();
        }
    }
}
