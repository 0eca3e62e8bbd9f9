package io.heddle.internal.selfsizing;

import io.heddle.internal.engine.Lifecycle;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.Patrol;
import io.heddle.internal.engine.Verdict;
import io.heddle.internal.engine.Worker;
import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.HelperThreads;
import io.heddle.internal.util.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Takes samples of a pool for its {@link SizeController}, and gives the pool the size that comes back. It runs only
 * while a task waits or several are running, so an idle or nearly idle pool has no such thread.
 *
 * <p>A pool is never left too small for good. A submitter queues its task and then sees to it that this is running, and
 * if the thread cannot start, the pool may grow to its maximum. Only the patrol's thread uses the plain fields.
 */
public final class SizingPatrol extends Patrol {
    /** With no more tasks than this, and none waiting, there is nothing to gain from another size. */
    private static final int FEW_TASKS = 3;

    private static final int THREADS_INSPECTED = 4;

    /** Looking at stacks stops their threads, so tasks that were seen to compute get this many samples of peace. */
    private static final int SAMPLES_BETWEEN_INSPECTIONS = 10;

    private final AtomicLong wastedTasks = new AtomicLong();
    private final AtomicLong tooSlowTasks = new AtomicLong();
    private final RunTimeSums runTimes = new RunTimeSums();
    private final SelfSizing sizing;
    private final WorkerSet workers;
    private final Lifecycle lifecycle;
    private final SizeController controller;

    private volatile boolean refusedATask;

    private boolean hasPrevious;
    private long previousTime = Parker.system.nanoTime();
    private long previousFinished;
    private int samplesUntilInspection;

    public SizingPatrol(
            HelperThreads helpers, WorkerList workerList, SelfSizing sizing, WorkerSet workers, Lifecycle lifecycle) {
        super("self-sizing", helpers, workerList);
        this.sizing = sizing;
        this.workers = workers;
        this.lifecycle = lifecycle;
        Reasons.preload();
        controller = new SizeController(
                sizing.ceiling(), leastSize(sizing.limits()), sizing.limits().maximum());
    }

    private static int leastSize(Limits limits) {
        return Math.max(limits.core(), 1);
    }

    @Override
    public boolean hearsOfEachTask() {
        return true;
    }

    @Override
    public void taskQueued(Runnable entry) {
        if (!isRunning() && isNeeded()) {
            ensureRunning();
        }
    }

    @Override
    public void taskRejected(Runnable task, Verdict reason) {
        if (!refusedATask && reason.suggestsMoreWorkers()) {
            refusedATask = true;
            ensureRunning();
        }
    }

    @Override
    public void taskExpired(boolean wasTaken) {
        if (wasTaken) {
            wastedTasks.incrementAndGet();
        }
    }

    @Override
    public void taskOverran(boolean hardlyQueued) {
        wastedTasks.incrementAndGet();
        if (hardlyQueued) {
            tooSlowTasks.incrementAndGet();
        }
    }

    @Override
    public void taskTimed(long runNanos) {
        runTimes.add(runNanos);
    }

    @Override
    protected boolean isNeeded() {
        int few = Math.min(sizing.ceiling(), FEW_TASKS);
        return refusedATask || (!sizing.areKnownToSuffice(few) && sizing.tasksInFlight() > few);
    }

    @Override
    protected void couldNotStart() {
        sizing.setSize(Integer.MAX_VALUE);
        workers.ensureForWaitingTaskQuietly();
    }

    @Override
    protected void aboutToEnd() {
        hasPrevious = false;
    }

    @Override
    protected long look() {
        Limits limits = sizing.limits();
        controller.setBounds(leastSize(limits), limits.maximum());
        Sample sample = takeSample();
        if (sample != null) {
            controller.add(sample);
        }
        int before = sizing.ceiling();
        sizing.setSize(controller.size());
        sizing.welcomeBurstsAfter(controller.nanosUntilBurstsAreWelcome());
        if (sizing.ceiling() < before) {
            lifecycle.interruptIdle();
        }
        workers.ensureQuietly(sizing.needed());
        sizing.setChoice(controller.choice());
        return Sample.INTERVAL_NANOS;
    }

    /** Returns null at a thread's first look, which has nothing to subtract from. */
    private @Nullable Sample takeSample() {
        long now = Parker.system.nanoTime();
        long finishedSoFar = sizing.finishedTasks();
        long finished = finishedSoFar - previousFinished;
        long wasted = wastedTasks.getAndSet(0);
        long tooSlow = tooSlowTasks.getAndSet(0);
        RunTimes times = runTimes.take();
        long tasks = sizing.tasksInFlight();
        boolean waiting = tasks > sizing.ceiling() || refusedATask;
        refusedATask = false;
        long nanos = now - previousTime;
        boolean isFirst = !hasPrevious;
        hasPrevious = true;
        previousTime = now;
        previousFinished = finishedSoFar;
        int busy = (int) Math.max(Math.min(tasks, workerList.size()), 0);
        if (isFirst) {
            controller.timePassed(nanos);
            return null;
        }
        boolean computing = waiting && finished == 0 && workersAreComputing();
        boolean allBlocked = waiting && controller.wantsToSeeWorkers() && workersAreAllBlocked();
        return new Sample(nanos, finished, wasted, tooSlow, times, busy, tasks, waiting, computing, allBlocked);
    }

    private boolean workersAreAllBlocked() {
        List<Thread> threads = someThreadsInTasks();
        return !threads.isEmpty() && countBlocked(threads) == threads.size();
    }

    /** One worker that computes beside many that are blocked does not count, since it may be what they wait for. */
    private boolean workersAreComputing() {
        if (samplesUntilInspection > 0) {
            samplesUntilInspection--;
            return true;
        }
        List<Thread> threads = someThreadsInTasks();
        int blocked = countBlocked(threads);
        samplesUntilInspection = blocked == 0 && !threads.isEmpty() ? SAMPLES_BETWEEN_INSPECTIONS : 0;
        // Workers that have yet to start are short of a processor, and more of them would be too.
        return 2 * blocked < threads.size() || threads.isEmpty();
    }

    /** No stream, whose classes this thread could be the first to initialize, in a full heap. */
    private static int countBlocked(List<Thread> threads) {
        int blocked = 0;
        for (Thread thread : threads) {
            blocked += Threads.isBlocked(thread) ? 1 : 0;
        }
        return blocked;
    }

    private List<Thread> someThreadsInTasks() {
        List<Thread> threads = new ArrayList<>();
        for (Worker worker = workerList.newest();
                worker != null && threads.size() < THREADS_INSPECTED;
                worker = worker.older()) {
            Thread thread = worker.thread();
            if (thread != null && worker.runner().runningTask() >= 0) {
                threads.add(thread);
            }
        }
        return threads;
    }
}
