package io.heddle.internal.engine;

import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.StackRoom;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/** Changes a running pool's limits and capacity, and brings its workers into line with them. */
public final class Resizer {
    private final SizingPolicy sizing;
    private final WorkQueue queue;
    private final Admission admission;
    private final WorkerSet workers;
    private final Lifecycle lifecycle;
    private final BlockedSubmitters blockedSubmitters;

    public Resizer(
            SizingPolicy sizing,
            WorkQueue queue,
            Admission admission,
            WorkerSet workers,
            Lifecycle lifecycle,
            BlockedSubmitters blockedSubmitters) {
        this.sizing = sizing;
        this.queue = queue;
        this.admission = admission;
        this.workers = workers;
        this.lifecycle = lifecycle;
        this.blockedSubmitters = blockedSubmitters;
    }

    public Limits limits() {
        return sizing.limits();
    }

    public long keepAlive(TimeUnit unit) {
        return Arguments.notNull(unit, "unit").convert(limits().keepAliveNanos(), TimeUnit.NANOSECONDS);
    }

    /** Changes the limits in one step. */
    public void changeLimits(UnaryOperator<Limits> change) {
        StackRoom.require();
        Limits before = sizing.changeLimits(change);
        adjustWorkers(before, change.apply(before));
    }

    public void resize(int core, int max) {
        Arguments.sizes(core, max, "resize");
        changeLimits(limits -> limits.withSizes(core, max));
    }

    public void resize(int core, int max, int capacity) {
        Arguments.sizes(core, max, "resize");
        queue.checkCapacity(capacity);
        StackRoom.require();
        Limits before;
        // Without the lock, two concurrent calls could leave the sizes of one and the capacity of the other.
        synchronized (this) {
            // Raise before lowering, so that no submitter finds less room than both the old and new settings give.
            queue.setCapacity(Math.max(capacity, queue.capacity()));
            before = sizing.changeLimits(limits -> limits.withSizes(core, max));
            queue.setCapacity(capacity);
        }
        adjustWorkers(before, before.withSizes(core, max));
    }

    private void adjustWorkers(Limits before, Limits after) {
        if (after.isStricterThan(before)) {
            lifecycle.interruptIdle();
        }
        admission.adjustTo(before, after);
        blockedSubmitters.signal();
    }

    public boolean prestartCoreThread() {
        StackRoom.require();
        return workers.startIdle(limits().core());
    }

    public int prestartAllCoreThreads() {
        // Bounded, since workers with a short keep-alive can retire as fast as they start.
        int started = 0;
        while (started < limits().core() && prestartCoreThread()) {
            started++;
        }
        return started;
    }
}
