package io.heddle.differential;

import static io.heddle.testing.Waits.eventually;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.heddle.testing.Waits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One of the two pools, with the jobs and threads that it has been given. */
final class Side implements AutoCloseable {
    final ThreadPoolExecutor pool;

    private final List<Job> jobs = new ArrayList<>();
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final Queue<String> uncaught = new ConcurrentLinkedQueue<>();

    Side(Function<ThreadFactory, ThreadPoolExecutor> pools) {
        pool = pools.apply(worker -> {
            Thread thread = new Thread(worker);
            thread.setUncaughtExceptionHandler((dying, failure) -> uncaught.add(failure.getMessage()));
            threads.add(thread);
            return thread;
        });
    }

    ScheduledThreadPoolExecutor scheduler() {
        return (ScheduledThreadPoolExecutor) pool;
    }

    /** Submits a new job, in a way that returns its future or null. */
    void add(Function<Job, Future<?>> submission) {
        // P10: Heddle would purge by itself.
        if (pool.getQueue().remainingCapacity() == 0) {
            pool.purge();
        }
        Job job = new Job(jobs.size());
        jobs.add(job);
        job.future = submission.apply(job);
        if (pool.getQueue() instanceof SynchronousQueue) {
            eventually(job + " is handed over", job::hasStarted);
        }
    }

    /** Counts back from the latest job, and goes round. */
    Job job(int age) {
        return jobs.isEmpty() ? new Job(-1) : jobs.get(Math.floorMod(-1 - age, jobs.size()));
    }

    /** Ends one of the jobs that are running. */
    boolean releaseOne(int age, boolean byThrowing) {
        return IntStream.range(age, age + jobs.size())
                .anyMatch(older -> job(older).release(byThrowing));
    }

    /** Names the entries of the queue. A scheduler's come in no order. */
    List<String> names(Collection<Runnable> entries) {
        Stream<String> names = entries.stream()
                .map(entry -> jobs.stream()
                        .filter(job -> job.entry() == entry)
                        .toList()
                        .toString());
        return (pool instanceof ScheduledThreadPoolExecutor ? names.sorted() : names).toList();
    }

    /** Tells whether nothing more will happen until the next step. */
    boolean isAtRest() {
        int made = threads.size();
        return allThreadsWait() && owesNothing() && allThreadsWait() && threads.size() == made;
    }

    private boolean allThreadsWait() {
        return threads.stream().allMatch(thread -> thread.getState() == Thread.State.TERMINATED || waits(thread));
    }

    private static boolean waits(Thread thread) {
        return !thread.isInterrupted()
                && EnumSet.of(Thread.State.WAITING, Thread.State.TIMED_WAITING).contains(thread.getState())
                && Optional.ofNullable(LockSupport.getBlocker(thread))
                        .filter(blocker -> blocker.getClass().getNestHost() != ReentrantLock.class)
                        .isPresent();
    }

    /** A thread that has been woken looks as if it waits until it gets a processor, so this looks for reasons to wake. */
    private boolean owesNothing() {
        Runnable first = pool.getQueue().peek();
        boolean hasDueTask = first instanceof Delayed timer ? timer.getDelay(SECONDS) <= 0 : first != null;
        boolean needsNoIdleThread =
                hasDueTask || pool.getPoolSize() > pool.getMaximumPoolSize() || (pool.isShutdown() && first == null);
        return !needsNoIdleThread || pool.getPoolSize() == pool.getActiveCount();
    }

    Map<String, Object> observe() {
        Map<String, Object> seen = new TreeMap<>();
        seen.put("summary", pool.toString().replaceFirst("[^\\[]*", ""));
        seen.put("state", List.of(pool.isShutdown(), pool.isTerminating(), pool.isTerminated()));
        seen.put(
                "limits",
                List.of(
                        pool.getCorePoolSize(),
                        pool.getMaximumPoolSize(),
                        pool.getKeepAliveTime(MILLISECONDS),
                        pool.allowsCoreThreadTimeOut()));
        seen.put(
                "counts",
                List.of(
                        pool.getTaskCount(),
                        pool.getLargestPoolSize(),
                        pool.getQueue().remainingCapacity()));
        seen.put("queue", names(pool.getQueue()));
        seen.put("first", names(Stream.ofNullable(pool.getQueue().peek()).toList()));
        seen.put("jobs", jobs.stream().map(Job::describe).toList());
        // T2: Heddle reports the failure of a periodic task.
        if (!(pool instanceof ScheduledThreadPoolExecutor)) {
            seen.put("uncaught", uncaught.stream().sorted().toList());
        }
        return seen;
    }

    @Override
    public void close() {
        pool.shutdownNow();
        Waits.awaitTermination(pool);
    }
}
