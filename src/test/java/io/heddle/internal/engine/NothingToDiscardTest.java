package io.heddle.internal.engine;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** {@code DiscardOldestPolicy} over a queue that holds nothing drops the new task, where the JDK recurses for ever. */
class NothingToDiscardTest extends PoolFixture {
    @ShowsJdkFault
    void theJdkOverflowsTheStack() {
        var pool = overAHandOff(Subject.JDK);
        occupy(pool);

        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(StackOverflowError.class);
    }

    @Test
    void theNewTaskIsDropped() {
        var pool = overAHandOff(Subject.HEDDLE);
        Gate gate = occupy(pool);
        var dropped = new Probe();

        pool.execute(dropped);
        gate.open();
        shutDownAndAwait(pool);

        assertThat(dropped.runs()).isZero();
    }

    @Test
    void theNewFutureIsCancelled() {
        var pool = overAHandOff(Subject.HEDDLE);
        occupy(pool);

        assertThat(pool.submit(NOTHING)).isCancelled();
    }

    @Test
    void theNewTaskIsKeptIfAWorkerHasJustEmptiedAQueueThatHasRoom() {
        var refusedOnce = new AtomicBoolean();
        var queue = new ArrayBlockingQueue<Runnable>(1) {
            @Override
            public boolean offer(Runnable task) {
                return refusedOnce.getAndSet(true) && super.offer(task);
            }
        };
        var pool = pool(Subject.HEDDLE, 1, 1)
                .queue(queue)
                .handler(new DiscardOldestPolicy())
                .build();
        occupy(pool);

        pool.execute(NOTHING);

        assertThat(pool.getQueue()).containsExactly(NOTHING);
    }

    private ThreadPoolExecutor overAHandOff(Subject subject) {
        return pool(subject, 0, 1)
                .queue(new SynchronousQueue<>())
                .handler(new DiscardOldestPolicy())
                .build();
    }
}
