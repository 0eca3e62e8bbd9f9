package io.heddle;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jcstress.infra.results.LL_Result;

/**
 * Sets a timer just as the only worker goes to sleep, either until a far timer or, with none, for good.
 *
 * <p>No actor waits for the timer, so the delays of many samples overlap. The timer itself stops the scheduler: to do so
 * any sooner would wake the worker, and hide a lost wake-up.
 */
final class EarlierTimerRace {
    private final HeddleScheduledExecutor pool = Pools.scheduler();
    private final CountingTask first = new CountingTask();
    private final Duration delay;
    private volatile boolean scheduled;
    private volatile String fate;

    EarlierTimerRace(Duration delay) {
        this.delay = delay;
    }

    /** Stays for the race, so that it does not start the next sample's worker on the processor that this one needs. */
    void startWorker() {
        if (Chance.coinToss()) {
            new CountingTask().scheduleOn(pool, Distance.FAR.delay());
        }
        first.offerTo(pool);
        Patience.await(() -> scheduled);
    }

    void scheduleEarlierTimer() {
        if (first.awaitRun()) {
            Jitter.delay();
            long deadline = System.nanoTime() + delay.toNanos();
            pool.schedule(() -> fire(deadline), delay.toNanos(), TimeUnit.NANOSECONDS);
        }
        scheduled = true;
    }

    void observe(LL_Result result) {
        result.r1 = Patience.await(() -> fate != null) ? fate : "stranded";
        pool.shutdownNow();
        result.r2 = Pools.awaitTermination(pool);
    }

    private void fire(long deadline) {
        fate = System.nanoTime() - deadline < 0 ? "ran early" : "ran";
        // The call that set this timer may still be under way, and should not race with a shutdown as well.
        Patience.await(() -> scheduled);
        pool.shutdownNow();
    }
}
