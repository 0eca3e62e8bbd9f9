package io.heddle.testing;

import static io.heddle.testing.Tasks.sneakyThrow;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits that fail the test when they run out, and throw nothing checked, so that tasks and hooks can use them. */
public final class Waits {
    /** How long to wait for something that must happen. Only a failing test waits this long. */
    public static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final long POLL_INTERVAL_NANOS = 200_000;

    private Waits() {}

    /** Polls until the condition holds. For conditions that no latch can signal. */
    public static void eventually(String description, BooleanSupplier condition) {
        eventually(() -> assertThat(condition.getAsBoolean()).as(description).isTrue());
    }

    /** Polls until the assertions pass, and throws their last failure if they never do. */
    public static void eventually(Runnable assertions) {
        long start = System.nanoTime();
        while (true) {
            try {
                assertions.run();
                return;
            } catch (AssertionError notYet) {
                if (System.nanoTime() - start > PATIENCE.toNanos()) {
                    throw notYet;
                }
            }
            LockSupport.parkNanos(POLL_INTERVAL_NANOS);
        }
    }

    public static void await(CountDownLatch latch) {
        assertThat(unchecked(() -> latch.await(PATIENCE.toNanos(), NANOSECONDS)))
                .as("%s opens", latch)
                .isTrue();
    }

    /** Returns the future's result, or throws what {@code get} threw, checked or not. */
    public static <T> T resultOf(Future<T> future) {
        return unchecked(() -> future.get(PATIENCE.toNanos(), NANOSECONDS));
    }

    public static void awaitTermination(ExecutorService pool) {
        boolean terminated = unchecked(() -> pool.awaitTermination(PATIENCE.toNanos(), NANOSECONDS));
        assertThat(terminated).as("%s terminates", pool).isTrue();
    }

    /** Lets the backlog finish. After this, a task that has not run never will. */
    public static void shutDownAndAwait(ExecutorService pool) {
        pool.shutdown();
        awaitTermination(pool);
    }

    /** Waits until the pool has completed exactly this many tasks and is running none. */
    public static void awaitCompleted(ThreadPoolExecutor pool, long count) {
        eventually(() -> {
            assertThat(pool.getCompletedTaskCount()).as("completed tasks").isEqualTo(count);
            assertThat(pool.getActiveCount()).as("active threads").isZero();
        });
    }

    public static void awaitPoolSize(ThreadPoolExecutor pool, int size) {
        eventually(() -> assertThat(pool.getPoolSize()).as("pool size").isEqualTo(size));
    }

    public static void awaitParked(Thread thread) {
        eventually(() -> assertThat(thread.getState())
                .as("state of %s", thread)
                .isIn(Thread.State.WAITING, Thread.State.TIMED_WAITING));
    }

    public static void awaitDeath(Thread thread) {
        assertThat(diesWithin(PATIENCE, thread)).as("%s ends", thread).isTrue();
    }

    /** Gives a thread the chance to end, where the test is that it does not. */
    public static boolean diesWithin(Duration limit, Thread thread) {
        return unchecked(() -> {
            thread.join(limit.toMillis());
            return !thread.isAlive();
        });
    }

    private static <T> T unchecked(Callable<T> wait) {
        try {
            return wait.call();
        } catch (Exception failure) {
            throw sneakyThrow(failure);
        }
    }
}
