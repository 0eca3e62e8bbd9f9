package io.heddle.builder;

import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.HeddlePool;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import io.heddle.testing.Waits;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** When every worker waits for a task that only a worker could run, the future that was awaited last fails. */
class DeadlockTest extends BuilderFixture {
    private static final String DEADLOCK = "deadlock";
    private static final String RESULT = "result";

    /** Waits without a limit, and turns the failure that names a deadlock into a word. */
    private static String outcomeOf(Future<String> future) throws InterruptedException {
        try {
            return future.get();
        } catch (ExecutionException failed) {
            assertThat(failed.getCause()).hasMessageContainingAll("\"orders\"", "deadlock");
            return DEADLOCK;
        }
    }

    private static Callable<String> parent(ExecutorService pool) {
        return () -> outcomeOf(pool.submit(() -> RESULT));
    }

    /** A task on a worker, which stays at the gate and then makes the call. */
    private record Held(Gate gate, Future<String> future, CountDownLatch through) {
        /** Opens the gate, and waits until the call blocks. */
        void proceedUntilBlocked() {
            gate.open();
            await(through);
            awaitParked(gate.awaitArrival());
        }

        String finish() {
            gate.open();
            return resultOf(future);
        }
    }

    private Held hold(ExecutorService pool, Callable<String> call) {
        Gate gate = cleanup.gate();
        var through = new CountDownLatch(1);
        Future<String> future = pool.submit(() -> {
            gate.run();
            through.countDown();
            return call.call();
        });
        gate.awaitArrival();
        return new Held(gate, future, through);
    }

    @ShowsJdkFault
    void theJdksWorkerWaitsForEver() {
        var pool = pool(Subject.JDK, 1, 1).build();
        Held parent = hold(pool, parent(pool));

        parent.proceedUntilBlocked();

        awaitQueued(pool, 1);
        assertThat(parent.future()).isNotDone();
    }

    @OnBothKinds
    void theOnlyWorkersSubtaskFailsWithoutRunningAndThePoolCarriesOn(Kind kind) {
        var pool = pool(kind, 1);
        var subtask = new Probe();

        Future<Throwable> parent = pool.submit(() -> catchThrowable(pool.submit(subtask)::get));

        assertThat(resultOf(parent))
                .isInstanceOf(ExecutionException.class)
                .cause()
                .hasMessageContainingAll("\"orders\"", "deadlock");
        assertThat(resultOf(pool.submit(subtask::runs))).isZero();
    }

    @OnBothKinds
    void onlyTheFutureThatWasAwaitedLastFails(Kind kind) {
        var pool = pool(kind, 3);
        List<Held> parents =
                Stream.generate(() -> hold(pool, parent(pool))).limit(3).toList();
        parents.get(2).proceedUntilBlocked();
        parents.get(0).proceedUntilBlocked();

        assertThat(parents.get(1).finish()).isEqualTo(DEADLOCK);
        assertThat(parents.get(0).finish()).isEqualTo(RESULT);
        assertThat(parents.get(2).finish()).isEqualTo(RESULT);
    }

    @OnBothKinds
    void aChainOfWaitingTasksFailsAtItsQueuedEnd(Kind kind) {
        var pool = pool(kind, 3);

        assertThat(resultOf(pool.submit(() -> descend(pool, 5)))).isEqualTo("5 4 3 deadlock");
    }

    @Test
    void aChainFailsOnlyOnceThePoolHasGrownToItsMaximum() {
        var pool = pool(options -> options.threads(0, 4));

        assertThat(resultOf(pool.submit(() -> descend(pool, 3)))).isEqualTo("3 2 1 result");
        assertThat(resultOf(pool.submit(() -> descend(pool, 4)))).isEqualTo("4 3 2 1 deadlock");
    }

    private static String descend(ExecutorService pool, int depth) throws InterruptedException {
        return depth == 0 ? RESULT : depth + " " + outcomeOf(pool.submit(() -> descend(pool, depth - 1)));
    }

