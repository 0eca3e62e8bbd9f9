package io.heddle;

import java.util.Arrays;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * How many tasks the workers of a grow-first pool have finished. The total only grows.
 *
 * <p>Submitters add it up, so that must not take longer as the pool grows. The first workers each have a cell to
 * themselves, which costs them one plain write for each task. The rest share an atomic one. A cell keeps its count when
 * its worker leaves, and goes to the next worker that starts.
 */
final class FinishedTasks {
    private static final int MOST_CELLS = Integer.SIZE;

    private final AtomicLong shared = new AtomicLong();

    /** Replaced under the monitor. */
    private volatile PaddedLong[] cells = new PaddedLong[0];

    /** One bit for each cell. */
    @GuardedBy("this")
    private int cellsInUse;

    long total() {
        long total = shared.get();
        for (PaddedLong cell : cells) {
            // Opaque, and pairs with nothing: an old value errs on the side of too few finished.
            total += cell.getOpaque();
        }
        return total;
    }

    private synchronized @Nullable PaddedLong takeCell() {
        int index = Integer.numberOfTrailingZeros(~cellsInUse);
        if (index == MOST_CELLS) {
            return null;
        }
        if (index == cells.length) {
            PaddedLong[] more = Arrays.copyOf(cells, index + 1);
            more[index] = new PaddedLong();
            cells = more;
        }
        cellsInUse |= 1 << index;
        return cells[index];
    }

    private synchronized void giveBack(@Nullable PaddedLong cell) {
        for (int index = 0; index < cells.length; index++) {
            if (cells[index] == cell) {
                cellsInUse &= ~(1 << index);
            }
        }
    }

    /**
     * One worker's part. A task counts as finished from the moment that its caller can have the result, so that a
     * caller who submits again at once finds the worker free. The pool's own futures say so just before they complete.
     * Another's future cannot, so the worker shows it here, and a submitter that is about to be refused looks at it.
     */
    final class Counter {
        private @Nullable PaddedLong cell;
        private boolean watching;

        /** Whoever clears this, under the counter's monitor, counts the task. */
        private volatile @Nullable Future<?> watched;

        void workerStarted() {
            if (cell == null) {
                cell = takeCell();
            }
        }

        void workerStopped() {
            giveBack(cell);
            cell = null;
        }

        /** Shows the future that the task in hand will complete. */
        void watch(Future<?> future) {
            watching = true;
            watched = future;
        }

        /** The worker calls this once for each task. */
        void taskFinished() {
            if (watching) {
                watching = false;
                countWatched(watched);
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
                cell.setOpaque(cell.getOpaque() + 1);
            }
        }

        /** Any thread may call this. Afterwards the task is counted if its future was done before. */
        void countIfDone() {
            Future<?> future = watched;
            if (future != null && future.isDone()) {
                countWatched(future);
            }
        }

        private synchronized void countWatched(@Nullable Future<?> future) {
            if (future != null && watched == future) {
                shared.incrementAndGet();
                watched = null;
            }
        }
    }
}
