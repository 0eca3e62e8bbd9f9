package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.heddle.internal.sync.BriefLock;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** The holder of a {@link BriefLock} sees the plain writes of the holder before it. */
@JCStressTest
@Outcome(id = "0", expect = ACCEPTABLE, desc = "No increment was lost.")
@Outcome(expect = FORBIDDEN, desc = "The lock was free before a write under it could be seen.")
@State
public class BriefLockPublication {
    private static final int TURNS = 8;

    /** Keeps the counter off the lock's cache line, where the two writes could not overtake each other. */
    private static final int PADDING = 32;

    private final BriefLock lock = new BriefLock();
    private final int[] counter = new int[2 * PADDING];

    @Actor
    public void first() {
        increment();
    }

    @Actor
    public void second() {
        increment();
    }

    @Arbiter
    public void countLost(I_Result result) {
        result.r1 = 2 * TURNS - counter[PADDING];
    }

    private void increment() {
        for (int turn = 0; turn < TURNS; turn++) {
            lock.lock();
            try {
                counter[PADDING]++;
            } finally {
                lock.unlock();
            }
        }
    }
}
