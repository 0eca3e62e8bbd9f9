package io.heddle.internal.stealing;

import io.heddle.internal.queue.ArrivalTimes;
import io.heddle.internal.queue.Saturation;
import io.heddle.internal.queue.SegmentList;
import io.heddle.internal.sync.Parker;

/**
 * One of the queues of a work-stealing pool: a worker's own, or one for submitters from outside. It is first in, first
 * out, and any thread may add to it or take from it. Tasks never move from one such queue to another.
 */
final class LocalQueue {
    final SegmentList<Runnable> list;
    final ArrivalTimes arrivalTimes;
    final Saturation<Runnable> saturation;
    final boolean isForWorkers;

    /** Guarded by the monitor of the {@link LocalQueues}. */
    boolean hasOwner;

    /** Plain, and pairs with nothing: a race makes one visitor take a task, or leave it to the next. */
    private long progressAtLastVisit;

    LocalQueue(boolean isForWorkers, int segmentLength, ArrivalTimes arrivalTimes, Parker parker) {
        this.isForWorkers = isForWorkers;
        this.arrivalTimes = arrivalTimes;
        list = new SegmentList<>(segmentLength, arrivalTimes);
        if (isForWorkers) {
            list.expectOwner();
        }
        saturation = new Saturation<>(list, parker);
    }

    /** Tells whether a task has been taken since the last call. */
    boolean hasMovedSinceLastVisit() {
        long progress = progress();
        boolean hasMoved = progress != progressAtLastVisit;
        if (hasMoved) {
            progressAtLastVisit = progress;
        }
        return hasMoved;
    }

    /** Returns a number that changes as tasks are taken. */
    long progress() {
        return list.approximateFront() + list.takenOutOfTurn();
    }
}
