package io.heddle.soak;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Gives a quiet pool as many tasks as it must run at once, each of which waits for the others. Tasks that return would
 * let one worker cover for another that was never woken.
 */
final class Rendezvous {
    private static final int MOST_PARTIES = 3;

    private Rendezvous() {}

    static void hold(Subject subject) {
        int parties = Math.min(promisedWorkers(subject.plan, subject.pool), MOST_PARTIES);
        if (parties < 2) {
            return;
        }
        var absent = new CountDownLatch(parties);
        String complaint = "Stranded beside a blocked task, though " + parties + " should run at once";
        for (int party = 0; party < parties; party++) {
            subject.submit(() -> {
                absent.countDown();
                subject.patience.await(absent, complaint);
            });
        }
        subject.patience.await(absent, complaint);
    }

    private static int promisedWorkers(Plan plan, ThreadPoolExecutor pool) {
        if (plan.factoryFails() || plan.has(Hazard.THROWING_HOOKS)) {
            return 0;
        }
        if (plan.kind().growsFirst() || (plan.kind() == Kind.CACHED && !plan.mayBeFull())) {
            return pool.getMaximumPoolSize();
        }
        return plan.kind() == Kind.SUBCLASS
                ? 0
                : Math.min(pool.getCorePoolSize(), pool.getQueue().remainingCapacity());
    }
}
