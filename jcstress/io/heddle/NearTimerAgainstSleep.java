package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** A timer that goes to the heap wakes a worker that was about to sleep for longer. */
@JCStressTest
@Outcome(id = "ran, terminated", expect = ACCEPTABLE, desc = "The worker saw it or was woken.")
@Outcome(expect = FORBIDDEN, desc = "The timer was stranded or early, or no termination.")
@State
public class NearTimerAgainstSleep {
    private final EarlierTimerRace race = new EarlierTimerRace(Distance.NEAR.delay());

    @Actor
    public void startWorker() {
        race.startWorker();
    }

    @Actor
    public void schedule() {
        race.scheduleEarlierTimer();
    }

    @Arbiter
    public void observe(LL_Result result) {
        race.observe(result);
    }
}
