package io.heddle.internal.monitor;

import io.heddle.StuckTask;
import io.heddle.internal.diagnosis.LongTasks;
import io.heddle.internal.engine.Patrol;
import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.util.Failures;
import io.heddle.internal.util.HelperThreads;
import io.heddle.internal.util.Text;
import java.lang.System.Logger.Level;
import java.util.function.Consumer;

/** Reports each stuck task to a listener, once. */
public final class Watchdog extends Patrol {
    private static final int LOOKS_PER_THRESHOLD = 4;
    private static final long SHORTEST_INTERVAL_NANOS = 1_000_000;
    private static final long LONGEST_INTERVAL_NANOS = 1_000_000_000;

    private final Consumer<? super StuckTask> listener;
    private final String title;
    private final long threshold;
    private final LongTasks longTasks;

    public Watchdog(
            HelperThreads helpers, WorkerList workerList, long threshold, Consumer<? super StuckTask> listener) {
        super("watchdog", helpers, workerList);
        title = Text.title(helpers.poolName());
        this.threshold = threshold;
        this.listener = listener;
        longTasks = new LongTasks(workerList);
    }

    @Override
    public void workerStarted() {
        ensureRunning();
    }

    @Override
    public void workerBecameBusy() {
        ensureRunning();
    }

    @Override
    protected long look() {

        longTasks.findNew(threshold).forEach(this::report);
        return Math.min(Math.max(threshold / LOOKS_PER_THRESHOLD, SHORTEST_INTERVAL_NANOS), LONGEST_INTERVAL_NANOS);
    }

    private void report(StuckTask task) {
        try {
            listener.accept(task);
        } catch (Throwable failure) {
            Failures.log(Level.WARNING, title + " has a stuck-task listener that threw", failure);
        }
    }
}
