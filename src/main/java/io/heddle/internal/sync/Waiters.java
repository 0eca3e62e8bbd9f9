package io.heddle.internal.sync;

import io.heddle.internal.util.GuardedBy;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads that wait for one resource, such as an element or room in a queue, and the protocol for waking them.
 *
 * <p>A waiting thread is either a <em>searcher</em>, which is awake and will check again without being told, or a
 * <em>sleeper</em>. Whoever provides the resource calls {@link #wakeOne}, which wakes a sleeper only if there is no
 * searcher. So a burst of elements costs one wake-up at a time and not one each.
 *
 * <p>No wake-up is lost, because a thread always checks again <em>after</em> it stops counting as a searcher: in
 * {@link #sleepUnless} for itself, and in {@link #stopSearching} on behalf of the sleepers. The provider writes the
 * resource and then reads the counts, while the searcher writes the counts and then reads the resource. All of these
 * accesses are volatile, so at least one of the two sees the other.
 *
 * <p>A searcher that leaves wakes at most one successor, so threads wake only as fast as processors can run them.
 * Waking faster fills the system's run queue when there are more threads than processors. Half-finished tasks then wait
 * there behind all the others, which multiplies a server's worst response times.
 */
public final class Waiters {
    /**
     * A node in the list of sleepers. Nodes are reused, so a thread detects its wake-up by no longer being the owner.
     */
    static final class Place {
        private volatile @Nullable Thread owner;
        private Place older = this;
        private Place newer = this;
    }

    private static final int MOST_SPARE_PLACES = 64;
    private static final long SEARCHER = 1;
    private static final long SLEEPER = 1L << Integer.SIZE;

    private final Parker parker;
    private final boolean wakesNewest;
    private final @Nullable Runnable beforeWaking;

    /** Sleepers in the high half, and searchers in the low half. The sleepers change only under the monitor. */
    private final AtomicLong counts = new AtomicLong();

    /** The anchor of a circular list of sleepers. */
    @GuardedBy("this")
    private final Place ring = new Place();

    /** Unused nodes, as a stack linked through {@code older}, so that a pool under steady load need not allocate. */
    @GuardedBy("this")
    private Place spare = ring;

    @GuardedBy("this")
    private int spareCount;

    private Waiters(Parker parker, boolean wakesNewest, @Nullable Runnable beforeWaking) {
        this.beforeWaking = beforeWaking;
        this.parker = parker;
        this.wakesNewest = wakesNewest;
    }

    /** Wakes the most recent sleeper first, which keeps a few threads' caches warm and lets the rest time out. */
    public static Waiters newestFirst(Parker parker) {
        return new Waiters(parker, true, null);
    }

    /** The action runs under this object's monitor before each wake-up, so the woken thread sees what it wrote. */
    public static Waiters newestFirst(Parker parker, Runnable beforeWaking) {
        return new Waiters(parker, true, beforeWaking);
    }

    /** Serves sleepers in turn, though a thread that never slept may still get in first. */
    public static Waiters oldestFirst(Parker parker) {
        return new Waiters(parker, false, null);
    }

    /** Makes one sleeper a searcher, unless there is a searcher already. Tells whether it did. */
    public boolean wakeOne() {
        return wakeOneIfBelow(1);
    }

    /** Makes one sleeper a searcher, if there are fewer searchers than wanted. Tells whether it did. */
    public boolean wakeOneIfBelow(long wanted) {
        return lacksSearchers(wanted) && wakeIfSearchersBelow(wanted);
    }

    public boolean hasSleeper() {
        return counts.get() >= SLEEPER;
    }

    private boolean lacksSearchers(long wanted) {
        long current = counts.get();
        return current >= SLEEPER && (int) current < wanted;
    }

    private void count(long change) {
        counts.addAndGet(change);
    }

    private boolean wakeIfSearchersBelow(long wanted) {
        Thread thread;
        synchronized (this) {
            if (!lacksSearchers(wanted)) {
                return false;
            }
            Place place = wakesNewest ? ring.older : ring.newer;
            thread = place.owner;
            if (beforeWaking != null) {
                beforeWaking.run();
            }
            release(place);
        }
        if (thread != null) {
            parker.unpark(thread);
        }
        return true;
    }

    /**
     * Runs the whole protocol for a caller that simply sleeps between attempts.
     *
     * @param attempt tries to get the thing
     * @param available tells how many of the things are there
     * @return whether an attempt succeeded in time
     */
    public boolean await(BooleanSupplier attempt, LongSupplier available, long nanos) throws InterruptedException {
        long deadline = parker.deadline(nanos);
        startSearching();
        try {
            while (!attempt.getAsBoolean()) {
                long remaining = parker.remaining(nanos, deadline);
                if (remaining <= 0) {
                    return false;
                }
                sleepUnless(available, remaining);
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
            }
            return true;
        } finally {
            stopSearching(available);
        }
    }

    public void startSearching() {
        count(SEARCHER);
    }

    /** Stops counting as a searcher, and wakes a sleeper if more is available than the other searchers can take. */
    public void stopSearching(LongSupplier available) {
        if (counts.addAndGet(-SEARCHER) >= SLEEPER) {
            wakeOneIfBelow(available.getAsLong());
        }
    }

    /** Sleeps until woken, interrupted or out of time. The caller is a searcher before and after. It returns whether it was woken. */
    public boolean sleepUnless(LongSupplier available, long nanos) {
        Place place = enlist();
        try {
            if (available.getAsLong() <= 0) {
                sleep(place, nanos);
            }
            return place.owner != Thread.currentThread();
        } finally {
            resume(place);
        }
    }

    private synchronized Place enlist() {
        Place place;
        if (spareCount == 0) {
            place = new Place();
        } else {
            place = spare;
            spare = place.older;
            spareCount--;
        }
        place.owner = Thread.currentThread();
        place.older = ring.older;
        place.newer = ring;
        ring.older.newer = place;
        ring.older = place;
        count(SLEEPER - SEARCHER);
        return place;
    }

    private void sleep(Place place, long nanos) {
        Thread thread = Thread.currentThread();
        long deadline = parker.deadline(nanos);
        long remaining = nanos;
        while (remaining > 0 && place.owner == thread && !thread.isInterrupted()) {
            parker.park(this, remaining);
            remaining = parker.remaining(nanos, deadline);
        }
    }

    /** Makes the current thread a searcher again, unless a wake-up has. */
    private void resume(Place place) {
        Thread thread = Thread.currentThread();
        if (place.owner == thread) {
            synchronized (this) {
                if (place.owner == thread) {
                    release(place);
                }
            }
        }
    }

    @GuardedBy("this")
    private void release(Place place) {
        count(SEARCHER - SLEEPER);
        place.older.newer = place.newer;
        place.newer.older = place.older;
        place.newer = place;
        place.older = spare;
        if (spareCount < MOST_SPARE_PLACES) {
            spare = place;
            spareCount++;
        }
        place.owner = null;
    }
}
