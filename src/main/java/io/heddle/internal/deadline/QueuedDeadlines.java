package io.heddle.internal.deadline;

import io.heddle.internal.queue.CountedQueue;
import io.heddle.internal.queue.Cursor;
import io.heddle.internal.queue.SegmentList;
import io.heddle.internal.sync.Parker;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The deadlines of the tasks that have not started, the earliest first. */
public interface QueuedDeadlines {
    /** Takes a task whose deadline has passed out of the pool, if there is one. */
    @Nullable
    DeadlineTask withdrawExpired(long now);

    /** Returns {@link Parker#FOREVER} if there is no deadline. */
    long nanosUntilNext(long now);

    /**
     * Where every task has the same time, the order of the queue is the order of the deadlines, and no task has to be
     * registered anywhere. Somebody may have put in entries that have none.
     */
    final class InQueueOrder implements QueuedDeadlines {
        private final CountedQueue<Runnable> queue;

        public InQueueOrder(CountedQueue<Runnable> queue) {
            this.queue = queue;
        }

        @Override
        public @Nullable DeadlineTask withdrawExpired(long now) {
            return DeadlineTask.in(queue.withdrawFirstIf(
                    entry -> DeadlineTask.in(entry) != null,
                    entry -> Objects.requireNonNull(DeadlineTask.in(entry)).timeLeft(now) <= 0));
        }

        @Override
        public long nanosUntilNext(long now) {
            long least = Parker.FOREVER;
            for (SegmentList<Runnable> list : queue.lists()) {
                DeadlineTask first =
                        DeadlineTask.in(new Cursor<>(list).advanceTo(entry -> DeadlineTask.in(entry) != null));
                least = first == null ? least : Math.min(least, first.timeLeft(now));
            }
            return least;
        }
    }
}
