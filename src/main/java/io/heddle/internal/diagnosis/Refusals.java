package io.heddle.internal.diagnosis;

import io.heddle.Finding;
import io.heddle.Finding.Kind;
import io.heddle.PoolStats;
import io.heddle.internal.engine.Verdict;
import io.heddle.internal.util.Text;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The tasks that a pool is turning away or letting expire, from its {@link RecentTrouble}. */
record Refusals(RecentEvents.Window window) {
    private static final long LEAST_SILENCE_NANOS = 1_000_000_000;

    /** A pool that is still full would refuse the next task too, however long ago it refused the last. */
    private static final long SILENCE_WHILE_FULL_NANOS = 30_000_000_000L;

    private static final long WINDOW_NANOS = 5_000_000_000L;
    private static final int LEAST_REFUSALS = 3;
    private static final int NEGLIGIBLE_ONE_IN = 1_000;

    /** Returns nothing unless they are going on now. */
    static Optional<Refusals> of(WatchedPool pool) {
        List<RecentEvents.Window> windows = pool.trouble.refusals.windows();
        if (windows.isEmpty()) {
            return Optional.empty();
        }
        RecentEvents.Window window = windows.get(0);
        for (RecentEvents.Window longer : windows) {
            window = longer.nanos() <= WINDOW_NANOS || window.events() < LEAST_REFUSALS ? longer : window;
        }
        var refusals = new Refusals(window);
        long count = refusals.count();
        boolean isFull = isFull(pool);
        boolean isNotable = count > window.count(RecentTrouble.HELD_BACK)
                && (isFull || (count >= LEAST_REFUSALS && count * NEGLIGIBLE_ONE_IN >= window.completed()));
        return isNotable
                        && pool.trouble.refusals.areOngoing(
                                isFull && window.completed() == 0 ? SILENCE_WHILE_FULL_NANOS : LEAST_SILENCE_NANOS)
                ? Optional.of(refusals)
                : Optional.empty();
    }

    private static boolean isFull(WatchedPool pool) {
        return !pool.queue.holdsTimers()
                && pool.workerList.counts().active() >= pool.sizing.ceiling()
                && pool.queue.sizeWithoutLocking() >= pool.queue.capacity();
    }

    private List<String> causes() {
        return window.causes().stream()
                .filter(cause -> !cause.equals(RecentTrouble.HELD_BACK))
                .toList();
    }

    private long count() {
        return causes().stream().mapToLong(window::count).sum();
    }

    /** Tells whether a faster pool would have had room or time for them. */
    boolean areDueToLoad() {
        String cause = causes().get(0);
        return cause.equals(RecentTrouble.EXPIRED)
                || (!cause.equals(RecentTrouble.OVERRAN)
                        && Verdict.valueOf(cause).suggestsMoreWorkers());
    }

    Finding toFinding(Load load) {
        PoolStats stats = load.last();
        String rate = Text.decimal(count() * 1e9 / Math.max(window.nanos(), LEAST_SILENCE_NANOS / 4));
        return new Finding(
                Kind.REJECTING,
                "The pool is refusing tasks, or letting them expire.",
                "That was " + rate + " tasks a second: " + count() + " in the last " + Text.duration(window.nanos())
                        + ", while "
                        + window.completed() + " completed (threads " + stats.threads()
                        + Text.bound("maximum", stats.maxThreads())
                        + ", queued " + stats.queueSize() + Text.bound("capacity", stats.queueCapacity()) + ")."
                        + causes().stream()
                                .map(cause -> Stacks.line(window.count(cause) + " "
                                        + explain(cause).reason()))
                                .collect(Collectors.joining()),
                (load.work().taskNanos().isEmpty() && load.demand().saturated() ? HangRules.MAY_BE_HUNG : "")
                        + explain(causes().get(0)).advice());
    }

    private record Explanation(String reason, String advice) {}

    private static Explanation explain(String cause) {
        String faster = "Make the pool faster, as any other finding says, or submit fewer tasks.";
        if (cause.equals(RecentTrouble.EXPIRED)) {
            return new Explanation("expired, because their deadline passed in the queue", faster);
        }
        if (cause.equals(RecentTrouble.OVERRAN)) {
            return new Explanation(
                    "expired, because their deadline passed while they ran",
                    "Find what slows the tasks down, or give them a longer deadline.");
        }
        return switch (Verdict.valueOf(cause)) {
            case SHUT_DOWN ->
                new Explanation("were rejected, because the pool is shut down", "Stop the submitters before the pool.");
            case NO_THREAD ->
                new Explanation(
                        "were rejected, because no thread could be started",
                        "Check the thread factory and the system's limit on threads.");
            case OVERDUE, LONG_WAIT ->
                new Explanation("were rejected, because they would have waited longer than maxQueueWait", faster);
            case TOO_LATE -> new Explanation("were rejected, because they would have missed their deadline", faster);
            case OVER_SHARE, TENANT_FULL ->
                new Explanation(
                        "were rejected, because their tenant has used up its share of the queue",
                        "Find the tenant in stats().tenants(), and slow it down or raise its Share.");
            case FULL_OF_HELD_TASKS ->
                new Explanation(
                        "were rejected, because the queue is full of tasks that wait for their keys or tenants",
                        "Find the slow key or tenant. More threads would not help.");
            case FULL, ADMITTED ->
                new Explanation(
                        "were rejected, because the pool is full",
                        faster
                                + " For bursts, raise the queue's capacity. For a batch, let the submitters wait with Rejections.blockFor.");
        };
    }
}
