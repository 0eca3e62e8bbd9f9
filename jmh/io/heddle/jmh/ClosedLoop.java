package io.heddle.jmh;

import com.netflix.concurrency.limits.Limit;
import com.netflix.concurrency.limits.Limiter;
import com.netflix.concurrency.limits.executors.BlockingAdaptiveExecutor;
import com.netflix.concurrency.limits.limiter.BlockingLimiter;
import com.netflix.concurrency.limits.limiter.SimpleLimiter;
import io.heddle.HeddleExecutor;
import io.heddle.jmh.ServiceLoad.Request;
import java.time.Duration;
import java.util.IntSummaryStatistics;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntSupplier;

/**
 * A new pool with 400 callers, each of which sends its next request as soon as the last is served.
 *
 * <p>Threads for the callers would compete with the pool for the processors, so they have none. A caller is always
 * either one task in the pool, or waiting for the thread that submits for all of them.
 */
final class ClosedLoop {
    static final int MOST_THREADS = 200;

    private static final int CALLERS = 400;
    private static final long SAMPLE_NANOS = 10_000_000;

    private final ThreadPoolExecutor workers;
    private final IntSupplier chosenSize;
    private final LongAdder served = new LongAdder();
    private volatile Request request;
    private volatile boolean stopping;

    /** What the pool did during a span of time. */
    record Window(double perSecond, double meanThreads, int leastChosen, int mostChosen) {}

    private ClosedLoop(ThreadPoolExecutor workers, IntSupplier chosenSize, Request request) {
        this.workers = workers;
        this.chosenSize = chosenSize;
        this.request = request;
    }

    static ClosedLoop onFixedPool(int threads, Request request) {
        HeddleExecutor pool = HeddleExecutor.builder("fixed").threads(threads).build();
        pool.prestartAllCoreThreads();
        return new ClosedLoop(pool, () -> threads, request).callFromTasks();
    }

    static ClosedLoop onSelfSizingPool(Request request) {
        HeddleExecutor pool =
                HeddleExecutor.builder("self-sizing").selfSizing(MOST_THREADS).build();
        return new ClosedLoop(pool, () -> pool.stats().chosenThreads().orElseThrow(), request).callFromTasks();
    }

    /** Netflix's executor runs its tasks on a cached pool, as it does by default. */
    static ClosedLoop onAdaptiveExecutor(Limit limit, Request request) {
        ThreadPoolExecutor workers = (ThreadPoolExecutor) Executors.newCachedThreadPool();
        Limiter<Void> limiter = SimpleLimiter.newBuilder().limit(limit).build();
        Executor adaptive = BlockingAdaptiveExecutor.newBuilder()
                .limiter(BlockingLimiter.wrap(limiter))
                .executor(workers)
                .build();
        ClosedLoop loop = new ClosedLoop(workers, limit::getLimit, request);
        // On one of the workers, so that stopping the pool ends it too. It counts among the threads.
        workers.execute(() -> loop.callFromThisThread(adaptive));
        return loop;
    }

    private ClosedLoop callFromTasks() {
        for (int caller = 0; caller < CALLERS; caller++) {
            workers.execute(this::serveAndCallAgain);
        }
        return this;
    }

    private void serveAndCallAgain() {
        serve();
        call(workers, this::serveAndCallAgain);
    }

    /** For an executor that blocks its caller, where a task that submitted the next would wait for itself. */
    private void callFromThisThread(Executor executor) {
        Semaphore readyCallers = new Semaphore(CALLERS);
        Runnable task = () -> {
            serve();
            readyCallers.release();
        };
        try {
            while (!stopping) {
                readyCallers.acquire();
                call(executor, task);
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private void call(Executor executor, Runnable task) {
        try {
            executor.execute(task);
        } catch (RejectedExecutionException refused) {
            if (!stopping) {
                throw refused;
            }
        }
    }

    private void serve() {
        try {
            request.serve();
            served.increment();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    /** Applies to the requests that are queued too. */
    void changeTo(Request next) {
        request = next;
    }

    Window measure(Duration after, Duration length) throws InterruptedException {
        Pause.forNanos(after.toNanos());
        IntSummaryStatistics threads = new IntSummaryStatistics();
        IntSummaryStatistics chosen = new IntSummaryStatistics();
        long start = System.nanoTime();
        long servedBefore = served.sum();
        do {
            Pause.forNanos(SAMPLE_NANOS);
            threads.accept(workers.getPoolSize());
            chosen.accept(chosenSize.getAsInt());
        } while (System.nanoTime() - start < length.toNanos());
        double perSecond = 1e9 * (served.sum() - servedBefore) / (System.nanoTime() - start);
        return new Window(perSecond, threads.getAverage(), chosen.getMin(), chosen.getMax());
    }

    Window measureAndStop(Duration after, Duration length) throws InterruptedException {
        try {
            return measure(after, length);
        } finally {
            stop();
        }
    }

    void stop() throws InterruptedException {
        stopping = true;
        workers.shutdownNow();
        Termination.await(workers);
    }
}
