package io.heddle.internal.failure;

import io.heddle.testing.builder.Kind;
import java.io.IOException;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Floods pools with failures in a JVM with a small heap, and prints how they were accounted for. */
final class FailureFloodProgram {
    private static final Logger LOGGER = Logger.getLogger("io.heddle");
    private static final Pattern SUMMARY = Pattern.compile("(?:ran|terminated with) (\\d+) ");
    private static final int TASKS_AT_ONCE = 100;

    private static volatile Object[] ballast;

    private final AtomicLong reported = new AtomicLong();
    private final AtomicLong summedUp = new AtomicLong();
    private final Kind kind;

    private FailureFloodProgram(Kind kind) {
        this.kind = kind;
        LOGGER.setFilter(this::count);
    }

    public static void main(String[] arguments) throws Exception {
        var program = new FailureFloodProgram(Kind.valueOf(arguments[0]));
        if (arguments[1].equals("full")) {
            program.fullHeap();
            return;
        }
        program.burst();
        program.allRead();
        program.blockedListener();
        program.logged();
        program.morePoolsThanReportingThreads();
        program.manyPoolsWithLargeFailures();
    }

    private boolean count(LogRecord line) {
        Matcher summary = SUMMARY.matcher(line.getMessage());
        if (summary.find()) {
            summedUp.addAndGet(Long.parseLong(summary.group(1)));
        } else {
            reported.incrementAndGet();
        }
        return false;
    }

    private ThreadPoolExecutor pool(Consumer<Throwable> listener) {
        reported.set(0);
        summedUp.set(0);
        var builder = kind.builder("flooded", 1).daemon(true);
        return Kind.build(listener == null ? builder : builder.onFailure(listener));
    }

    private void burst() throws Exception {
        var pool = pool(failure -> reported.addAndGet(failure instanceof IOException ? 1 : 0));
        fail(pool, 500, () -> new IOException("small"), future -> {});
        collectUntil(() -> reported.get() + summedUp.get() >= 500);
        terminate(pool);
        System.out.println("burst: " + reported + " reported, " + summedUp + " summed up");
    }

    private void allRead() throws Exception {
        var pool = pool(null);
        List<Future<?>> kept = new ArrayList<>();
        fail(pool, 5_000, () -> new IOException("small"), kept::add);
        System.gc();
        kept.forEach(FailureFloodProgram::causeOf);
        kept.clear();
        System.gc();
        terminate(pool);
        System.out.println("all read: " + reported + " reported, " + summedUp + " summed up");
    }

    private void logged() throws Exception {
        var pool = pool(null);
        fail(pool, 100_000, () -> new IOException("x".repeat(1_024)), future -> {});
        collectUntil(() -> reported.get() + summedUp.get() >= 100_000);
        terminate(pool);
        System.out.println("logged: " + (reported.get() + summedUp.get()) + " in all, "
                + (reported.get() > 0 && reported.get() <= 1_000 ? "few" : reported) + " one by one");
    }

    private void blockedListener() throws Exception {
        var release = new CountDownLatch(1);
        var calls = new AtomicLong();
        var pool = pool(failure -> {
            calls.incrementAndGet();
            await(release);
        });
        fail(pool, 200, () -> new Heavy(new byte[400_000]), future -> {}, 5);
        fail(pool, 200, () -> new IOException("x".repeat(400_000)), future -> {}, 5);
        fail(pool, 30_000, () -> new IOException("x".repeat(1_024)), future -> {});
        collectUntil(() -> calls.get() > 0);
        terminate(pool);
        System.out.println("blocked listener: " + calls + " reported, " + summedUp + " summed up");
        release.countDown();
    }

    private void morePoolsThanReportingThreads() throws Exception {
        var release = new CountDownLatch(1);
        var calls = new AtomicLong();
        for (int i = 0; i < 300; i++) {
            var pool = pool(failure -> {
                calls.incrementAndGet();
                await(release);
            });
            fail(pool, 1, () -> new IOException("small"), future -> {});
            terminate(pool);
        }
        collectUntil(() -> calls.get() >= 256);
        long whileBlocked = calls.get();
        release.countDown();
        collectUntil(() -> calls.get() >= 300);
        System.out.println("many pools: " + whileBlocked + " reported while blocked, " + calls + " in the end");
    }