    @OnBothKinds
    void theLastToWaitMayBeWaitingForATaskThatIsAlreadyStuck(Kind kind) {
        var pool = pool(kind, 2);
        Held inner = hold(pool, parent(pool));
        Held outer = hold(pool, () -> "outer saw " + outcomeOf(inner.future()));
        inner.proceedUntilBlocked();

        assertThat(outer.finish()).isEqualTo("outer saw deadlock");
    }

    @OnBothKinds
    void twoWorkersMayWaitForOneFuture(Kind kind) {
        var pool = pool(kind, 2);
        var shared = new CompletableFuture<Future<String>>();
        Held first = hold(pool, () -> outcomeOf(shared.join()));
        Held second = hold(pool, () -> outcomeOf(shared.join()));
        shared.complete(pool.submit(() -> RESULT));
        first.proceedUntilBlocked();

        assertThat(List.of(second.finish(), first.finish())).containsOnly(DEADLOCK);
    }

    @OnBothKinds
    void invokeAllOnTheOnlyWorkerReturns(Kind kind) {
        var pool = pool(kind, 1);
        List<Callable<String>> subtasks = List.of(() -> RESULT, () -> RESULT);

        List<Future<String>> futures = resultOf(pool.submit(() -> pool.invokeAll(subtasks)));

        assertThat(futures).extracting(DeadlockTest::outcomeOf).containsExactly(DEADLOCK, DEADLOCK);
    }

    @OnBothKinds
    void aShrinkThatRetiresTheLastFreeWorkerIsADeadlockToo(Kind kind) {
        var pool = pool(kind, 2);
        Gate running = occupy(pool);
        Held parent = hold(pool, parent(pool));
        parent.proceedUntilBlocked();

        ((HeddlePool) pool).resize(1, 1);
        running.open();

        assertThat(parent.finish()).isEqualTo(DEADLOCK);
    }

    @OnBothKinds
    void aPoolThatIsShutDownStillTerminates(Kind kind) {
        var pool = pool(kind, 1);
        var subtask = new CompletableFuture<Future<String>>();
        Held parent = hold(pool, () -> outcomeOf(subtask.join()));
        subtask.complete(pool.submit(() -> RESULT));
        pool.shutdown();

        assertThat(parent.finish()).isEqualTo(DEADLOCK);
        awaitTermination(pool);
    }

    @Test
    void aDelayedTaskThatTheOnlyWorkerWaitsForFailsAtOnce() {
        var scheduler = scheduler(options -> options.threads(1));

        Future<String> parent = scheduler.submit(() -> outcomeOf(scheduler.schedule(() -> RESULT, 1, HOURS)));

        assertThat(resultOf(parent)).isEqualTo(DEADLOCK);
        assertThat(scheduler.getQueue()).isEmpty();
    }

    @Test
    void itIsFoundBehindADecoratorAndInAQueueOfYourOwn() {
        var pool = pool(options ->
                options.threads(1).queue(new LinkedBlockingQueue<>()).taskDecorator(task -> () -> task.run()));

        assertThat(resultOf(pool.submit(parent(pool)))).isEqualTo(DEADLOCK);
    }

    @OnBothKinds
    void itIsFoundInsideACompletionServiceWhichThenDeliversTheFailedFuture(Kind kind) throws InterruptedException {
        var pool = pool(kind, 1);
        var service = new ExecutorCompletionService<String>(pool);

        assertThat(resultOf(pool.submit(() -> outcomeOf(service.submit(() -> RESULT)))))
                .isEqualTo(DEADLOCK);
        assertThat(outcomeOf(service.take())).isEqualTo(DEADLOCK);
    }

