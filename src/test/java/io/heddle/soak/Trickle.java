package io.heddle.soak;

import java.util.SplittableRandom;

/**
 * Submits each task just after the one before has run, which is when its worker is going to sleep or retiring. No other
 * task follows that could make up for a wake-up that was lost.
 */
record Trickle(Subject subject, SplittableRandom random) {
    private static final int TASKS = 24;

    /** Gaps go up to 2 to this power in nanoseconds, which is a little beyond a worker's spin. */
    private static final int LONGEST_GAP_BITS = 13;

    void run() {
        if (subject.plan.factoryFails()) {
            return;
        }
        for (int sent = 0; sent < TASKS; sent++) {
            LaneRoute lane = subject.lanes.nextRoute(random);
            Task task = lane == null ? Task.immediate(subject.faults, () -> {}) : subject.lanes.taskFor(lane, () -> {});
            subject.submit(task, lane == null ? subject.plainRoute() : lane);
            subject.patience.await(task::isSettled, () -> "Stranded in a trickle: " + task);
            pause(random.nextInt(2 << random.nextInt(LONGEST_GAP_BITS)));
        }
    }

    /** No park is this short. It waits for no other thread, so it does no harm on one processor. */
    private static void pause(long nanos) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < nanos) {
            Thread.onSpinWait();
        }
    }
}
