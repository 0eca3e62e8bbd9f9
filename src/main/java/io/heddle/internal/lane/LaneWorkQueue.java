package io.heddle.internal.lane;

import io.heddle.internal.measure.TenantFigures;
import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.queue.SegmentWorkQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.WrappedTask;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** The queue of a builder's pool, as the engine uses it.  */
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
        return new LaneTaker();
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
    public boolean remove(Runnable task) {
        Lanes lanes = laneSwitch.lanes();
        if (lanes == null || task == null) {
            return super.remove(task);
        }
        return lanes.entries.snapshot().stream()
                .anyMatch(entry ->
                        (entry == task || task.equals(WrappedTask.unwrap(entry))) && lanes.entries.withdraw(entry));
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
    public List<TenantFigures> tenants() {
        Lanes lanes = laneSwitch.lanes();
        return lanes == null ? List.of() : lanes.queue.ready.sorted.tenants.stats();
    }

    /** Whatever lanes put in the queue is a {@link WrappedTask}, so until it has met one, a busy worker looks for no lanes. */
    private final class LaneTaker extends SegmentTaker {
        private @Nullable LaneQueue known;

        LaneTaker() {
            super(queue);
        }

        private @Nullable LaneQueue lanes() {
            if (known == null) {
                Lanes lanes = laneSwitch.lanes();
                known = lanes == null ? null : lanes.queue;
            }
            return known;
        }

        private @Nullable Runnable entryFor(@Nullable Runnable element) {
            LaneQueue lanes = element instanceof WrappedTask ? lanes() : null;
            return lanes == null || element == null ? element : lanes.forWorker(element);
        }

        @Override
        public @Nullable Runnable pollNow() {
            Runnable unqueued = known == null ? null : known.takeUnqueued();
            return unqueued != null ? unqueued : entryFor(super.pollNow());
        }

        @Override
        public @Nullable Runnable take() throws InterruptedException {
            return poll(Parker.FOREVER);
        }

        /** A ticket that turns out to be spare starts the wait again, as a task would have. */
        @Override
        public @Nullable Runnable poll(long nanos) throws InterruptedException {
            while (true) {
                LaneQueue lanes = lanes();
                Runnable unqueued = lanes == null ? null : lanes.takeUnqueued();
                if (unqueued != null) {
                    return unqueued;
                }
                Runnable element = super.poll(nanos);
                Runnable entry = entryFor(element);
                if (element == null || entry != null) {
                    return entry;
                }
            }
        }

        /** The worker's last task may have released another, and counted on this worker to take it. */
        @Override
        public void close() {
            Lanes lanes = laneSwitch.lanes();
            if (lanes != null && hasDueTask()) {
                lanes.queue.wakeWorker();
            }
        }
    }
}