    @SuppressWarnings("ReachabilityFenceUsage") // The fence only keeps an object alive until that line.
    private void manyPoolsWithLargeFailures() throws Exception {
        var never = new CountDownLatch(1);
        long total = 0;
        for (int i = 0; i < 200; i++) {
            var pool = pool(failure -> await(never));
            List<Future<?>> kept = new ArrayList<>();
            fail(pool, 20, () -> new IOException("x".repeat(20_000)), kept::add);
            terminate(pool);
            total += summedUp.get();
            Reference.reachabilityFence(kept);
        }
        System.out.println("many pools, large failures: " + total + " summed up");
    }

    /** The first failure of the JVM comes with the heap full, and must break nothing for the second. */
    private void fullHeap() throws Exception {
        var pool = pool(failure -> reported.incrementAndGet());
        pool.submit(() -> {}).get();
        var failure = new IOException("made in advance");
        var start = new Semaphore(0);
        Future<?> future = pool.submit((Callable<?>) () -> {
            start.acquire();
            fillHeap();
            throw failure;
        });
        Future<?> freeing = pool.submit(() -> ballast = null);
        // This thread has no memory either, so it uses everything once before the heap fills.
        LockSupport.parkNanos(freeing.isDone() ? 0 : 1);
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(15);
        start.release();
        while (!freeing.isDone() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(20_000_000);
        }
        ballast = null;
        System.out.println("completed: " + future.isDone());
        fail(pool, 1, () -> new IOException("small"), dropped -> {});
        collectUntil(() -> reported.get() > 0);
        terminate(pool);
        System.out.println("afterwards: " + reported + " reported, " + summedUp + " summed up");
        System.out.println("with its own failure: " + (future.isDone() && causeOf(future) == failure));
    }

    private static void fillHeap() {
        for (int size = 1 << 16; size > 0; size /= 16) {
            try {
                while (true) {
                    var link = new Object[size];
                    link[0] = ballast;
                    ballast = link;
                }
            } catch (OutOfMemoryError full) {
                // Smaller pieces may still fit.
            }
        }
    }

    private static void fail(ThreadPoolExecutor pool, int count, Supplier<Exception> failure, Consumer<Future<?>> user)
            throws Exception {
        fail(pool, count, failure, user, TASKS_AT_ONCE);
    }

    private static void fail(
            ThreadPoolExecutor pool, int count, Supplier<Exception> failure, Consumer<Future<?>> user, int atOnce)
            throws Exception {
        for (int i = 1; i <= count; i++) {
            user.accept(pool.submit((Callable<?>) () -> {
                throw failure.get();
            }));
            if (i % atOnce == 0 || i == count) {
                pool.submit(() -> {}).get();
            }
        }
    }

    private static Throwable causeOf(Future<?> future) {
        try {
            throw new AssertionError("It returned " + future.get());
        } catch (ExecutionException failed) {
            return failed.getCause();
        } catch (InterruptedException unexpected) {
            throw new AssertionError(unexpected);
        }
    }

    private static void collectUntil(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
        while (!condition.getAsBoolean() && System.nanoTime() - deadline < 0) {
            System.gc();
            LockSupport.parkNanos(20_000_000);
        }
    }

    private static void terminate(ThreadPoolExecutor pool) throws InterruptedException {
        pool.shutdown();
        if (!pool.awaitTermination(10, TimeUnit.SECONDS)) {
            throw new AssertionError(pool + " does not terminate");
        }
    }

    private static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException unexpected) {
            throw new AssertionError(unexpected);
        }
    }

    @SuppressWarnings("serial")
    private static final class Heavy extends Exception {
        @SuppressWarnings("unused")
        private final byte[] payload;

        Heavy(byte[] payload) {
            this.payload = payload;
        }
    }
}
