package io.heddle.soak;

import io.heddle.soak.InjectedFailure.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadFactory;

/** A pool's thread factory, which knows its threads and fails when the plan says so. */
final class WorkerThreads implements ThreadFactory {
    /** A pool gives up on behalf of other submitters after a few failures running, so there are fewer than that. */
    private static final int MOST_THROWS = 2;

    private final Plan plan;
    private final Faults faults;
    private final SplittableRandom random;
    private final List<Thread> threads = new ArrayList<>();
    private int throwsSoFar;
    private boolean returnedNull;
    private boolean recovered;

    WorkerThreads(Plan plan, Faults faults, SplittableRandom random) {
        this.plan = plan;
        this.faults = faults;
        this.random = random;
    }

    @Override
    public synchronized Thread newThread(Runnable worker) {
        if (!recovered && plan.has(Hazard.NULL_FACTORY) && random.nextBoolean()) {
            returnedNull = true;
            return null;
        }
        if (!recovered && plan.has(Hazard.THROWING_FACTORY) && throwsSoFar < MOST_THROWS && random.nextInt(3) == 0) {
            throwsSoFar++;
            return switch (random.nextInt(4)) {
                case 0 -> throw new InjectedFailure(Source.FACTORY);
                case 1 ->
                    new Unstartable(() -> {
                        throw new InjectedFailure(Source.FACTORY);
                    });
                case 2 ->
                    new Unstartable(() -> {
                        throw InjectedFailure.markAsFactorys(new OutOfMemoryError("unable to create native thread"));
                    });
                default -> VanishingGroups.unstartableThread(worker);
            };
        }
        threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
        Thread thread = faults.watch(new Thread(worker, "soak-worker"));
        threads.add(thread);
        return thread;
    }

    /**
     * Tells whether a task may rightly have been left without a worker, and if so stops failing. A factory that throws
     * is no excuse, since then the submitter is told, unless a handler has queued the task behind the pool's back.
     */
    synchronized boolean recoverIfExcused() {
        boolean excused = returnedNull || (throwsSoFar > 0 && plan.policy() == Policy.REQUEUE);
        recovered |= excused || plan.has(Hazard.NULL_FACTORY) || plan.policy() == Policy.REQUEUE;
        return excused;
    }

    synchronized List<Thread> all() {
        return List.copyOf(threads);
    }

    private static final class Unstartable extends Thread {
        private final Runnable failure;

        Unstartable(Runnable failure) {
            this.failure = failure;
        }

        @Override
        public synchronized void start() {
            failure.run();
        }
    }
}
