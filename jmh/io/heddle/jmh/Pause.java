package io.heddle.jmh;

import java.util.concurrent.locks.LockSupport;

/** Waits that are finer than {@link Thread#sleep}'s milliseconds, and that a stray wake-up does not cut short. */
final class Pause {
    private Pause() {}

    static void forNanos(long nanos) throws InterruptedException {
        until(System.nanoTime() + nanos);
    }

    static void until(long nanoTime) throws InterruptedException {
        for (long left = nanoTime - System.nanoTime(); left > 0; left = nanoTime - System.nanoTime()) {
            LockSupport.parkNanos(left);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }
}
