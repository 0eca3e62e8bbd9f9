package io.heddle.internal.lane;

import io.heddle.internal.deadline.DeadlinePatrol;
import io.heddle.internal.engine.Admission;
import io.heddle.internal.engine.ForwardingAdmission;
import io.heddle.internal.engine.Verdict;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that a pool has of lanes until they are first asked for. As the pool's admission, it then passes tasks to theirs.
 *
 * <p>Nothing of a lane's is in the queue before {@code lanes} is set. So a thread that has taken an element, and then finds
 * that field null, has an ordinary entry.
 */
public final class LaneSwitch extends ForwardingAdmission {
    private volatile @Nullable Lanes lanes;
    private volatile @Nullable Admission admission;

    public @Nullable Lanes lanes() {
        return lanes;
    }

    /** Call this once, when the pool's parts are made. */
    public void startWith(Admission withoutLanes) {
        admission = withoutLanes;
    }

    /** Call this once. */
    public void switchTo(Lanes made, DeadlinePatrol deadlines) {
        lanes = made;
        admission = made.admission;
        try {
            if (made.needsSortingAtOnce) {
                made.queue.startSorting();
            }
        } finally {
            deadlines.setQueuedDeadlines(made.entries);
            deadlines.lookNow();
        }
    }

    @Override
    protected Admission delegate() {
        return Objects.requireNonNull(admission);
    }

    @Override
    public Verdict tryAdmit(Runnable entry) {
        Admission used = Objects.requireNonNull(admission);
        Verdict verdict = used.tryAdmit(entry);
        // The entry is queued before this read, and sorting begins after the switch. So one of the two finds it.
        if (used != admission && verdict == Verdict.ADMITTED) {
            Objects.requireNonNull(lanes).queue.sortLate(entry);
        }
        return verdict;
    }
}
