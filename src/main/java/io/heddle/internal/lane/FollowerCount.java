package io.heddle.internal.lane;

import io.heddle.internal.sizing.GrowFirstSizing;
import io.heddle.internal.sync.PaddedLong;

/**
 * How many tasks wait for their keys. It is the difference of counts that only grow, so that submitters and workers do not
 * write to one word.
 *
 * <p>Up to a limit, a submitter may add a follower without the lanes' lock. It counts the follower and then reads the limit,
 * while whoever needs an exact count first takes the limit away and then reads. So one of the two sees the other.
 */
final class FollowerCount {
    /** What {@link #tryAdd} returns at the limit. */
    static final long REFUSED = -1;

    private final PaddedLong added = new PaddedLong();
    private final PaddedLong gone = new PaddedLong();
    private final GrowFirstSizing sizing;

    /** The most that {@code added} may reach without the lanes' lock. Written under that lock. */
    private volatile long limit;

    FollowerCount(GrowFirstSizing sizing) {
        this.sizing = sizing;
    }

    /** Returns how many there have ever been. */
    long added() {
        return added.get();
    }

    /** The caller holds the lanes' lock. */
    void add() {
        added.incrementAndGet();
    }

    /** Returns the new value of {@link #added}, or {@link #REFUSED}. */
    long tryAdd() {
        if (isAtLimit()) {
            return REFUSED;
        }
        long number = added.incrementAndGet();
        if (number > limit) {
            remove();
            return REFUSED;
        }
        return number;
    }

    /** A follower that a worker has claimed without the key's lock is counted by that worker instead. */
    void remove() {
        gone.incrementAndGet();
    }

    long get() {
        long left = gone.get() + sizing.continuedTasks();
        return added.get() - left;
    }

    boolean isAtLimit() {
        return added.get() >= limit;
    }

    /** Lets so many more be added without the lock, counted from an earlier value of {@link #added}. */
    void allow(long addedBefore, long more) {
        limit = addedBefore + more;
    }

    void allowNone() {
        if (limit != 0) {
            limit = 0;
        }
    }
}
