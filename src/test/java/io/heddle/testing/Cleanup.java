package io.heddle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Owns the pools, gates and threads of one test. Afterwards it opens the gates and stops the pools, and fails the test
 * if a pool does not terminate, a thread does not end, or an uncaught exception went unclaimed.
 *
 * <p>Register it on an instance field with {@code @RegisterExtension}.
 */
public final class Cleanup implements AfterEachCallback {
    private final Queue<ExecutorService> pools = new ConcurrentLinkedQueue<>();
    private final Queue<Gate> gates = new ConcurrentLinkedQueue<>();
    private final Queue<RecordingThreadFactory> factories = new ConcurrentLinkedQueue<>();
    private final RecordingThreadFactory callers = threadFactory();

    public <T extends ExecutorService> T manage(T pool) {
        pools.add(pool);
        return pool;
    }

    /** A gate that an interrupted thread leaves. */
    public Gate gate() {
        return remember(new Gate(true));
    }

    /** A gate that notes an interrupt and goes on holding the thread. */
    public Gate stubbornGate() {
        return remember(new Gate(false));
    }

    private Gate remember(Gate gate) {
        gates.add(gate);
        return gate;
    }

    public RecordingThreadFactory threadFactory() {
        var factory = new RecordingThreadFactory();
        factories.add(factory);
        return factory;
    }

    /** The factory behind {@link #inBackground}. */
    public RecordingThreadFactory callerThreads() {
        return callers;
    }

    public <T> Caller<T> inBackground(Callable<T> call) {
        var outcome = new FutureTask<>(call);
        Thread thread = callers.newThread(outcome);
        thread.start();
        return new Caller<>(thread, outcome);
    }

    public Caller<Object> runInBackground(Runnable action) {
        return inBackground(Executors.callable(action));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        gates.forEach(Gate::open);
        callers.alive().forEach(Thread::interrupt);
        pools.forEach(ExecutorService::shutdownNow);
        pools.forEach(Waits::awaitTermination);
        for (RecordingThreadFactory factory : factories) {
            factory.alive().forEach(Waits::awaitDeath);
            assertThat(factory.uncaught())
                    .as("uncaught exceptions that the test did not expect")
                    .isEmpty();
        }
    }
}
