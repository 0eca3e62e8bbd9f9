package io.heddle.internal.timer;

import java.util.concurrent.ThreadPoolExecutor;

/** Lets a model see how many cancelled timers a scheduler counts as still in its queue. */
public final class Lingering {
    private Lingering() {}

    public static int countIn(ThreadPoolExecutor scheduler) {
        return ((TimerQueue) scheduler.getQueue()).pending.lingering.count();
    }
}
