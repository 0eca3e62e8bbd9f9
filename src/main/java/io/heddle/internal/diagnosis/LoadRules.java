package io.heddle.internal.diagnosis;

import io.heddle.Finding;
import io.heddle.Finding.Kind;
import io.heddle.PoolStats;
import io.heddle.internal.measure.ThreadCounts;
import io.heddle.internal.util.Text;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says why tasks wait in a pool that is working. Each method is one rule, and depends on nothing but the {@link Load}. */
final class LoadRules {
    /** A smaller backlog is not worth a warning about memory. */
    private static final int NOTABLE_BACKLOG = 100;

    /** So many workers behind one lock are a fault even if no task is queued. */
    static final int NOTABLE_WAITERS = 4;

    private static final double NEARLY_ALL = 0.8;

    /** With this many threads for each processor, their number matters more than the load. */
    private static final int CROWD = 8;

    private final Load load;
    private final Load.Work work;
    private final PoolStats stats;
    private final int processors;

    private LoadRules(Load load) {
        this.load = load;
        work = load.work();
        stats = load.last();
        processors = load.setting().processors();
    }

    /** Returns what keeps the pool from doing more, whatever its size. */
    static List<Finding> limits(Load load) {
        var rules = new LoadRules(load);
        Optional<Finding> contention = rules.lockContention();
        if (contention.isPresent()) {
            return List.of(contention.get());
        }
        var findings = load.last().threads() >= CROWD * load.setting().processors()
                ? Stream.of(rules.tooManyThreads(), rules.cpuSaturated())
                : Stream.of(rules.cpuSaturated(), rules.tooManyThreads());
        return findings.flatMap(Optional::stream).toList();
    }

    /** Returns why the pool should have more threads. Ask only if it has none of the {@link #limits}. */
    static Optional<Finding> shortage(Load load) {
        var rules = new LoadRules(load);
        return rules.maximumNotReached().or(rules::tooFewThreads);
    }

    static Optional<Finding> growth(Load load) {
        int size = load.last().queueSize();
        if (load.last().queueCapacity() < Integer.MAX_VALUE
                || size < NOTABLE_BACKLOG
                || !(load.grewJustNow() || load.grewSinceEarlierCall())) {
            return Optional.empty();
        }
        String evidence = load.grewJustNow()
                ? "It grew from " + load.first().queueSize() + " to " + size + " tasks in "
                        + Text.duration(load.interval().elapsed()) + ", while "
                        + load.interval().completed() + " completed."
                : "It has grown from " + load.baseline() + " to " + size + " tasks since an earlier diagnosis.";
        return Optional.of(
                new Finding(
                        Kind.QUEUE_GROWING,
                        "The queue has no bound and keeps growing, which ends in long waits or an OutOfMemoryError.",
                        evidence,
                        (load.work().taskNanos().isEmpty() ? HangRules.MAY_BE_HUNG : "")
                                + "Bound the queue, and slow the submitters with Rejections.blockFor or shed load with maxQueueWait."));
    }

    private Optional<Finding> lockContention() {
        return work.bottleneck()
                .filter(this::isInTheWay)
                .map(bottleneck -> new Finding(
                        Kind.LOCK_CONTENTION,
                        "The tasks wait for one " + (bottleneck.isLock() ? "lock" : "shared resource")
                                + ", so more threads would not help.",
                        "The " + Text.count(Math.round(work.busy()), "busy thread") + " spent "
                                + Text.percent(bottleneck.share()) + " of the time waiting for "
                                + bottleneck.description(),
                        adviceFor(bottleneck)));
    }

    private String adviceFor(SharedWaits.Bottleneck bottleneck) {
        if (!bottleneck.isLock()) {
            return "Enlarge what it guards, such as a pool of connections, or hold that for less time.";
        }
        return work.taskNanos().isPresent()
                ? "Hold that lock for less time: move calls and computation out of it, or have one lock for each key."
                : "No task is finishing, so take a thread dump and see what the holder waits for. It may be a deadlock.";
    }

    /** A semaphore or a queue is a limit that somebody chose, so it matters only if tasks keep waiting for it. */
    private boolean isInTheWay(SharedWaits.Bottleneck bottleneck) {
        return bottleneck.isLock()
                ? load.demand().saturated()
                        || load.demand().refusing()
                        || bottleneck.share() * work.busy() >= NOTABLE_WAITERS
                : (load.isOverloaded()
                                || (load.demand().saturated() && !load.demand().holdsBack() && !load.isDraining()))
                        && work.taskNanos().isPresent()
                        && stats.threads() > 1;
    }

