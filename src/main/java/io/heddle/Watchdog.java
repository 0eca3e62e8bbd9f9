package io.heddle;

import java.lang.System.Logger.Level;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reports stuck tasks to a listener, from a thread of its own that exists only while the pool has work.
 *
 * <p>A worker becomes busy and then reads {@code armed}. The thread clears {@code armed} and then looks for a busy
 * worker. So while one is busy, either the thread carries on or that worker starts another.
 *
 * <p>The thread stays for at least one interval. Otherwise each of a trickle of short tasks could have to start one.
 */
final class Watchdog implements Runnable {
    private static final int LOOKS_PER_THRESHOLD = 4;
    private static final long SHORTEST_INTERVAL_NANOS = 1_000_000;
    private static final long LONGEST_INTERVAL_NANOS = 1_000_000_000;

    private final AtomicBoolean armed = new AtomicBoolean();
    private final Consumer<? super StuckTask> listener;
    private final Options options;
    private final Roster roster;
    private final LongTasks longTasks;
    private final ThreadFactory threads;
    private volatile @Nullable Thread thread;
    private volatile boolean stopped;

    Watchdog(Consumer<? super StuckTask> listener, Options options, Roster roster) {
        this.listener = listener;
        this.options = options;
        this.roster = roster;
        longTasks = new LongTasks(roster);
        threads = new NamedThreadFactory("watchdog-of-" + options.name(), true);
    }

    void workerBecameBusy() {
        if (!armed.get() && armed.compareAndSet(false, true)) {
            try {
                threads.newThread(this).start();
            } catch (Throwable failure) {
                // The worker has a task in hand, and must not be harmed. The next one to wake tries again.
                armed.set(false);
                Failures.log(Level.WARNING, options.title() + " could not start its watchdog", failure);
            }
        }
    }

    void stop() {
        stopped = true;
        Thread current = thread;
        if (current != null) {
            Parker.system.unpark(current);
        }
    }

    @Override
    public void run() {
        thread = Thread.currentThread();
        long threshold = options.observation().stuckAfterNanos();
        long interval =
                Math.min(Math.max(threshold / LOOKS_PER_THRESHOLD, SHORTEST_INTERVAL_NANOS), LONGEST_INTERVAL_NANOS);
        do {
            longTasks.find(threshold, true).forEach(this::report);
            // A listener may leave an interrupt behind, which would end every park at once.
            Thread.interrupted();
            if (!stopped) {
                Parker.system.park(this, interval);
            }
        } while (!stopped && staysArmed());
    }

    private boolean staysArmed() {
        if (anyWorkerIsBusy()) {
            return true;
        }
        armed.set(false);
        return anyWorkerIsBusy() && armed.compareAndSet(false, true);
    }

    private boolean anyWorkerIsBusy() {
        return roster.members().stream().anyMatch(Worker::isBusy);
    }

    private void report(StuckTask task) {
        try {
            listener.accept(task);
        } catch (Throwable failure) {
            Failures.log(Level.WARNING, options.title() + " has a stuck-task listener that threw", failure);
        }
    }
}
