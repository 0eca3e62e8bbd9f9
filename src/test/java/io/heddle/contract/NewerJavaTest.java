package io.heddle.contract;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.Subject;
import java.io.IOException;
import java.util.concurrent.Future;
import org.junit.jupiter.api.condition.EnabledForJreRange;

/** Methods that pools and futures inherit from Java 19 on. The tests compile against 17, so they call them indirectly. */
@EnabledForJreRange(minVersion = 19)
class NewerJavaTest extends PoolFixture {
    @OnEveryPool
    void closeShutsDownAndWaitsForTheBacklog(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate gate = occupy(pool);
        var backlog = new Probe();
        pool.execute(backlog);

        var closer = cleanup.inBackground(() -> {
            ((AutoCloseable) pool).close();
            return pool.isTerminated();
        });
        eventually("shut down", pool::isShutdown);
        awaitParked(closer.thread());
        gate.open();

        assertThat(closer.result()).as("terminated when close returned").isTrue();
        assertThat(backlog.runs()).isOne();
        assertThat(gate.wasInterrupted()).isFalse();
    }

    @OnEveryPool
    void anInterruptedCloseStopsThePoolKeepsWaitingAndRestoresTheFlag(Subject subject) {
        record OnReturn(boolean terminated, boolean interrupted) {}
        var pool = pool(subject, 1, 1).build();
        Gate gate = cleanup.stubbornGate();
        var backlog = new Probe();
        pool.execute(gate);
        pool.execute(backlog);
        var closer = cleanup.inBackground(() -> {
            ((AutoCloseable) pool).close();
            return new OnReturn(pool.isTerminated(), Thread.interrupted());
        });
        eventually("shut down", pool::isShutdown);

        closer.thread().interrupt();
        gate.awaitInterrupt();
        awaitParked(closer.thread());
        gate.open();

        assertThat(closer.result()).isEqualTo(new OnReturn(true, true));
        assertThat(backlog.runs()).isZero();
    }

    @OnEveryPool
    void closingATerminatedPoolHasNoEffect(Subject subject) throws Exception {
        var hook = new Probe();
        var pool = pool(subject, 1, 1).terminated(self -> hook.run()).build();
        pool.shutdown();

        ((AutoCloseable) pool).close();

        assertThat(hook.runs()).isOne();
        assertThat(pool.isTerminated()).isTrue();
    }

    @OnEveryPool
    void futuresTellTheirStateAndOutcomeWithoutWaiting(Subject subject) throws Exception {
        var pool = pool(subject, 1, 1).build();
        var failure = new IOException();
        Future<?> succeeded = pool.submit(() -> "result");
        Future<?> failed = pool.submit(failing(failure));
        occupy(pool);
        Future<?> pending = pool.submit(NOTHING);
        Future<?> cancelled = pool.submit(NOTHING);
        cancelled.cancel(false);

        assertThat(call(succeeded, "state")).hasToString("SUCCESS");
        assertThat(call(failed, "state")).hasToString("FAILED");
        assertThat(call(pending, "state")).hasToString("RUNNING");
        assertThat(call(cancelled, "state")).hasToString("CANCELLED");
        assertThat(call(succeeded, "resultNow")).isEqualTo("result");
        assertThat(call(failed, "exceptionNow")).isSameAs(failure);
        assertThatThrownBy(() -> call(pending, "resultNow")).hasCauseInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> call(succeeded, "exceptionNow")).hasCauseInstanceOf(IllegalStateException.class);
    }

    private static Object call(Future<?> future, String method) throws ReflectiveOperationException {
        return Future.class.getMethod(method).invoke(future);
    }
}
