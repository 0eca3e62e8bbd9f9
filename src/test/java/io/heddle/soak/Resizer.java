package io.heddle.soak;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.heddle.HeddleExecutor;
import io.heddle.HeddlePool;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadPoolExecutor;

/** Changes one of a pool's limits at random. */
record Resizer(Subject subject, SplittableRandom random) {
    void change() {
        ThreadPoolExecutor pool = subject.pool;
        int maximum = random.nextInt(1, 5);
        int core = random.nextInt(maximum + 1);
        try {
            switch (random.nextInt(8)) {
                case 0 -> setUnlessItClashes(() -> pool.setCorePoolSize(core));
                case 1 -> setUnlessItClashes(() -> pool.setMaximumPoolSize(maximum));
                case 2 -> pool.setKeepAliveTime(random.nextBoolean() ? 1_000 : Long.MAX_VALUE / 2, NANOSECONDS);
                case 3 -> pool.allowCoreThreadTimeOut(random.nextBoolean());
                case 4 -> pool.prestartCoreThread();
                case 5 -> resizeWithQueue(core, maximum);
                default -> ((HeddlePool) pool).resize(core, maximum);
            }
        } catch (InjectedFailure | OutOfMemoryError | IllegalThreadStateException failure) {
            if (!InjectedFailure.isFactorys(failure)) {
                throw new AssertionError("A worker's failure reached a setter", failure);
            }
        }
    }

    private void resizeWithQueue(int core, int maximum) {
        if (subject.plan.kind().hasHeddleQueue() && subject.plan.floodSize() == 0) {
            ((HeddleExecutor) subject.pool).resize(core, maximum, random.nextInt(1, 9));
        }
    }

    /** Another thread may be changing the other size, so there is no value that is sure to fit. */
    private static void setUnlessItClashes(Runnable setter) {
        try {
            setter.run();
        } catch (IllegalArgumentException refusal) {
            if (!String.valueOf(refusal.getMessage()).contains("must not exceed maximumPoolSize")) {
                throw refusal;
            }
        }
    }
}