    private boolean wantsEveryProcessor() {
        return Math.max(work.computing(), work.processorsUsed().orElse(0)) >= NEARLY_ALL * processors;
    }

    /** Tells whether threads that had nothing else to wait for got less than half of the time. */
    private boolean isStarved() {
        return work.computing() >= NEARLY_ALL
                && work.processorsUsed().orElse(processors) < Math.min(work.computing(), processors) / 2;
    }

    private Optional<Finding> cpuSaturated() {
        // A batch that leaves processors to other work is doing as it was meant to, however much that work takes.
        if (!load.isOverloaded() || !(wantsEveryProcessor() || (isStarved() && !load.isDraining()))) {
            return Optional.empty();
        }
        return Optional.of(
                new Finding(
                        Kind.CPU_SATURATED,
                        "Tasks wait because the processors are busy, so more threads would not help.",
                        describeWork() + (isStarved() ? " Other work, or a container's limit, takes the rest." : ""),
                        "Profile the tasks and make them cheaper, submit fewer, or add processors. Only a profiler can tell where the time goes."));
    }

    private String describeWork() {
        String used = work.processorsUsed().isPresent()
                ? ", and used " + Text.decimal(work.processorsUsed().getAsDouble())
                : "";
        return "With " + Text.count(stats.queueSize(), "task") + " queued, "
                + Text.count(Math.round(work.busy()), "busy thread") + " wanted " + Text.decimal(work.computing())
                + " of the " + Text.count(processors, "processor") + used + ".";
    }

    /** A pool that sizes itself has measured what other sizes do, unless its maximum stops it. */
    private boolean isChoosingItsSize() {
        return stats.chosenThreads().orElse(stats.maxThreads()) != stats.maxThreads();
    }

    private Optional<Finding> tooManyThreads() {
        int enough = ThreadCounts.forCpuBoundWork(processors);
        if (!load.demand().saturated()
                || stats.chosenThreads().isPresent()
                || stats.threads() <= 2 * enough
                || work.computing() < NEARLY_ALL * work.busy()
                || work.processorsUsed().orElse(0) <= processors / 2.0) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                Kind.TOO_MANY_THREADS,
                "The tasks only compute, so most threads wait for a processor.",
                describeWork(),
                "Use " + enough + " threads."));
    }

    private Optional<Finding> maximumNotReached() {
        if (!load.demand().saturated()
                || load.isShortBurst()
                || stats.threads() >= stats.maxThreads()
                || stats.chosenThreads().isPresent()
                || load.setting().isShutDown()) {
            return Optional.empty();
        }
        String evidence =
                "The queue holds " + stats.queueSize() + " tasks" + Text.bound("capacity", stats.queueCapacity())
                        + ", and every thread is busy (threads " + stats.threads() + ", core " + stats.coreThreads()
                        + Text.bound("maximum", stats.maxThreads()) + ").";
        String size = stats.maxThreads() == Integer.MAX_VALUE ? "n" : Integer.toString(stats.maxThreads());
        String advice = stats.threads() < load.setting().eagerSize()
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

    /** The advice is a step and not an estimate, since how many calls another system can serve at once cannot be seen from here. */
    private Optional<Finding> tooFewThreads() {
        if (!load.isOverloaded()
                || !load.demand().saturated()
                || work.taskNanos().isEmpty()
                || isChoosingItsSize()) {
            return Optional.empty();
        }
        if (work.computing() > work.busy() / 2) {
            return load.isDraining() || stats.threads() >= processors
                    ? Optional.empty()
                    : Optional.of(new Finding(
                            Kind.TOO_FEW_THREADS,
                            "Tasks wait for a thread, and the pool has fewer than there are processors.",
                            describeWork(),
                            "Use " + Math.min(2L * stats.threads(), processors)
                                    + " threads, unless other work needs those processors."));
        }
        return Optional.of(new Finding(
                Kind.TOO_FEW_THREADS,
                "Tasks wait for a thread while the threads are mostly blocked.",
                describeWork() + " A task takes "
                        + Text.duration((long) work.taskNanos().getAsDouble()) + ".",
                "Use " + 2L * stats.threads()
                        + " threads, twice as many, and diagnose again. The best number depends on"
                        + " what the tasks wait for, and is not known: selfSizing finds it by trying."));
    }
}
