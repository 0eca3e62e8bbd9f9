package io.heddle.internal.monitor;

import io.heddle.Finding;
import io.heddle.Finding.Kind;
import io.heddle.PoolStats;
import io.heddle.StuckTask;
import io.heddle.internal.measure.ThreadCounts;
import io.heddle.internal.util.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns a {@link Snapshot} into findings. Each method is one rule, and depends on nothing but its arguments. */
final class DiagnosisRules {
    /** A smaller backlog is not worth a warning about memory. */
    private static final int NOTABLE_BACKLOG = 100;

    /** A thread that only computes is still seen blocked now and then, on the queue's lock say. */
    private static final double SELDOM_BLOCKED = 0.1;

    private static final double MOSTLY_BLOCKED = 0.5;

    private DiagnosisRules() {}

    /** Returns the findings, the gravest first. */
    static List<Finding> apply(Snapshot snapshot) {
        List<Finding> findings = new ArrayList<>();
        waitingOnItself(snapshot).ifPresent(findings::add);
        snapshot.stuckTasks().forEach(task -> findings.add(stuck(task, snapshot.stuckAfterNanos())));
        snapshot.deaths().forEach(death -> findings.add(died(death)));
        if (!snapshot.shape().isScheduler()) {
            maximumNotReached(snapshot).ifPresent(findings::add);
            queueGrowing(snapshot).ifPresent(findings::add);
        }
        // A pool that sizes itself has measured what other sizes do, unless its maximum stops it.
        PoolStats stats = snapshot.activity().last();
        if (stats.chosenThreads().orElse(stats.maxThreads()) == stats.maxThreads()) {
            threadCount(snapshot).ifPresent(findings::add);
        }
        return List.copyOf(findings);
    }

    private static Optional<Finding> maximumNotReached(Snapshot snapshot) {
        PoolStats stats = snapshot.activity().last();
        if (!snapshot.activity().saturated()
                || stats.threads() >= stats.maxThreads()
                || stats.chosenThreads().isPresent()
                || snapshot.shape().isShutDown()) {
            return Optional.empty();
        }
        String evidence =
                "The queue holds " + stats.queueSize() + " tasks" + Text.bound("capacity", stats.queueCapacity())
                        + ", and every thread is busy (threads " + stats.threads() + ", core " + stats.coreThreads()
                        + Text.bound("maximum", stats.maxThreads())
                        + ").";
        String size = stats.maxThreads() == Integer.MAX_VALUE ? "n" : Integer.toString(stats.maxThreads());
        boolean couldNotStart = stats.threads() < snapshot.shape().eagerSize();
        String advice = couldNotStart
                ? "Threads are failing to start. Check the thread factory and the system's limit on threads."
                : "Raise the core size, as far as resize(" + size + ", " + size
                        + "), since this pool grows beyond it only once its queue is full."
                        + " Or use HeddleExecutor.builder, whose pools grow first.";
        return Optional.of(new Finding(
                Kind.MAXIMUM_NOT_REACHED,
                "Tasks wait although the pool has not reached its maximum size.",
                evidence,
                advice));
    }

    private static Optional<Finding> queueGrowing(Snapshot snapshot) {
        int size = snapshot.activity().last().queueSize();
        int previous = snapshot.previousBacklog();
        int sizeAtStart = snapshot.activity().first().queueSize();
        boolean grewJustNow = snapshot.activity().saturated() && size > sizeAtStart;
        // One large batch since the last diagnosis is not a trend. It counts as growth only if tasks were waiting then
        // too, and the queue is not shrinking now.
        boolean grewSinceLastCall = snapshot.activity().saturated() && size > previous && size >= sizeAtStart;
        if (snapshot.activity().last().queueCapacity() < Integer.MAX_VALUE
                || size < NOTABLE_BACKLOG
                || !(grewJustNow || grewSinceLastCall)) {
            return Optional.empty();
        }
        PoolStats interval = snapshot.activity().interval();
        String evidence = grewJustNow
                ? "It grew from " + sizeAtStart + " to " + size + " tasks in " + Text.duration(interval.elapsed())
                        + ", while " + interval.completed() + " completed."
                : "It has grown from " + previous + " to " + size + " tasks since the last diagnosis.";
        return Optional.of(new Finding(
                Kind.QUEUE_GROWING,
                "The queue has no bound and keeps growing, which ends in long waits or an OutOfMemoryError.",
                evidence,
                "Bound the queue, and slow the submitters with Rejections.blockFor or shed load with maxQueueWait."));
    }

