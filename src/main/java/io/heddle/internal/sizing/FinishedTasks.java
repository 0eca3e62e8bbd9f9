package io.heddle.internal.sizing;

import io.heddle.internal.future.CompletionCounter;
import io.heddle.internal.queue.CountedQueue;
import io.heddle.internal.sync.PaddedLong;
import io.heddle.internal.sync.Processors;
import io.heddle.internal.task.ForeignTasks;
import java.util.Arrays;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * How many tasks the workers of a grow-first pool have finished. The total only grows.
 *
 * <p>Submitters add it up, so that must not take longer as the pool grows. The first workers each have a cell to
 * themselves, which costs them one opaque write for each task. The rest share an atomic one. A cell keeps its count
 * when its worker leaves, and goes to the next worker that starts.
 */
final class FinishedTasks {

    private final CountedQueue<Runnable> queue;
    private final AtomicLong shared = new AtomicLong();
    private final AtomicLong sharedContinued = new AtomicLong();

    /** Workers that are not free, although their task already counts as finished or withdrawn. */
    private final AtomicInteger stillBusy = new AtomicInteger();

    /** Replaced under the monitor. */
    private volatile Cell[] cells = new Cell[0];

    /** The counters of the running workers, linked so that joining and leaving need no memory. Written under the monitor. */
    private volatile @Nullable Counter newest;

    /** The counts that only one worker writes. */
    private static final class Cell {
        final PaddedLong finished = new PaddedLong();

        final PaddedLong continued = new PaddedLong();

        /** Guarded by the monitor of the {@link FinishedTasks}. */
        boolean isInUse;
    }

    FinishedTasks(CountedQueue<Runnable> queue) {
        this.queue = queue;
    }

    /**
     * A worker may still look busy just after its future completes. With a queue, the next task merely waits a moment.
     * With none it would be refused, so only then are futures that the pool did not make watched.
     */
    private boolean watchesForeignFutures() {
        return queue.capacity() == 0;
    }

    boolean countWatchedTasksThatAreDone() {
        if (!watchesForeignFutures()) {
            return false;
        }
        for (Counter counter = newest; counter != null; counter = counter.older) {
            counter.countIfDone();
        }
        return true;
    }

    private synchronized void join(Counter counter) {
        counter.cell = takeCell();
        Counter older = newest;
        counter.older = older;
        if (older != null) {
            older.newer = counter;
        }
        newest = counter;
    }

    /** The counter keeps its link to the older ones, so that a submitter that has reached it can continue. */
    private synchronized void leave(Counter counter) {
        if (counter.cell != null) {
            counter.cell.isInUse = false;
        }
        counter.cell = null;
        Counter older = counter.older;
        Counter newer = counter.newer;
        if (older != null) {
            older.newer = newer;
        }
        if (newer != null) {
            newer.older = older;
        } else {
            newest = older;
        }
    }

    int stillBusyWorkers() {
        return stillBusy.get();
    }

    long total() {
        long total = shared.get();
        for (Cell cell : cells) {
            // Opaque, and pairs with nothing: an old value errs on the side of too few finished.
            total += cell.finished.getOpaque();
        }
        return total;
    }

    /** Returns how many tasks have left their places in flight to others. They are not in the {@link #total}. */
    long continued() {
        long total = sharedContinued.get();
        for (Cell cell : cells) {
            total += cell.continued.get();
        }
        return total;
    }

    private synchronized @Nullable Cell takeCell() {
        int index = 0;
        while (index < cells.length && cells[index].isInUse) {
            index++;
        }
        if (index == Processors.MOST_PRIVATE_PARTS) {
            return null;
        }
        if (index == cells.length) {
            Cell[] more = Arrays.copyOf(cells, index + 1);
            more[index] = new Cell();
            cells = more;
        }
        cells[index].isInUse = true;
        return cells[index];
    }

    /**
     * Counts one worker's finished tasks. A caller that gets a result and at once submits again must find the worker
     * free, so a task counts as finished as soon as its result is available. The pool's own futures report that just
     * before they complete. Other futures cannot, so the worker publishes them in {@code watched}, and a submitter that
     * is about to be refused checks whether they are done.
     */
    final class Counter implements CompletionCounter {
        private volatile @Nullable Counter older;
        private @Nullable Counter newer;
        private @Nullable Cell cell;
        private boolean watching;

        /** Whoever clears this, under the counter's monitor, counts the task. */
        private volatile @Nullable Future<?> watched;

        @Override
        public void workerStarted() {
            join(this);
        }

        @Override
        public void workerStopped() {
            leave(this);
        }

        @Override
        public boolean wantsToWatch() {
            return watchesForeignFutures();
        }

        @Override
        public void watch(Future<?> future) {
            watching = true;
            watched = future;
        }

        @Override
        public void taskFinished() {
            if (watching) {
                watching = false;
                endWatch();
            } else {
                count();
            }
        }

        private void count() {
            if (cell == null) {
                shared.incrementAndGet();
            } else {
                // Opaque: only this thread writes it. A submitter that has the task's result sees the new count,
                // because the volatile write that completes the future comes after this.
                cell.finished.setOpaque(cell.finished.getOpaque() + 1);
            }
        }

        @Override
        public boolean mayContinue() {
            return !watching;
        }

        @Override
        public void taskContinued() {
            if (cell == null) {
                sharedContinued.incrementAndGet();
            } else {
                // Opaque, and pairs with nothing: an old value errs on the side of too many tasks waiting.
                cell.continued.setOpaque(cell.continued.getOpaque() + 1);
            }
        }

        /** Any thread may call this. Afterwards the task is counted if its future was done before. */
        void countIfDone() {
            Future<?> future = watched;
            if (future != null && ForeignTasks.wasCompletedByItsTask(future)) {
                countEarly(future);
            }
        }

        private synchronized void countEarly(Future<?> future) {
            if (watched == future) {
                // Raised first, so that whoever sees the task as finished also sees that its worker is not free.
                stillBusy.incrementAndGet();
                shared.incrementAndGet();
                watched = null;
            }
        }

        private synchronized void endWatch() {
            if (watched == null) {
                stillBusy.decrementAndGet();
            } else {
                shared.incrementAndGet();
                watched = null;
            }
        }

        @Override
        public void uncountedTaskStarted() {
            stillBusy.incrementAndGet();
        }

        @Override
        public void uncountedTaskEnded() {
            stillBusy.decrementAndGet();
        }
    }
}
