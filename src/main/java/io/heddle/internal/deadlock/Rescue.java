package io.heddle.internal.deadlock;

import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Patrol;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.future.BuilderRunner;
import io.heddle.internal.future.Subtask;
import org.jspecify.annotations.Nullable;

/**
 * A spare worker's one task: to take an entry out of the queue and run it, unless another thread has it by then. The
 * spare writes {@code subtasks} before {@code over}, so a patrol that sees the rescue over also sees its subtasks.
 */
final class Rescue implements Runnable {
    final Runnable entry;
    private final Backlog backlog;
    private final PoolState state;
    private final Patrol patrol;
    private volatile @Nullable Subtask subtasks;
    private volatile boolean over;

    Rescue(Runnable entry, Backlog backlog, PoolState state, Patrol patrol) {
        this.entry = entry;
        this.backlog = backlog;
        this.state = state;
        this.patrol = patrol;
    }

    @Override
    public void run() {
        BuilderRunner runner = BuilderRunner.currentOf(state);
        try {
            Runnable taken = backlog.takeToRun(entry);
            if (taken != null && runner != null) {
                runner.standFor(taken);
            }
            if (taken != null) {
                taken.run();
            }
        } finally {
            subtasks = runner == null ? null : runner.subtasks();
            over = true;
            patrol.lookNow();
        }
    }

    boolean isOver() {
        return over;
    }

    /** Returns what the entry submitted while it ran. */
    @Nullable
    Subtask subtasks() {
        return subtasks;
    }
}