    private static Finding stuck(StuckTask task, long thresholdNanos) {
        return new Finding(
                Kind.STUCK_TASK,
                "A task has run for longer than " + Text.duration(thresholdNanos) + ".",
                task.toString(),
                "Put a time limit on what it waits for, or move long tasks to a pool of their own.");
    }

    private static Finding died(Statistics.Death death) {

        return new Finding(
                Kind.PERIODIC_TASK_DIED,
                "A periodic task has died, and will not run again.",
                death.task() + " threw " + death.failure(),
                "Fix the cause and schedule it again. To keep a series going, catch its exceptions or build the"
                        + " scheduler with continueAfterFailure().");
    }

    private static Optional<Finding> waitingOnItself(Snapshot snapshot) {
        if (snapshot.selfWait().isEmpty() || snapshot.activity().interval().completed() > 0) {
            return Optional.empty();
        }
        List<String> names = snapshot.selfWait().get().threadNames();
        String caveat = snapshot.selfWait().get().isInferred()
                ? " This is inferred from queued stages, since a CompletableFuture does not say what will complete it."
                : "";
        return Optional.of(
                new Finding(
                        Kind.WAITING_ON_ITSELF,
                        "Every worker waits on a future of the same pool, so no thread is free to complete one.",
                        "All " + names.size() + " threads "
                                + names.stream().limit(8).toList() + " are blocked on such a future, with "
                                + snapshot.activity().last().queueSize() + " tasks queued." + caveat,
                        "Run subtasks on another pool, or chain them in place of waiting. More threads only put the deadlock off."));
    }

    private static Optional<Finding> threadCount(Snapshot snapshot) {
        PoolStats interval = snapshot.activity().interval();
        if (!snapshot.activity().saturated() || snapshot.activity().cpuNanos().isEmpty() || interval.completed() == 0) {
            return Optional.empty();
        }
        int threads = interval.threads();
        int processors = snapshot.shape().processors();
        Duration computing =
                Duration.ofNanos(Math.max(snapshot.activity().cpuNanos().getAsLong(), 1));
        Duration busy = interval.elapsed().multipliedBy(threads);
        Duration waiting = busy.compareTo(computing) > 0 ? busy.minus(computing) : Duration.ZERO;
        String evidence = "In " + Text.duration(interval.elapsed()) + ", a busy pool of " + threads + " computed for "
                + Text.duration(computing) + " and waited for " + Text.duration(waiting) + ", on "
                + processors + " processors.";
        if (snapshot.activity().blockedShare() <= SELDOM_BLOCKED) {
            int enough = ThreadCounts.forCpuBoundWork(processors);
            boolean usesTheProcessors =
                    computing.multipliedBy(2).compareTo(interval.elapsed().multipliedBy(processors)) > 0;
            return threads > 2 * enough && usesTheProcessors
                    ? Optional.of(new Finding(
                            Kind.TOO_MANY_THREADS,
                            "The tasks only compute, so most threads wait for a processor.",
                            evidence,
                            "Use " + enough + " threads."))
                    : Optional.empty();
        }
        int saturating = ThreadCounts.forBlockingWork(processors, 1, waiting, computing);
        if (snapshot.activity().blockedShare() < MOSTLY_BLOCKED || saturating < 2L * threads) {
            return Optional.empty();
        }
        long suggested = Math.min(saturating, (long) threads + interval.queueSize());
        return Optional.of(new Finding(
                Kind.TOO_FEW_THREADS,
                "Tasks wait for a thread while the threads are mostly blocked.",
                evidence + " By that ratio, the processors could keep " + saturating + " threads going.",
                "Use " + suggested + " threads, if what the tasks wait for can serve that many at once."));
    }
}
