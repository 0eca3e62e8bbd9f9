package io.heddle;

import org.jspecify.annotations.Nullable;

/** A spare worker's one task: to take an entry out of the queue and run it, unless another thread has it by then. */
final class Rescue implements Runnable {
    final Runnable entry;
    private final Backlog backlog;
    private final Control control;
    private final Patrol patrol;
    private volatile @Nullable Subtask subtasks;
    private volatile boolean over;

    Rescue(Runnable entry, Backlog backlog, Control control, Patrol patrol) {
        this.entry = entry;
        this.backlog = backlog;
        this.control = control;
        this.patrol = patrol;
    }

    @Override
    public void run() {
        TaskRunner runner = TaskRunner.current(control);
        try {
            if (backlog.withdraw(entry)) {
                entry.run();
            }
        } finally {
            subtasks = runner == null ? null : runner.subtasks;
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
