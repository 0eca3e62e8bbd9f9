package io.heddle.internal.timer;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.Arguments;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * Loading or linking code can fail once the heap or the stack has run out. So this exercises the code that timers need
 * when a scheduler is made. Two threads may both do so, which is harmless.
 */
final class TimerPreloading implements Callable<Object> {
    private static volatile boolean done;

    private TimerPreloading() {}

    static void ensureDone(Scheduler scheduler, TimerFactory timers) {
        var nothing = new TimerPreloading();
        timers.preload(scheduler, nothing);
        if (done) {
            return;
        }
        // The first mention of a class allocates, even of one of the JDK's.
        Class<?>[] unused = {
            Arguments.class,
            Arrays.class,
            Delayed.class,
            Exception.class,
            Future.class,
            Integer.class,
            InterruptedException.class,
            Math.class,
            Objects.class,
            Thread.class,
            TimeUnit.class
        };
        ScheduledTask.rehearse(scheduler, nothing);
        var immediate = new ImmediateTimers(Parker.system);
        immediate.add(new ScheduledTask<>(scheduler, nothing, 0), 0);
        immediate.list.poll();
        done = true;
    }

    /** The task of the dummy timers. */
    @Override
    public Object call() {
        return this;
    }
}
