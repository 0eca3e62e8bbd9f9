package io.heddle.contract;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.FactoryFault;
import io.heddle.testing.Gate;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.Subject;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/** What {@code execute} does with a task: start a thread, queue, grow or reject. */
class AdmissionTest extends PoolFixture {
    @OnEveryPool
    void belowCoreATaskStartsAThreadThoughAnotherIsIdle(Subject subject) {
        var pool = pool(subject, 2, 2).build();
        pool.execute(NOTHING);
        awaitCompleted(pool, 1);
        threads.awaitAllParked();

        var task = new Probe();
        pool.execute(task);

        assertThat(threads.made()).hasSize(2).endsWith(task.awaitRun());
    }

    @OnEveryPool
    void atCoreTasksQueueThoughThePoolCouldGrow(Subject subject) {
        var pool = pool(subject, 1, 4).capacity(2).build();
        occupy(pool);
        var first = new Probe();
        var second = new Probe();

        pool.execute(first);
        pool.execute(second);

        assertThat(pool.getQueue()).containsExactly(first, second);
        assertThat(pool.getPoolSize()).isOne();
    }

    @OnEveryPool
    void whenTheQueueIsFullATaskStartsAThreadAndOvertakes(Subject subject) {
        var pool = pool(subject, 1, 2).capacity(1).build();
        occupy(pool);
        var queued = new Probe();
        pool.execute(queued);

        occupy(pool);

        assertThat(pool.getPoolSize()).isEqualTo(2);
        assertThat(pool.getQueue()).containsExactly(queued);
    }

    @OnEveryPool
    void aFullPoolRejectsAndAcceptsAgainOnceThereIsRoom(Subject subject) {
        var pool = pool(subject, 1, 2).capacity(1).build();
        Gate gate = saturate(pool);
        var rejected = new Probe();
        var accepted = new Probe();

        assertThatThrownBy(() -> pool.execute(rejected)).isInstanceOf(RejectedExecutionException.class);
        gate.open();
        awaitCompleted(pool, 3);
        pool.execute(accepted);
        shutDownAndAwait(pool);

        assertThat(rejected.runs()).isZero();
        assertThat(accepted.runs()).isOne();
        assertThat(pool.getLargestPoolSize()).isEqualTo(2);
    }

    @OnEveryPool
    void theThreadIsStartedAndCountedBeforeExecuteReturns(Subject subject) {
        var pool = pool(subject, 4, 4).build();

        for (int size = 1; size <= 4; size++) {
            pool.execute(cleanup.gate());

            assertThat(threads.alive()).hasSize(size);
            assertThat(pool.getPoolSize()).isEqualTo(size);
            assertThat(pool.getLargestPoolSize()).isEqualTo(size);
        }
    }

    @OnBothClasses
    void aTaskThatStartsACoreThreadIsNeverOfferedToTheQueue(Subject subject) {
        var offers = new AtomicInteger();
        var pool = pool(subject, 1, 1)
                .queue(afterEachOffer(offers::incrementAndGet))
                .build();

        occupy(pool);
        assertThat(offers).hasValue(0);

        pool.execute(NOTHING);
        assertThat(offers).hasValue(1);
    }

    @OnEveryPool
    void withNoCoreThreadsOneWorkerStartsForTheQueue(Subject subject) {
        var pool = pool(subject, 0, 4).build();

        occupy(pool);
        pool.execute(NOTHING);

        assertThat(pool.getPoolSize()).isOne();
        assertThat(pool.getQueue()).containsExactly(NOTHING);
    }

    @OnBothClasses
    void aTaskQueuedJustAsThePoolShutsDownIsWithdrawnAndRejected(Subject subject) {
        Gate offered = cleanup.gate();
        var pool = pool(subject, 1, 1).queue(afterEachOffer(offered)).build();
        occupy(pool);
        var submitter = cleanup.runInBackground(() -> pool.execute(NOTHING));
        offered.awaitArrival();

        pool.shutdown();
        offered.open();

        assertThat(submitter.thrown()).isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.getQueue()).isEmpty();
    }

    @OnBothClasses
    void withdrawingTheOnlyTaskLetsThePoolTerminate(Subject subject) {
        Gate offered = cleanup.gate();
        var pool = pool(subject, 0, 1).queue(afterEachOffer(offered)).build();
        threads.failWith(FactoryFault.RETURNS_NULL);
        var submitter = cleanup.runInBackground(() -> pool.execute(NOTHING));
        offered.awaitArrival();

        pool.shutdown();
        offered.open();

        assertThat(submitter.thrown()).isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.isTerminated()).isTrue();
    }

    @OnBothClasses
    void aTaskThatAWorkerTookBeforeItCouldBeWithdrawnIsNotRejected(Subject subject) {
        Gate offered = cleanup.gate();
        var pool = pool(subject, 1, 1).queue(afterEachOffer(offered)).build();
        pool.prestartCoreThread();
        var task = new Probe();
        var submitter = cleanup.runInBackground(() -> pool.execute(task));
        offered.awaitArrival();
        task.awaitRun();

        pool.shutdown();
        offered.open();

        assertThat(submitter.thrown()).isNull();
        awaitTermination(pool);
        assertThat(task.runs()).isOne();
    }

    @OnEveryPool
    void prestartingFillsTheCoreAndNoMore(Subject subject) {
        var pool = pool(subject, 3, 5).build();

        assertThat(pool.prestartCoreThread()).isTrue();
        assertThat(pool.getPoolSize()).isOne();
        assertThat(pool.prestartAllCoreThreads()).isEqualTo(2);
        assertThat(pool.prestartCoreThread()).isFalse();
        assertThat(pool.prestartAllCoreThreads()).isZero();
        assertThat(threads.alive()).hasSize(3);
    }

    @OnEveryPool
    void prestartingAfterShutdownStartsNothing(Subject subject) {
        var pool = pool(subject, 2, 2).build();
        pool.shutdown();

        assertThat(pool.prestartCoreThread()).isFalse();
        assertThat(pool.prestartAllCoreThreads()).isZero();
        assertThat(threads.made()).isEmpty();
    }

    private static BlockingQueue<Runnable> afterEachOffer(Runnable action) {
        return new LinkedBlockingQueue<>() {
            @Override
            public boolean offer(Runnable task) {
                boolean accepted = super.offer(task);
                action.run();
                return accepted;
            }
        };
    }
}
