package io.heddle;

import java.lang.System.Logger.Level;
import java.util.function.Consumer;

/** Reports each stuck task to a listener, once. */
final class Watchdog extends Patrol {
    private static final int LOOKS_PER_THRESHOLD = 4;
    private static final long SHORTEST_INTERVAL_NANOS = 1_000_000;
    private static final long LONGEST_INTERVAL_NANOS = 1_000_000_000;

    private final Consumer<? super StuckTask> listener;
    private final Options options;
    private final LongTasks longTasks;

    Watchdog(Consumer<? super StuckTask> listener, Options options, Roster roster) {
        super("watchdog", options, roster);
        this.listener = listener;
        this.options = options;
        longTasks = new LongTasks(roster);
    }

    @Override
    long look() {
        long threshold = options.observation().stuckAfterNanos();
        longTasks.find(threshold, true).forEach(this::report);
        return Math.min(Math.max(threshold / LOOKS_PER_THRESHOLD, SHORTEST_INTERVAL_NANOS), LONGEST_INTERVAL_NANOS);
    }

    private void report(StuckTask task) {
        try {
            listener.accept(task);
        } catch (Throwable failure) {
            Failures.log(Level.WARNING, options.title() + " has a stuck-task listener that threw", failure);
        }
    }
}
