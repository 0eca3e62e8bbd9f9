package io.heddle.exhaustion;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutorBuilder;
import io.heddle.HeddleScheduledExecutor;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Runs a backlog while other data keeps the heap full, and prints how many garbage collections that took. */
public final class BacklogInAFullHeapProgram {
    private static final int MANY = 200_000;

    /** So few tasks free too little memory, as they end, to be of use to the collector. */
    private static final int FEW = 3_000;

    private BacklogInAFullHeapProgram() {}

    public static void main(String[] args) {
        HeddleExecutorBuilder builder =
                HeddleExecutor.builder("backlog").threads(1).queueCapacity(2 * MANY);
        ExecutorService pool = switch (args[0]) {
            case "scheduler" ->
                HeddleScheduledExecutor.builder("backlog").threads(1).build();
            default -> builder.build();
        };
        var gate = new Semaphore(0);
        var collectors = ManagementFactory.getGarbageCollectorMXBeans().toArray(new GarbageCollectorMXBean[0]);
        var ballast = new Ballast();
        var atTheEnd = new AtomicLong(-1);
        // The first reading may need memory.
        long unused = collections(collectors);
        Executor entrance = switch (args[0]) {
            case "key" -> ((HeddleExecutor) pool).lane().inOrder("key");
            case "scheduler" -> timer -> pool.submit(timer).isDone();
            default -> pool;
        };
        entrance.execute(gate::acquireUninterruptibly);
        for (int count = args[0].equals("plain") ? MANY : FEW; count > 0; count--) {
            entrance.execute(() -> {});
        }
        entrance.execute(() -> {
            long count = collections(collectors);
            ballast.release();
            atTheEnd.set(count);
        });
        do {
            LockSupport.parkNanos(1_000_000);
        } while (!gate.hasQueuedThreads());

        ballast.fill();
        long before = collections(collectors);
        gate.release();
        while (atTheEnd.get() < 0) {
            LockSupport.parkNanos(1_000_000);
        }

        pool.shutdown();
        System.out.println(atTheEnd.get() - before);
    }

    private static long collections(GarbageCollectorMXBean[] collectors) {
        long total = 0;
        for (GarbageCollectorMXBean collector : collectors) {
            total += collector.getCollectionCount();
        }
        return total;
    }
}
