package io.heddle.contract;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.Subject;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** Rejection handlers, custom and stock. */
class RejectionTest extends PoolFixture {
    @OnEveryPool
    void theAbortMessageNamesTheTaskAndThePool(Subject subject) {
        var pool = pool(subject, 1, 1).capacity(1).build();
        saturate(pool);

        assertThatThrownBy(() -> pool.execute(NOTHING))
                .isExactlyInstanceOf(RejectedExecutionException.class)
                .hasMessage("Task " + NOTHING + " rejected from " + pool);
    }

    @OnEveryPool
    void theHandlerIsCalledOncePerRejectionWithTheTaskAndThePool(Subject subject) {
        record Call(Object task, ThreadPoolExecutor pool, Thread thread) {}
        List<Call> calls = new CopyOnWriteArrayList<>();
        var pool = pool(subject, 1, 1)
                .capacity(1)
                .handler((task, executor) -> calls.add(new Call(task, executor, Thread.currentThread())))
                .build();
        saturate(pool);
        var whenFull = new Probe();

        pool.execute(whenFull);
        pool.shutdown();
        Future<?> whenShutDown = pool.submit(NOTHING);

        Thread submitter = Thread.currentThread();
        assertThat(calls).containsExactly(new Call(whenFull, pool, submitter), new Call(whenShutDown, pool, submitter));
    }

    @OnEveryPool
    void aCustomHandlerMayKeepTheFutureAndRunItLater(Subject subject) {
        var kept = new AtomicReference<Runnable>();
        var pool = pool(subject, 1, 1)
                .capacity(1)
                .handler((task, executor) -> kept.set(task))
                .build();
        saturate(pool);

        Future<String> future = pool.submit(() -> "late");

        assertThat(future).isNotDone();
        kept.get().run();
        assertThat(resultOf(future)).isEqualTo("late");
    }

    @OnEveryPool
    void aNewHandlerTakesEffectAtOnceAndItsExceptionReachesTheSubmitter(Subject subject) {
        var pool = pool(subject, 1, 1).capacity(1).build();
        saturate(pool);
        var failure = new IllegalStateException();
        RejectedExecutionHandler handler = (task, executor) -> {
            throw failure;
        };

        pool.setRejectedExecutionHandler(handler);

        assertThat(pool.getRejectedExecutionHandler()).isSameAs(handler);
        assertThatThrownBy(() -> pool.execute(NOTHING)).isSameAs(failure);
    }

    @OnEveryPool
    void callerRunsUsesTheSubmittersThreadAndSkipsTheHooks(Subject subject) {
        List<Runnable> hooked = new CopyOnWriteArrayList<>();
        var pool = pool(subject, 1, 1)
                .capacity(1)
                .handler(new CallerRunsPolicy())
                .beforeExecute((thread, task) -> hooked.add(task))
                .build();
        Gate gate = saturate(pool);

        Future<Thread> future = pool.submit(Thread::currentThread);

        assertThat(resultOf(future)).isSameAs(Thread.currentThread());
        assertThat(hooked).containsExactly(gate);
    }

    @OnEveryPool
    void callerRunsLetsTheTasksExceptionReachTheSubmitter(Subject subject) {
        var pool =
                pool(subject, 1, 1).capacity(1).handler(new CallerRunsPolicy()).build();
        saturate(pool);
        var failure = new IllegalStateException();

        assertThatThrownBy(() -> pool.execute(throwing(failure))).isSameAs(failure);
    }

    @OnEveryPool
    void discardDropsTheNewTask(Subject subject) {
        var pool = pool(subject, 1, 1).capacity(1).handler(new DiscardPolicy()).build();
        Gate gate = saturate(pool);
        var dropped = new Probe();

        pool.execute(dropped);

        assertThat(pool.getQueue()).containsExactly(NOTHING);
        gate.open();
        shutDownAndAwait(pool);
        assertThat(dropped.runs()).isZero();
    }

    @OnEveryPool
    void discardOldestDropsTheHeadAndCallsExecuteAgain(Subject subject) {
        List<Runnable> executed = new CopyOnWriteArrayList<>();
        var pool = pool(subject, 1, 1)
                .capacity(2)
                .handler(new DiscardOldestPolicy())
                .onExecute(executed::add)
                .build();
        Gate gate = occupy(pool);
        var oldest = new Probe();
        var middle = new Probe();
        var newest = new Probe();

        Stream.of(oldest, middle, newest).forEach(pool::execute);

        assertThat(pool.getQueue()).containsExactly(middle, newest);
        assertThat(executed).containsExactly(gate, oldest, middle, newest, newest);
    }

    @OnEveryPool
    void afterShutdownTheOtherStockPoliciesDropSilentlyAndLeaveTheBacklog(Subject subject) {
        var pool = pool(subject, 1, 1).capacity(1).build();
        Gate gate = saturate(pool);
        pool.shutdown();
        var dropped = new Probe();

        for (var policy : List.of(new CallerRunsPolicy(), new DiscardOldestPolicy(), new DiscardPolicy())) {
            pool.setRejectedExecutionHandler(policy);
            pool.execute(dropped);
            assertThat(pool.getQueue()).as("backlog under %s", policy).containsExactly(NOTHING);
        }

        gate.open();
        awaitTermination(pool);
        assertThat(dropped.runs()).isZero();
    }
}
