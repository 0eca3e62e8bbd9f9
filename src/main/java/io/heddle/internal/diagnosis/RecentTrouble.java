package io.heddle.internal.diagnosis;

import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.engine.Verdict;
import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.util.Text;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * What has lately gone wrong in one pool. It does nothing for a task that goes well, and never throws. Its fields are
 * final or volatile.
 */
public final class RecentTrouble implements PoolListener {
    // The causes of refusals, beside the names of the verdicts.
    static final String EXPIRED = "EXPIRED";
    static final String OVERRAN = "OVERRAN";
    static final String HELD_BACK = "HELD_BACK";

    private static final int DEATHS_KEPT = 8;

    /** A periodic task whose failure ended its series. The failure is kept as text, which holds nothing else alive. */
    record Death(String task, String failure) {}

    final RecentEvents refusals;

    /** By the name of the exception's class. */
    final RecentEvents failures;

    /** The times that a task has made a timer late, by the name of that task's class. */
    final RecentEvents holdUps;

    /** The same for periodic tasks that have made themselves late. */
    final RecentEvents overruns;

    /** How late the latest of those made its timer. */
    volatile long latestHoldUpNanos;

    final AtomicLong deaths = new AtomicLong();

    private volatile List<Death> latestDeaths = List.of();

    public RecentTrouble(WorkerList workerList) {
        refusals = new RecentEvents(workerList);
        failures = new RecentEvents(workerList);
        holdUps = new RecentEvents(workerList);
        overruns = new RecentEvents(workerList);
    }

    private static void note(RecentEvents events, String cause) {
        try {
            events.note(cause);
        } catch (VirtualMachineError | LinkageError noRoom) {
            // Diagnosis will be one event short.
        }
    }

    @Override
    public void taskRefused(Verdict reason) {
        note(refusals, reason.name());
    }

    @Override
    public void submitterHeldBack() {
        note(refusals, HELD_BACK);
    }

    @Override
    public void taskExpired(boolean wasTaken) {
        note(refusals, EXPIRED);
    }

    @Override
    public void taskOverran(boolean hardlyQueued) {
        note(refusals, OVERRAN);
    }

    @Override
    public void taskFailed(Throwable failure) {
        try {
            failures.note(failure.getClass().getName()).keepExample(failure);
        } catch (VirtualMachineError | LinkageError noRoom) {
            // Diagnosis will be one failure short.
        }
    }

    /** {@code isOwnRun} says that the timer is periodic, and was held up by its own run before. */
    public void timerHeldUpBy(String taskClass, boolean isOwnRun, long latenessNanos) {
        latestHoldUpNanos = latenessNanos;
        note(isOwnRun ? overruns : holdUps, taskClass);
    }

    @Override
    public void seriesEnded(String task, Throwable failure) {
        remember(new Death(task, describe(failure)));
    }

    static String describe(Throwable failure) {
        try {
            StackTraceElement caller = Stacks.callerIn(failure.getStackTrace());
            return Text.oneLine(failure.toString()) + (caller == null ? "" : " at " + caller);
        } catch (Throwable brokenMessage) {
            return failure.getClass().getName();
        }
    }

    private synchronized void remember(Death death) {
        Stream<Death> kept = latestDeaths.stream().skip(latestDeaths.size() < DEATHS_KEPT ? 0 : 1);
        deaths.incrementAndGet();
        latestDeaths = Stream.concat(kept, Stream.of(death)).toList();
    }

    List<Death> latestDeaths() {
        return latestDeaths;
    }
}
