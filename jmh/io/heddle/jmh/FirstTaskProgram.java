package io.heddle.jmh;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import io.heddle.HeddleScheduledExecutor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * The program that {@link FirstTask} runs. It prints the nanoseconds from before it makes a pool to the end of the
 * pool's first task.
 *
 * <p>Whatever it used before starting the clock would be free for the pool. So it has no lambda, string concatenation
 * or latch, and names no other class of the benchmarks.
 */
final class FirstTaskProgram {
    private static final int WORKERS = 2;
    private static final long LIMIT_MILLIS = 20_000;

    private static long start;

    private FirstTaskProgram() {}

    /** Takes the names of a {@link FirstTask.Kind} and of a {@link Maker}. */
    public static void main(String[] args) throws InterruptedException {
        Runnable task = new Runnable() {
            @Override
            public void run() {
                long nanos = System.nanoTime() - start;
                System.out.println(nanos);
                Runtime.getRuntime().halt(0);
            }
        };
        start = System.nanoTime();
        if (args[0].equals("SCHEDULER")) {
            var unused = scheduler(args[1]).schedule(task, 0, TimeUnit.SECONDS);
        } else {
            fixedPool(args[1]).execute(task);
        }
        Thread.sleep(LIMIT_MILLIS);
        System.out.println("The task did not run");
        Runtime.getRuntime().halt(1);
    }

    private static ExecutorService fixedPool(String maker) {
        return switch (maker) {
            case "JDK" -> Executors.newFixedThreadPool(WORKERS);
            case "HEDDLE" -> HeddleExecutors.newFixedThreadPool(WORKERS);
            case "HEDDLE_BUILDER" ->
                HeddleExecutor.builder("first").threads(WORKERS).build();
            default -> throw new IllegalArgumentException(maker);
        };
    }

    private static ScheduledExecutorService scheduler(String maker) {
        return switch (maker) {
            case "JDK" -> Executors.newScheduledThreadPool(WORKERS);
            case "HEDDLE" -> HeddleExecutors.newScheduledThreadPool(WORKERS);
            case "HEDDLE_BUILDER" ->
                HeddleScheduledExecutor.builder("first").threads(WORKERS).build();
            default -> throw new IllegalArgumentException(maker);
        };
    }
}
