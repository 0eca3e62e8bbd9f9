package io.heddle.internal.diagnosis;

import io.heddle.Finding;
import io.heddle.Finding.Kind;
import io.heddle.PoolStats;
import io.heddle.internal.engine.Worker;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.Text;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds a pool whose tasks do not end, and says where they are. */
final class HangRules {
    static final int EXPLOSION_THREADS = 250;

    /** Begins the advice for a symptom that a hang would explain, before it has lasted long enough to be a stall. */
    static final String MAY_BE_HUNG =
            "No task is finishing, so the pool may hang: diagnose with a shorter time to see the stacks. ";

    /** A maximum from here on is too high to stop an explosion before the system does. */
    private static final int USELESS_MAXIMUM = 1_000;

    private static final int USELESS_VIRTUAL_MAXIMUM = 1_000_000;
    private static final int NEWEST_WORKERS = 8;
    private static final int MOST_STUCK_TASKS = 8;

    private HangRules() {}

    static Optional<Finding> threadExplosion(WatchedPool pool, Load load) {
        PoolStats stats = load.last();
        Load.Work work = load.work();
        if (work.busy() < EXPLOSION_THREADS
                || stats.chosenThreads().isPresent()
                || work.computing() > work.busy() / 2
                || load.interval().completed() > work.busy() / 4) {
            return Optional.empty();
        }
        List<Worker> workers = pool.workersInTasks();
        boolean isVirtual = Stacks.threadsOf(workers, 1).stream().anyMatch(Parker::isVirtual);
        if (stats.maxThreads() < (isVirtual ? USELESS_VIRTUAL_MAXIMUM : USELESS_MAXIMUM)
                || !(stats.threads() > load.first().threads() || growsSlowly(pool))) {
            return Optional.empty();
        }
        return Optional.of(
                new Finding(
                        Kind.THREAD_EXPLOSION,
                        "The pool keeps starting threads, because its tasks block and it has no useful maximum.",
                        "It has " + stats.threads() + " threads" + Text.bound("maximum", stats.maxThreads())
                                + ", and is still gaining more. In "
                                + Text.duration(load.interval().elapsed()) + ", "
                                + Text.count(load.interval().completed(), "task") + " completed."
                                + Stacks.grouped(workers),
                        "Put a time limit on what they wait for. Give the pool a maximum that it can serve, with resize or selfSizing."));
    }

    /** Tells whether the newest worker is younger than the pauses between those before it would let one expect. */
    private static boolean growsSlowly(WatchedPool pool) {
        long[] ages = pool.longTasks.running().stream()
                .limit(NEWEST_WORKERS)
                .takeWhile(task -> task.number() == 0)
                .mapToLong(LongTasks.Running::nanos)
                .toArray();
        return IntStream.range(1, ages.length).anyMatch(index -> ages[0] < 2 * (ages[index] - ages[index - 1]));
    }

    static Optional<Finding> stalled(WatchedPool pool, Load load, long stuckAfterNanos) {
        PoolStats stats = load.last();
        boolean tasksWait = load.demand().saturated() || stats.oldestWait().isPresent();
        if (!tasksWait || load.interval().completed() > 0) {
            return Optional.empty();
        }
        List<Worker> workers = pool.workersInTasks();
        long quiet = workers.isEmpty()
                ? Math.min(
                        pool.longTasks.quietNanos(),
                        stats.oldestWait().orElse(Duration.ZERO).toNanos())
                : pool.longTasks.quietNanos();
        if (quiet < stuckAfterNanos) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                Kind.STALLED,
                "Tasks wait, and none has finished for " + Text.duration(stuckAfterNanos) + ".",
                "With " + Text.count(stats.queueSize(), "task") + " queued, none has finished in the last "
                        + Text.duration(quiet) + ", and " + workers.size() + " are running." + Stacks.grouped(workers),
                workers.isEmpty()
                        ? "No thread is taking them. Check the thread factory and the system's limit on threads."
                        : "Restore what the threads wait for, and put a time limit on it or give the pool a deadline."
                                + " More threads would probably get stuck too."));
    }

    static List<Finding> stuckTasks(WatchedPool pool, long stuckAfterNanos) {
        long all = pool.longTasks.running().stream()
                .filter(task -> task.nanos() >= stuckAfterNanos)
                .count();
        String others = all > MOST_STUCK_TASKS ? " It is one of " + all + "." : "";
        return pool.longTasks.longest(stuckAfterNanos, MOST_STUCK_TASKS).stream()
                .map(task -> new Finding(
                        Kind.STUCK_TASK,
                        "A task has run for longer than " + Text.duration(stuckAfterNanos) + "." + others,
                        task.toString(),
                        "Put a time limit on what it waits for, or move long tasks to a pool of their own."))
                .toList();
    }
}
