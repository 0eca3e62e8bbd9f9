package io.heddle.internal.engine;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Caller;
import io.heddle.testing.FactoryFault;
import io.heddle.testing.Gate;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.OnHeddle;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.Subject;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/** What else may be going on while a worker decides whether to retire. */
class RacingRetirementTest extends PoolFixture {
    @OnHeddle
    void theLastWorkerDoesNotLeaveTheBacklogToAThreadThatMayNeverStart(Subject subject) {
        ThreadPoolExecutor pool = pool(subject, 1, 2).capacity(1).build();
        Gate running = occupy(pool);
        Probe queued = new Probe();
        pool.execute(queued);
        Gate factory = cleanup.gate();
        threads.failWith(FactoryFault.RETURNS_NULL);
        threads.duringNextCall(factory);
        Caller<Object> grower = cleanup.runInBackground(() -> pool.execute(NOTHING));
        factory.awaitArrival();

        pool.setMaximumPoolSize(1);
        pool.shutdown();
        running.open();

        queued.awaitRun();
        factory.open();
        assertThat(grower.thrown()).isInstanceOf(RejectedExecutionException.class);
        awaitTermination(pool);
    }

    @OnHeddle
    void aDiscardedFutureWhoseCallbackThrowsDoesNotFailTheNewTask(Subject subject) {
        ThreadPoolExecutor pool = pool(subject, 1, 1)
                .capacity(1)
                .handler(new ThreadPoolExecutor.DiscardOldestPolicy())
                .build();
        var failure = new IllegalStateException();
        occupy(pool);
        pool.execute(new FutureTask<>(NOTHING, null) {
            @Override
            protected void done() {
                throw failure;
            }
        });

        cleanup.runInBackground(() -> pool.execute(NOTHING)).result();

        assertThat(pool.getQueue()).containsExactly(NOTHING);
        assertThat(cleanup.callerThreads().takeUncaught().thrown()).isSameAs(failure);
    }

    @OnBothClasses
    void thePoolCanBeReadWhileARetiringWorkerIsBlockedInTheQueue(Subject subject) {
        Gate inQueue = cleanup.stubbornGate();
        var looksAfterTimeOut = new AtomicReference<Integer>();
        var queue = new LinkedBlockingQueue<Runnable>() {
            @Override
            public Runnable poll(long timeout, TimeUnit unit) {
                looksAfterTimeOut.compareAndSet(null, 0);
                return null;
            }

            @Override
            public boolean isEmpty() {
                // The first look may be a mere glance, taken without any lock.
                if (looksAfterTimeOut.get() != null && looksAfterTimeOut.updateAndGet(looks -> looks + 1) == 2) {
                    inQueue.run();
                }
                return super.isEmpty();
            }
        };
        ThreadPoolExecutor pool = pool(subject, 1, 1).queue(queue).build();
        pool.allowCoreThreadTimeOut(true);
        resultOf(pool.submit(NOTHING));
        awaitParked(inQueue.awaitArrival());

        assertThat(cleanup.inBackground(pool::getActiveCount).result()).isZero();
        assertThat(cleanup.inBackground(pool::getPoolSize).result()).isBetween(0, 1);
    }
}