    @OnBothKinds
    void aWorkerThatIsAlreadyInterruptedFailsNobody(Kind kind) {
        var pool = pool(kind, 1);

        Future<Future<String>> parent = pool.submit(() -> {
            Future<String> subtask = pool.submit(() -> RESULT);
            Thread.currentThread().interrupt();
            assertThatThrownBy(subtask::get).isInstanceOf(InterruptedException.class);
            return subtask;
        });

        assertThat(resultOf(resultOf(parent))).isEqualTo(RESULT);
    }

    @Test
    void theFailedTaskGivesItsRoomBack() {
        var pool = pool(options -> options.threads(1).queueCapacity(1));
        assertThat(resultOf(pool.submit(parent(pool)))).isEqualTo(DEADLOCK);

        assertThat(acceptedUntilFull(pool, cleanup.gate())).isEqualTo(2);
    }

    @OnBothKinds
    void aTimedGetIsNoDeadlock(Kind kind) {
        var pool = pool(kind, 1);

        Future<Future<String>> parent = pool.submit(() -> {
            Future<String> subtask = pool.submit(() -> RESULT);
            assertThatThrownBy(() -> subtask.get(5, MILLISECONDS)).isInstanceOf(TimeoutException.class);
            return subtask;
        });

        assertThat(resultOf(resultOf(parent))).isEqualTo(RESULT);
    }

    @OnBothKinds
    void aWaitForAnotherPoolsFutureIsNoDeadlock(Kind kind) {
        var other = pool(kind, 1);
        Gate otherIsBusy = occupy(other);
        Held parent = hold(pool(kind, 1), parent(other));

        parent.proceedUntilBlocked();
        otherIsBusy.open();

        assertThat(parent.finish()).isEqualTo(RESULT);
    }

    @OnBothKinds
    void thereIsNoDeadlockWhileOneWorkerStillRuns(Kind kind) {
        var pool = pool(kind, 2);
        Gate running = occupy(pool);
        Held parent = hold(pool, parent(pool));

        parent.proceedUntilBlocked();
        running.open();

        assertThat(parent.finish()).isEqualTo(RESULT);
    }

    @OnBothKinds
    void callersThatAreNoWorkersDoNotCount(Kind kind) {
        var pool = pool(kind, 1);
        Gate running = occupy(pool);
        Caller<String> outsider = cleanup.inBackground(parent(pool));
        awaitQueued(pool, 1);
        awaitParked(outsider.thread());

        running.open();

        assertThat(outsider.result()).isEqualTo(RESULT);
    }

    @OnBothKinds
    void aWaitThatWasInterruptedNoLongerCounts(Kind kind) {
        var pool = pool(kind, 2);
        Gate afterwards = cleanup.gate();
        Held interrupted = hold(pool, () -> {
            assertThatThrownBy(parent(pool)::call).isInstanceOf(InterruptedException.class);
            return afterwards.returning("gave up").call();
        });
        Held parent = hold(pool, parent(pool));
        interrupted.proceedUntilBlocked();
        interrupted.gate().awaitArrival().interrupt();
        afterwards.awaitArrival();

        parent.proceedUntilBlocked();
        afterwards.open();

        assertThat(parent.finish()).isEqualTo(RESULT);
    }

    @OnBothKinds
    void oneSpareWorkerIsEnoughHoweverTheWaitsInterleave(Kind kind) {
        var pool = pool(kind, 4);

        List<Set<String>> outcomes = atOnce(
                3,
                () -> Stream.generate(() -> resultOf(pool.submit(parent(pool))))
                        .limit(500)
                        .collect(Collectors.toSet()));

        assertThat(outcomes).containsOnly(Set.of(RESULT));
    }

    @OnBothKinds
    void aFloodOfParentsAlwaysEnds(Kind kind) throws InterruptedException {
        var pool = pool(kind, 3);

        List<Future<String>> parents = pool.invokeAll(Collections.nCopies(200, parent(pool)));

        assertThat(parents).map(Waits::resultOf).hasSize(200).isSubsetOf(RESULT, DEADLOCK);
    }
}
