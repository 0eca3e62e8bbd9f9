package io.heddle.internal.lane;

import io.heddle.internal.measure.Sampler;
import io.heddle.internal.measure.TenantFigures;
import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.queue.SegmentWorkQueue;
import io.heddle.internal.sync.Parker;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** The queue of a builder's pool, as the engine uses it. */
public final class LaneWorkQueue extends SegmentWorkQueue {
    private final SegmentQueue<Runnable> queue;
    private final LaneSwitch laneSwitch;

    /** {@code view} must show a {@link LaneView} of the same queue. */
    public LaneWorkQueue(BlockingQueue<Runnable> view, SegmentQueue<Runnable> queue, LaneSwitch laneSwitch) {
        super(view, queue, 0);
        this.queue = queue;
        this.laneSwitch = laneSwitch;
    }

    @Override
    public Taker newTaker() {
        return new LaneTaker(queue, laneSwitch);
    }

    @Override
    public boolean withdraw(Runnable entry) {
        if (laneSwitch.lanes() == null && super.withdraw(entry)) {
            return true;
        }
        // The entry may have been sorted meanwhile.
        Lanes lanes = laneSwitch.lanes();
        return lanes != null && lanes.entries.withdraw(entry);
    }

    @Override
    public @Nullable Runnable takeToRun(Runnable entry) {
        Lanes lanes = laneSwitch.lanes();
        return lanes == null ? super.takeToRun(entry) : lanes.entries.takeToRun(entry);
    }

    @Override
    public @Nullable Runnable firstToRunFor(Runnable entry) {
        Lanes lanes = laneSwitch.lanes();
        return lanes == null ? entry : lanes.entries.firstToRunFor(entry);
    }

    @Override
    public @Nullable Runnable pollToDiscard(Runnable newEntry) {
        Lanes lanes = laneSwitch.lanes();
        return lanes == null ? super.pollToDiscard(newEntry) : lanes.entries.pollToDiscard(newEntry);
    }

    @Override
    public boolean wrapsTasks() {
        return laneSwitch.lanes() != null;
    }

    /** The pool is shut down, so if it has no lanes now, none of their tasks can come. */
    @Override
    public void drainTo(List<Runnable> entries) {
        Lanes lanes = laneSwitch.lanes();
        if (lanes == null) {
            queue.drainTo(entries);
        } else {
            lanes.entries.drainTo(entries);
        }
    }

    @Override
    public boolean hasDueTask() {
        Lanes lanes = laneSwitch.lanes();
        return (lanes != null && lanes.queue.ready.hasUnqueued()) || !queue.isEmpty();
    }

    @Override
    public int sizeWithoutLocking() {
        Lanes lanes = laneSwitch.lanes();
        return (int) Math.min((lanes == null ? 0 : lanes.queue.held()) + super.sizeWithoutLocking(), Integer.MAX_VALUE);
    }

    @Override
    public long oldestWaitNanos() {
        Lanes lanes = laneSwitch.lanes();
        return lanes != null && lanes.queue.ready.isSorted()
                ? lanes.queue.ready.sorted.oldestWaitNanos()
                : queue.oldestWaitNanos(LaneWorkQueue::waitOf);
    }

    /** The links are read without the key's lock, and pair with nothing. At worst this misses a follower that is on the move. */
    @Override
    public long oldestWaitBehind(Runnable running) {
        LaneTask follower = running instanceof LaneTask task ? task.next : null;
        long wait = follower == null ? -1 : 0;
        for (int seen = 0; follower != null && wait == 0 && seen < Sampler.LONGEST_GAP; seen++) {
            wait = Math.max(waitOf(follower), 0);
            follower = follower.next;
        }
        return wait;
    }

    private static long waitOf(Runnable entry) {
        return entry instanceof LaneTask task && task.sampleWeight > 0 && task.since != 0
                ? Parker.system.nanoTime() - task.since
                : -1;
    }

    @Override
    public List<TenantFigures> tenants() {
        Lanes lanes = laneSwitch.lanes();
        return lanes == null ? List.of() : lanes.queue.ready.sorted.tenants.stats();
    }
}
