package io.heddle.internal.engine;

import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.awaitDeath;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutors;
import io.heddle.testing.FactoryFault;
import io.heddle.testing.Gate;
import io.heddle.testing.OnHeddle;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

/**
 * No task overtakes the queue of a fixed pool of one. In the JDK a task can, while the worker's place is vacant; after
 * a throw that lasts a few instructions, which no test can hit at will.
 */
class OrderInAPoolOfOneTest extends PoolFixture {
    private static final int TASKS = 5_000;
    private static final int TASKS_PER_THROW = 100;

    private final List<Integer> order = Collections.synchronizedList(new ArrayList<>());

    @Test
    void theSingleThreadExecutorKeepsOrderWhenTasksThrow() {
        assertKeepsOrderWhenTasksThrow(cleanup.manage(HeddleExecutors.newSingleThreadExecutor(threads)));
    }

    @OnHeddle
    void aFixedPoolOfOneKeepsOrderWhenTasksThrow(Subject subject) {
        var pool = pool(subject, 1, 1).build();

        assertKeepsOrderWhenTasksThrow(pool);

        assertThat(pool.getLargestPoolSize()).isOne();
    }

    private void assertKeepsOrderWhenTasksThrow(ExecutorService executor) {
        var failure = new IllegalStateException();
        // Keeping the producer just ahead of the worker has it submitting while threads are being replaced.
        var lead = new Semaphore(TASKS_PER_THROW / 2);
        for (int i = 0; i < TASKS; i++) {
            int number = i;
            lead.acquireUninterruptibly();
            executor.execute(() -> {
                order.add(number);
                lead.release();
                if (number % TASKS_PER_THROW == 0) {
                    throw failure;
                }
            });
        }
        shutDownAndAwait(executor);

        assertThat(order).hasSize(TASKS).isSorted();
        for (int i = 0; i < TASKS / TASKS_PER_THROW; i++) {
            assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
        }
        assertThat(threads.made()).hasSize(1 + TASKS / TASKS_PER_THROW);
    }

    @OnHeddle
    void thePlaceIsNotVacantWhileTheReplacementIsBeingMade(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate running = occupy(pool);
        Gate inFactory = cleanup.gate();
        threads.duringNextCall(inFactory);
        pool.execute(throwing(new IllegalStateException()));
        pool.execute(() -> order.add(1));
        running.open();
        inFactory.awaitArrival();

        pool.execute(() -> order.add(2));

        assertThat(pool.getPoolSize()).isOne();
        inFactory.open();
        shutDownAndAwait(pool);
        assertThat(order).containsExactly(1, 2);
        awaitDeath(threads.takeUncaught().thread());
    }

    @ShowsJdkFault
    void theJdkLetsATaskOvertakeOneThatFoundNoThread() {
        submitBeforeAndAfterTheFactoryRecovers(Subject.JDK);

        assertThat(order).containsExactly(2, 1);
    }

    @OnHeddle
    void aTaskDoesNotOvertakeOneThatFoundNoThread(Subject subject) {
        submitBeforeAndAfterTheFactoryRecovers(subject);

        assertThat(order).containsExactly(1, 2);
    }

    private void submitBeforeAndAfterTheFactoryRecovers(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        threads.failWith(FactoryFault.RETURNS_NULL);
        pool.execute(() -> order.add(1));
        threads.recover();
        pool.execute(() -> order.add(2));
        shutDownAndAwait(pool);
    }
}
