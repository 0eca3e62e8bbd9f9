package io.heddle.internal.monitor;

import io.heddle.PoolStats;
import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.engine.Verdict;
import org.jspecify.annotations.Nullable;

/** Turns one pool's events into those of the Flight Recorder, while that is running. */
public final class JfrListener implements PoolListener, JfrStatistics.Source {
    final String name;
    private final Statistics statistics;
    private volatile @Nullable PoolStats lastEmitted;

    public JfrListener(String name, Statistics statistics) {
        this.name = name;
        this.statistics = statistics;
    }

    @Override
    public void emitStatistics() {
        PoolStats previous = lastEmitted;
        PoolStats now = statistics.get();
        lastEmitted = now;
        JfrEvents.statistics(name, now, previous == null ? now : now.minus(previous));
    }

    @Override
    public void taskRejected(Runnable task, Verdict reason) {
        try {
            if (Jfr.isOn()) {
                JfrEvents.rejected(name, task, reason);
            }
        } catch (Throwable failure) {
            LostEvents.note(failure);
        }
    }

    @Override
    public void workerStarted() {
        try {
            if (Jfr.AVAILABLE) {
                JfrStatistics.workerStarted(this);
            }
            if (Jfr.isOn()) {
                JfrEvents.workerStarted(name);
            }
        } catch (Throwable failure) {
            // A security manager may forbid it, say. The worker has tasks to run all the same.
            LostEvents.note(failure);
        }
    }

    @Override
    public void workerStopped(long completedTasks) {
        try {
            if (Jfr.AVAILABLE) {
                JfrStatistics.workerStopped(this);
            }
            if (Jfr.isOn()) {
                JfrEvents.workerStopped(name, completedTasks);
            }
        } catch (Throwable failure) {
            LostEvents.note(failure);
        }
    }
}
