package io.heddle.exhaustion;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.heddle.HeddleScheduledExecutor;

/** Runs a JVM's first timer, after a mark that shows in the log of classes. */
public final class FirstTimerProgram implements Runnable {
    private FirstTimerProgram() {}

    /** Its loading marks the moment when the scheduler has been made. */
    static final class Made {}

    @Override
    public void run() {}

    public static void main(String[] arguments) throws Exception {
        HeddleScheduledExecutor scheduler =
                HeddleScheduledExecutor.builder("first").build();
        var unused = new Made();
        scheduler.schedule(new FirstTimerProgram(), 1, MILLISECONDS).get();
        scheduler.shutdown();
    }
}
