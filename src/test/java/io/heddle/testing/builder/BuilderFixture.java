package io.heddle.testing.builder;

import static io.heddle.testing.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutorBuilder;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.HeddleScheduledExecutorBuilder;
import io.heddle.PoolBuilder;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.PoolFixture;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A base for tests of pools from the builders, which use {@link #threads} and are stopped after the test. */
public abstract class BuilderFixture extends PoolFixture {
    public static final Duration AN_HOUR = Duration.ofHours(1);

    private static final int MORE_THAN_ANY_POOL_HOLDS = 20_000;

    /** The name of this test's pools. */
    protected String name() {
        return "orders";
    }

    protected final HeddleExecutor pool(Consumer<HeddleExecutorBuilder> options) {
        var builder = HeddleExecutor.builder(name()).threadFactory(threads);
        options.accept(builder);
        finish(builder);
        return cleanup.manage(builder.build());
    }

    /** Adds options after the test's own. */
    protected void finish(PoolBuilder<?> builder) {}

    protected final HeddleScheduledExecutor scheduler(Consumer<HeddleScheduledExecutorBuilder> options) {
        var builder = HeddleScheduledExecutor.builder(name()).threadFactory(threads);
        options.accept(builder);
        return cleanup.manage(builder.build());
    }

    protected final ThreadPoolExecutor pool(Kind kind, int size) {
        return pool(kind, size, options -> {});
    }

    protected final ThreadPoolExecutor pool(Kind kind, int size, Consumer<PoolBuilder<?>> options) {
        PoolBuilder<?> builder = kind.builder(name(), size).threadFactory(threads);
        options.accept(builder);
        finish(builder);
        return cleanup.manage(Kind.build(builder));
    }

    /** Holds this many more workers until the returned gate is opened. */
    protected final Gate occupy(Executor pool, int workers) {
        Gate gate = cleanup.gate();
        for (int i = 0; i < workers; i++) {
            pool.execute(gate);
        }
        gate.awaitArrivals(workers);
        return gate;
    }

    /** Executes the task until the pool refuses it, and returns how often it was accepted. */
    protected static int acceptedUntilFull(Executor pool, Runnable task) {
        for (int accepted = 0; accepted < MORE_THAN_ANY_POOL_HOLDS; accepted++) {
            try {
                pool.execute(task);
            } catch (RejectedExecutionException full) {
                return accepted;
            }
        }
        throw new AssertionError(pool + " refuses nothing");
    }

    /** Makes the call on this many threads, which begin together, and returns the results. */
    protected final <T> List<T> atOnce(int callers, Callable<T> call) {
        var start = new CyclicBarrier(callers);
        List<Caller<T>> started = Stream.generate(() -> cleanup.inBackground(() -> {
                    start.await();
                    return call.call();
                }))
                .limit(callers)
                .toList();
        return started.stream().map(Caller::result).toList();
    }

    protected static void awaitQueued(ThreadPoolExecutor pool, int tasks) {
        eventually(() -> assertThat(pool.getQueue()).hasSize(tasks));
    }
}
