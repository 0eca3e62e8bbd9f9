package io.heddle.exhaustion;

import io.heddle.HeddleExecutor;
import java.util.concurrent.Semaphore;

/**
 * Has pools warn for the first time in a JVM, with more and more free memory. So one of them has enough to begin setting up
 * the JDK's logging, and too little to finish.
 */
public final class FirstWarningProgram {
    private static final int STEPS = 36;

    private FirstWarningProgram() {}

    public static void main(String[] arguments) {
        var gate = new Semaphore(0);
        Runnable task = gate::acquireUninterruptibly;
        var pools = new HeddleExecutor[STEPS];
        var slack = new byte[STEPS][];
        for (int step = 0; step < STEPS; step++) {
            pools[step] = withItsLastThreadBusy(task);
            slack[step] = new byte[(int) (64 * Math.pow(1.35, step))];
        }
        var ballast = new Ballast();
        ballast.fill();

        for (int step = 0; step < STEPS; step++) {
            slack[step] = null;
            try {
                pools[step].execute(task);
            } catch (OutOfMemoryError heapIsFull) {
                // Such a call fails whole.
            }
        }

        ballast.release();
        System.getLogger("application").log(System.Logger.Level.WARNING, "Logging still works");
    }

    private static HeddleExecutor withItsLastThreadBusy(Runnable task) {
        HeddleExecutor pool =
                HeddleExecutor.builder("warns").threads(2).daemon(true).build();
        pool.execute(task);
        var noThread = new IllegalStateException("No thread");
        pool.setThreadFactory(worker -> {
            throw noThread;
        });
        return pool;
    }
}
