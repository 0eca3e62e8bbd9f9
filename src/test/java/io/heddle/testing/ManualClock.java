package io.heddle.testing;

import static io.heddle.testing.Waits.eventually;

import io.heddle.HeddleScheduledExecutor;
import io.heddle.Internals;
import io.heddle.internal.sync.Parker;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadFactory;

/**
 * Time that moves only when a test moves it. A park ends for an unpark, an interrupt or its deadline and for nothing
 * else, so a lost wake-up is a hang and each wake-up can be counted.
 */
public final class ManualClock extends Parker {
    private record Park(long start, long nanos) {}

    private final Map<Thread, Park> parked = new HashMap<>();
    private final Set<Thread> permits = new HashSet<>();
    private volatile long now;
    private int wakeUps;

    public ManualClock(long start) {
        now = start;
    }

    /** Makes a scheduler that is as the constructors' are, but on this clock. */
    public HeddleScheduledExecutor newScheduler(int core, ThreadFactory threads) {
        return Internals.newScheduler(core, threads, this);
    }

    @Override
    public long nanoTime() {
        return now;
    }

    @Override
    public boolean maySpin() {
        return false;
    }

    @Override
    public synchronized void park(Object blocker, long nanos) {
        Thread thread = Thread.currentThread();
        parked.put(thread, new Park(now, nanos));
        try {
            while (staysParked(thread)) {
                wait();
            }
        } catch (InterruptedException interrupt) {
            thread.interrupt();
        }
        permits.remove(thread);
        parked.remove(thread);
        wakeUps++;
    }

    private boolean staysParked(Thread thread) {
        Park park = parked.get(thread);
        return !permits.contains(thread) && !thread.isInterrupted() && now - park.start() < park.nanos();
    }

    @Override
    public synchronized void unpark(Thread thread) {
        permits.add(thread);
        notifyAll();
    }

    public void advance(Duration duration) {
        advanceNanos(duration.toNanos());
    }

    public synchronized void advanceNanos(long nanos) {
        now += nanos;
        notifyAll();
    }

    public synchronized int wakeUps() {
        return wakeUps;
    }

    /** Waits until this many threads are parked with no reason to wake. They have then done all they can for now. */
    public void awaitParked(int threads) {
        eventually(threads + " threads are parked", () -> parkedThreads() == threads);
    }

    private synchronized long parkedThreads() {
        return parked.keySet().stream().filter(this::staysParked).count();
    }
}
