package io.heddle.internal.engine;

import io.heddle.internal.sync.Parker;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One submitter's wait for a pool to admit its task. It waits in the pool's line, until a refusal turns out to be for
 * this task alone, such as for its tenant's share. It then moves to a side line, so that those behind it can go on.
 */
final class WaitForRoom {
    private final Admission admission;
    private final Supplier<Runnable> entries;
    private Runnable entry;
    private Verdict verdict;
    private @Nullable BlockedSubmitters sideLine;

    /** {@code entries} gives the entry for each attempt. */
    WaitForRoom(Admission admission, Supplier<Runnable> entries, Verdict refusal) {
        this.admission = admission;
        this.entries = entries;
        entry = entries.get();
        verdict = refusal;
        sideLine = admission.sideLineFor(entry, refusal);
    }

    boolean attempt() {
        entry = entries.get();
        verdict = admission.tryAdmit(entry);
        return verdict == Verdict.ADMITTED;
    }

    /** Tells whether the task was admitted before the time was up or the pool was shut down. */
    boolean await(BlockedSubmitters poolLine, PoolState state, long nanos) throws InterruptedException {
        long deadline = Parker.system.deadline(nanos);
        if (sideLine == null) {
            poolLine.await(() -> attempt() || findsSideLine(), state, nanos);
        }
        return verdict == Verdict.ADMITTED
                || (sideLine != null && sideLine.await(this::attempt, state, Parker.system.remaining(nanos, deadline)));
    }

    private boolean findsSideLine() {
        sideLine = admission.sideLineFor(entry, verdict);
        return sideLine != null;
    }

    Runnable entry() {
        return entry;
    }

    Verdict verdict() {
        return verdict;
    }
}
