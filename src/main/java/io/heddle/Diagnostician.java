package io.heddle;

import io.heddle.Finding.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Turns an {@link Examination} into findings. Each method is one rule. */
final class Diagnostician {
    /** A smaller backlog is not worth a warning about memory. */
    private static final int NOTABLE_BACKLOG = 100;

    private static final int NO_BACKLOG = Integer.MAX_VALUE;

    /** A thread that only computes is still seen blocked now and then, on the queue's lock say. */
    private static final double SELDOM_BLOCKED = 0.1;

    private static final double MOSTLY_BLOCKED = 0.5;

    private final Engine engine;
    private final LongTasks longTasks;
    private final AtomicInteger previousBacklog = new AtomicInteger(NO_BACKLOG);

    Diagnostician(Engine engine, Roster roster) {
        this.engine = engine;
        longTasks = new LongTasks(roster);
    }

    List<Finding> diagnose(Examination examination, long stuckAfterNanos) {
        List<Finding> findings = new ArrayList<>();
        waitingOnItself(examination).ifPresent(findings::add);
        longTasks.find(stuckAfterNanos, false).forEach(task -> findings.add(stuck(task, stuckAfterNanos)));
        engine.meters().latestDeaths().forEach(death -> findings.add(died(death)));
        if (!isScheduler()) {
            maximumNotReached(examination).ifPresent(findings::add);
            queueGrowing(examination).ifPresent(findings::add);
        }
        threadCount(examination).ifPresent(findings::add);
        return List.copyOf(findings);
    }

    private boolean isScheduler() {
        return engine.queue() instanceof TimerQueue;
    }

    private Optional<Finding> maximumNotReached(Examination examination) {
        PoolStats stats = examination.last();
        if (!examination.saturated() || stats.threads() >= stats.maxThreads() || engine.isShutdown()) {
            return Optional.empty();
        }
        String evidence =
                "The queue holds " + stats.queueSize() + " tasks" + Text.bound("capacity", stats.queueCapacity())
                        + ", and every thread is busy (threads " + stats.threads() + ", core " + stats.coreThreads()
                        + Text.bound("maximum", stats.maxThreads())
                        + ").";
        String size = stats.maxThreads() == Integer.MAX_VALUE ? "n" : Integer.toString(stats.maxThreads());
        boolean couldNotStart = engine.options().growsFirst() || stats.threads() < stats.coreThreads();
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

    private Optional<Finding> queueGrowing(Examination examination) {
        int size = examination.last().queueSize();
        int previous = previousBacklog.getAndSet(examination.saturated() ? size : NO_BACKLOG);
        int moment = examination.first().queueSize();
        boolean grewJustNow = examination.saturated() && size > moment;
        // A batch that came since the last call is not a trend: tasks must have waited then too, and not be draining
        // now.
        boolean grewSinceLastCall = examination.saturated() && size > previous && size >= moment;
        if (examination.last().queueCapacity() < Integer.MAX_VALUE
                || size < NOTABLE_BACKLOG
                || !(grewJustNow || grewSinceLastCall)) {
            return Optional.empty();
        }
        PoolStats interval = examination.interval();
        String evidence = grewJustNow
                ? "It grew from " + moment + " to " + size + " tasks in " + Text.duration(interval.elapsed())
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

    private static Finding died(Meters.Death death) {

        return new Finding(
                Kind.PERIODIC_TASK_DIED,
                "A periodic task has died, and will not run again.",
                death.task() + " threw " + death.failure(),
                "Fix the cause and schedule it again. To keep a series going, catch its exceptions or build the"
                        + " scheduler with continueAfterFailure().");
    }

    private Optional<Finding> waitingOnItself(Examination examination) {
        List<Thread> threads = engine.busyThreads();
        List<@Nullable Object> blockers =
                threads.stream().<@Nullable Object>map(LockSupport::getBlocker).toList();
        if (threads.isEmpty()
                || threads.size() < engine.poolSize()
                || examination.interval().completed() > 0
                || !blockers.stream().allMatch(this::isOwnFuture)) {
            return Optional.empty();
        }
        String caveat = blockers.stream().anyMatch(Diagnostician::isStage)
                ? " This is inferred from queued stages, since a CompletableFuture does not say what will complete it."
                : "";
        return Optional.of(
                new Finding(
                        Kind.WAITING_ON_ITSELF,
                        "Every worker waits on a future of the same pool, so no thread is free to complete one.",
                        "All " + threads.size() + " threads "
                                + threads.stream().map(Thread::getName).limit(8).toList()
                                + " are blocked on such a future, with "
                                + examination.last().queueSize() + " tasks queued." + caveat,
                        "Run subtasks on another pool, or chain them in place of waiting. More threads only put the deadlock off."));
    }

    /** A {@code CompletableFuture} does not say what will complete it, so a queued stage is taken as the sign. */
    private boolean isOwnFuture(@Nullable Object blocker) {
        if (blocker instanceof TaskFuture<?> future) {
            return future.belongsTo(engine);
        }
        if (blocker instanceof Timer<?> timer) {
            return timer.scheduler.engine() == engine;
        }
        if (blocker == null) {
            return false;
        }
        boolean isStage = isStage(blocker);
        return (isStage || blocker instanceof Runnable)
                && engine.queue().stream()
                        .map(Tasks::futureIn)
                        .anyMatch(task -> isStage
                                ? task instanceof CompletableFuture.AsynchronousCompletionTask
                                : task == blocker);
    }

    private static boolean isStage(@Nullable Object blocker) {
        return blocker != null && blocker.getClass().getNestHost() == CompletableFuture.class;
    }

    private Optional<Finding> threadCount(Examination examination) {
        PoolStats interval = examination.interval();
        if (!examination.saturated() || examination.cpuNanos().isEmpty() || interval.completed() == 0) {
            return Optional.empty();
        }
        int threads = interval.threads();
        int processors = PoolSizes.processors();
        Duration computing = Duration.ofNanos(Math.max(examination.cpuNanos().getAsLong(), 1));
        Duration busy = interval.elapsed().multipliedBy(threads);
        Duration waiting = busy.compareTo(computing) > 0 ? busy.minus(computing) : Duration.ZERO;
        String evidence = "In " + Text.duration(interval.elapsed()) + ", a busy pool of " + threads + " computed for "
                + Text.duration(computing) + " and waited for " + Text.duration(waiting) + ", on "
                + processors + " processors.";
        if (examination.blockedShare() <= SELDOM_BLOCKED) {
            int enough = PoolSizes.forCpuBoundWork(processors);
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
        int saturating = PoolSizes.forBlockingWork(processors, 1, waiting, computing);
        if (examination.blockedShare() < MOSTLY_BLOCKED || saturating < 2L * threads) {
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
