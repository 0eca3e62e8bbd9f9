package io.heddle.internal.lane;

import io.heddle.internal.future.BuilderRunner;
import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.queue.SegmentWorkQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.WrappedTask;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How one worker of a builder's pool gets its tasks. Whatever lanes put in the queue is a {@link WrappedTask}, so until it
 * has met one, a busy worker looks for no lanes.
 *
 * <p>The next task of a key normally goes to the back of the queue, so that keys take turns. For tiny tasks that detour
 * would be most of the cost, so a worker then runs several of a key in a row, as its {@link TurnLength} allows.
 */
final class LaneTaker extends SegmentWorkQueue.SegmentTaker implements LaneTask.Keeper {
    private final SegmentQueue<Runnable> queue;
    private final LaneSwitch laneSwitch;
    private final TurnLength turn = new TurnLength();
    private @Nullable LaneQueue known;
    private @Nullable BuilderRunner runner;

    LaneTaker(SegmentQueue<Runnable> queue, LaneSwitch laneSwitch) {
        super(queue);
        this.queue = queue;
        this.laneSwitch = laneSwitch;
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
        return lanes == null || element == null ? element : lanes.forWorker(element, this);
    }

    @Override
    public @Nullable Runnable pollNow() {
        Runnable unqueued = known == null ? null : known.takeUnqueued(this);
        return unqueued != null ? unqueued : entryFor(super.pollNow());
    }

    @Override
    public @Nullable Runnable take() throws InterruptedException {
        return poll(Parker.FOREVER);
    }

    /** A ticket that turns out to be spare starts the wait again, as a task would have. */
    @Override
    public @Nullable Runnable poll(long nanos) throws InterruptedException {
        turn.readClockNextTime();
        while (true) {
            LaneQueue lanes = lanes();
            Runnable unqueued = lanes == null ? null : lanes.takeUnqueued(this);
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

    @Override
    public void settled(LaneTask task) {
        Objects.requireNonNull(known).settled(task);
    }

    @Override
    public void finished(LaneTask task, boolean returned) {
        LaneQueue lanes = Objects.requireNonNull(known);
        if (!returned || !continuesAfter(task, lanes)) {
            turn.end();
            lanes.finish(task, returned);
        }
    }

    /**
     * The link is read without the key's lock, and pairs with nothing. It is a hint that the claim confirms: tasks join a key
     * only at the back, so any that was ever next to this one, and still waits, is the first follower.
     */
    private boolean continuesAfter(LaneTask task, LaneQueue lanes) {
        LaneTask next = task.next;
        if (next == null && turn.isUnderWay() && queue.isEmpty()) {
            turn.letSubmitterGetAhead();
            next = task.next;
        }
        // A follower that is seen to wait, and was sorted when it came, makes the sorting seen too.
        if (next == null
                || !next.isWaiting()
                || task.isSettled
                || !lanes.runsInArrivalOrder()
                || !turn.allowsAnother()) {
            return false;
        }
        if (runner == null) {
            runner = Objects.requireNonNull(BuilderRunner.currentOf(lanes.state));
        }
        if (!runner.mayContinue() || !next.claim()) {
            return false;
        }
        runner.continueWith(next);
        lanes.start(next, this);
        return true;
    }

    /** The worker's last task may have released another, and counted on this worker to take it. */
    @Override
    public void close() {
        LaneQueue lanes = lanes();
        if (lanes != null && (lanes.ready.hasUnqueued() || !queue.isEmpty())) {
            lanes.wakeWorker();
        }
    }
}
