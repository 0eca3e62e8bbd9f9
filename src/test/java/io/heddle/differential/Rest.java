package io.heddle.differential;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.heddle.HeddlePool;
import io.heddle.testing.Waits;
import java.util.List;
import java.util.concurrent.Delayed;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;

/**
 * Waits until nothing more will happen in a pool without another call.
 *
 * <p>Every thread must be dead, held by a job or idle. But a thread that has been woken looks parked until it gets a
 * processor, so each reason for waking one is ruled out as well: a release, an interrupt, a task, or being surplus.
 */
final class Rest {
    private static final int YIELDS = 20;
    private static final long PAUSE_NANOS = 50_000;

    private enum Activity {
        GONE,
        HELD,
        IDLE,
        MOVING
    }

    private final ThreadPoolExecutor pool;
    private final Workers workers;
    private int idle;
    private boolean wasShutDown;

    Rest(ThreadPoolExecutor pool, Workers workers) {
        this.pool = pool;
        this.workers = workers;
    }

    /** Tells whether the pool had an idle worker when it last came to rest. */
    boolean hasIdleWorker() {
        return idle > 0;
    }

    /** @param handedOver a job that a worker must get to first, or null. No queue shows a direct hand-off. */
    @SuppressWarnings("ThreadPriorityCheck") // Most steps are over sooner than the shortest park.
    void await(Job handedOver) {
        long start = System.nanoTime();
        for (int attempt = 0; ; attempt++) {
            boolean overdue = System.nanoTime() - start > Waits.PATIENCE.toNanos();
            if ((handedOver == null || handedOver.reachedWorker) && isReached()) {
                wasShutDown = pool.isShutdown();
                return;
            }
            if (overdue) {
                throw new AssertionError(pool + " never came to rest: " + activities(workers.all()));
            }
            if (attempt < YIELDS) {
                Thread.yield();
            } else {
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }
    }

    /** The queue is read first: a worker that took a task before then is awake by the time that it is looked at. */
    private boolean isReached() {
        boolean hadDueTask = hasDueTask();
        List<Thread> threads = workers.all();
        List<Activity> activities = activities(threads);
        if (activities.contains(Activity.MOVING) || workers.all().size() > threads.size()) {
            return false;
        }
        idle = (int) activities.stream().filter(Activity.IDLE::equals).count();
        int alive =
                idle + (int) activities.stream().filter(Activity.HELD::equals).count();
        if (!hadDueTask && alive > idle && isDrained() && mayLinger()) {
            threads.stream().filter(thread -> activity(thread) == Activity.IDLE).forEach(Thread::interrupt);
        }
        return idle == 0 || (!hadDueTask && alive <= mostIdleWorkers());
    }

    /**
     * When a pool that is shut down runs out of tasks, it is chance whether an idle worker leaves at once or only after a
     * busy one, so the test wakes it. Heddle's {@code shutdown} itself gets no such help, and the last workers never do.
     */
    private boolean mayLinger() {
        return wasShutDown || !(pool instanceof HeddlePool);
    }

    private boolean isDrained() {
        return pool.isShutdown() && pool.getQueue().isEmpty();
    }

    private boolean hasDueTask() {
        // Not peek, which makes Heddle's scheduler move its timers.
        for (Object task : pool.getQueue().toArray()) {
            if (!(task instanceof Delayed timer) || timer.getDelay(NANOSECONDS) <= 0) {
                return true;
            }
        }
        return false;
    }

    /** Returns the pool size above which an idle worker is about to retire. */
    private int mostIdleWorkers() {
        if (isDrained()) {
            return 0;
        }
        return pool.getKeepAliveTime(NANOSECONDS) == 0 ? pool.getCorePoolSize() : pool.getMaximumPoolSize();
    }

    private static List<Activity> activities(List<Thread> threads) {
        return threads.stream().map(Rest::activity).toList();
    }

    /** The order of the readings matters: a thread that is parked after clearing a cause has acted on it. */
    private static Activity activity(Thread thread) {
        boolean interrupted = thread.isInterrupted();
        Object blocker = LockSupport.getBlocker(thread);
        Thread.State state = thread.getState();
        if (state == Thread.State.TERMINATED) {
            return Activity.GONE;
        }
        boolean parked = state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
        if (interrupted || !parked || blocker == null || !blocker.equals(LockSupport.getBlocker(thread))) {
            return Activity.MOVING;
        }
        if (blocker instanceof Job job) {
            return job.isHeld() ? Activity.HELD : Activity.MOVING;
        }
        // A wait for a lock, the JDK's or Heddle's own, ends by itself.
        return blocker.getClass().getName().contains("Lock") ? Activity.MOVING : Activity.IDLE;
    }
}
