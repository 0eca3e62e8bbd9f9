package io.heddle.frameworks;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import io.heddle.HeddleQueue;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.blockhound.HeddleBlockHoundIntegration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import reactor.blockhound.BlockHound;
import reactor.core.scheduler.NonBlocking;

/** Uses pools whose workers and submitters may not block, and prints what BlockHound reports in each phase. */
final class BlockHoundProgram {
    private static final int SUBMITTERS = 4;
    private static final int TASKS = 500;
    private static final Set<String> REPORTS = ConcurrentHashMap.newKeySet();

    private BlockHoundProgram() {}

    private static final class EventLoop extends Thread implements NonBlocking {
        EventLoop(Runnable work) {
            super(work);
            setDaemon(true);
        }
    }

    public static void main(String[] arguments) throws Exception {
        BlockHound.builder()
                .loadIntegrations(new HeddleBlockHoundIntegration())
                .blockingMethodCallback(method -> REPORTS.add(Arrays.stream(new Throwable().getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("io.heddle."))
                        .skip(1)
                        .limit(4)
                        .toList()
                        .toString()))
                .install();
        ThreadFactory threads = EventLoop::new;

        use("scheduler", HeddleExecutors.newScheduledThreadPool(2, threads));
        use(
                "built scheduler",
                HeddleScheduledExecutor.builder("timers").threadFactory(threads).build());
        use("fixed", HeddleExecutors.newFixedThreadPool(2, threads));
        use("cached", HeddleExecutors.newCachedThreadPool(threads));
        use(
                "built",
                HeddleExecutor.builder("jobs")
                        .threads(1, 4)
                        .queueCapacity(SUBMITTERS * TASKS)
                        .threadFactory(threads)
                        .build());

        ExecutorService pool = HeddleExecutors.newFixedThreadPool(1, threads);
        pool.submit(() -> LockSupport.parkNanos(1)).get();
        print("a task that parks");
        pool.submit(() -> new HeddleQueue<>().poll(20, MILLISECONDS)).get();
        print("a task that waits on a queue");
    }

    private static void use(String name, ExecutorService pool) throws Exception {
        CountDownLatch done = new CountDownLatch(SUBMITTERS * TASKS);
        Runnable submitting = () -> {
            for (int task = 0; task < TASKS; task++) {
                if (pool instanceof ScheduledExecutorService scheduler) {
                    scheduler.schedule(done::countDown, task % 3, MILLISECONDS);
                    scheduler.schedule(() -> {}, 1, HOURS);
                    if (task % 100 == 0) {
                        scheduler.scheduleWithFixedDelay(() -> {}, 0, 1, MILLISECONDS);
                    }
                } else {
                    pool.submit(done::countDown);
                }
            }
        };
        List<Thread> submitters = Stream.<Thread>generate(() -> new EventLoop(submitting))
                .limit(SUBMITTERS)
                .toList();
        submitters.forEach(Thread::start);
        for (Thread submitter : submitters) {
            submitter.join();
        }
        boolean ran = done.await(30, SECONDS);
        pool.shutdownNow();
        if (!ran || !pool.awaitTermination(30, SECONDS)) {
            throw new AssertionError(pool + " did not finish");
        }
        print(name);
    }

    private static void print(String phase) {
        System.out.println(phase + ": " + (REPORTS.isEmpty() ? "nothing" : "reported " + REPORTS));
        REPORTS.clear();
    }
}
