package io.heddle.internal.lane;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.Lane;
import io.heddle.Rejections;
import io.heddle.Share;
import io.heddle.testing.ChildProgram;
import io.heddle.testing.Gate;
import io.heddle.testing.Reachability;
import java.lang.reflect.ParameterizedType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyOrderTest extends LaneFixture {
    @ParameterizedTest
    @EnumSource
    void eachKeysTasksRunOneAtATimeInOrderAndSeeEachOthersWrites(Mode mode) {
        var pool = pool(options -> options.threads(4).queueCapacity(64).whenFull(Rejections.blockFor(AN_HOUR)));
        Lane lane = laneOf(pool, mode);
        int submitters = 3;
        int keys = 7;
        int each = 20_000;
        // Plain arrays, so that only the lane orders the accesses.
        int[][] latest = new int[keys][submitters];
        int[] counts = new int[keys];
        var submitterNumbers = new AtomicInteger();
        var outOfOrder = new AtomicInteger();

        atOnce(submitters, () -> {
            int submitter = submitterNumbers.getAndIncrement();
            var random = new Random(submitter);
            for (int number = 1; number <= each; number++) {
                int key = random.nextInt(keys);
                int own = number;
                // Equal keys that are not the same object.
                lane.inOrder(List.of(key)).execute(() -> {
                    if (latest[key][submitter] >= own) {
                        outOfOrder.incrementAndGet();
                    }
                    latest[key][submitter] = own;
                    counts[key]++;
                });
            }
            return null;
        });

        awaitIdle(pool);
        assertThat(outOfOrder).hasValue(0);
        assertThat(IntStream.of(counts).sum()).isEqualTo(submitters * each);
    }

    @ParameterizedTest
    @EnumSource
    void aSlowKeyHoldsOneWorkerAndDelaysNoOtherKeyEvenOfTheSameHashCode(Mode mode) {
        var pool = pool(options -> options.threads(0, 8));
        Lane lane = laneOf(pool, mode);
        Gate gate = occupy(lane.inOrder("Aa"));
        IntStream.range(0, 100).forEach(number -> lane.inOrder("Aa").execute(noting("slow")));
        assertThat(pool.getPoolSize()).isEqualTo(1);

        resultOf(lane.inOrder("BB").run(noting("other")));

        assertThat("BB").hasSameHashCodeAs("Aa");
        assertThat(ran).containsExactly("other");
        assertThat(pool.getQueue()).hasSize(100);
        assertThat(pool.stats().queueSize()).isEqualTo(100);
        gate.open();
        awaitIdle(pool);
        assertThat(ran).hasSize(101);
    }

    @ParameterizedTest
    @EnumSource
    void busyKeysTakeTurns(Mode mode) {
        var pool = pool(options -> options.threads(1));
        Lane lane = laneOf(pool, mode);
        Gate gate = occupy(pool);
        List.of("a1", "a2", "a3", "b1", "b2")
                .forEach(name -> lane.inOrder(name.charAt(0)).execute(noting(name)));

        gate.open();

        awaitIdle(pool);
        assertThat(ran).containsExactly("a1", "b1", "a2", "b2", "a3");
    }

    @ParameterizedTest
    @EnumSource
    void aTaskThatThrowsLetsTheNextGoOn(Mode mode) {
        var pool = pool(options -> options.threads(1));
        Lane key = laneOf(pool, mode).inOrder("key");
        var failure = new IllegalStateException("expected");
        Gate gate = occupy(key);
        key.execute(throwing(failure));
        CompletableFuture<Void> failed = key.run(throwing(failure));
        CompletableFuture<Void> next = key.run(NOTHING);

        gate.open();

        resultOf(next);
        assertThat(failed).isCompletedExceptionally();
        assertThat(failureOf(failed)).isSameAs(failure);
        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStoppedTaskKeepsItsKeyUntilItsCodeReturns(boolean byDeadline) {
        var pool = pool(options -> options.threads(2));
        Lane key = pool.lane().inOrder("key");
        pool.prestartAllCoreThreads();
        Gate stubborn = cleanup.stubbornGate();
        CompletableFuture<Void> first = (byDeadline ? key.deadline(Duration.ofMillis(300)) : key).run(stubborn);
        CompletableFuture<Void> second = key.run(NOTHING);
        stubborn.awaitArrival();

        if (!byDeadline) {
            first.cancel(true);
        }

        stubborn.awaitInterrupt();
        resultOf(pool.submit(NOTHING));
        assertThat(second).isNotDone();
        stubborn.open();
        resultOf(second);
    }

    @ParameterizedTest
    @EnumSource
    void cancellingAnyQueuedTaskLeavesTheRestInOrder(Mode mode) {
        var pool = pool(options -> options.threads(1));
        Lane key = laneOf(pool, mode).inOrder("key");
        Gate gate = occupy(pool);
        List<CompletableFuture<Void>> futures = Stream.of("0", "1", "2", "3", "4")
                .map(name -> key.run(noting(name)))
                .toList();

        IntStream.of(2, 0, 4).forEach(index -> futures.get(index).cancel(false));
        key.execute(noting("5"));

        assertThat(pool.getQueue()).hasSize(3);
        gate.open();
        awaitIdle(pool);
        assertThat(ran).containsExactly("1", "3", "5");
    }

    @Test
    void keyOrderBeatsPriorityAndTenant() {
        var pool = pool(options -> options.threads(1));
        Lane key = pool.lane().inOrder("key");
        Gate gate = occupy(pool);
        key.priority(-5).tenant("slow").execute(noting("first"));
        key.priority(5).tenant("quick").execute(noting("second"));
        pool.execute(noting("plain"));

        gate.open();

        awaitIdle(pool);
        assertThat(ran).containsExactly("plain", "first", "second");
    }

    @Test
    void followersFromBeforeTheSortingBeganKeepTheirOrder() {
        var pool = pool(options -> options.threads(1));
        Lane key = pool.lane().inOrder("key");
        Gate gate = occupy(pool);
        key.execute(noting("first"));
        key.execute(noting("second"));
        key.priority(9).execute(noting("third"));

        gate.open();

        awaitIdle(pool);
        assertThat(ran).containsExactly("first", "second", "third");
    }

    @ParameterizedTest
    @EnumSource
    void waitingForALaterTaskOfOnesOwnKeyFailsAsADeadlock(Mode mode) {
        var pool = pool(options -> options.threads(4));
        Lane key = laneOf(pool, mode).inOrder("key");
        List<Callable<?>> waits = List.of(
                () -> key.run(noting("never")).get(),
                () -> key.run(noting("never")).get(1, HOURS),
                () -> key.run(noting("never")).join(),
                () -> key.run(noting("never"))
                        .thenRunAsync(NOTHING)
                        .thenRun(NOTHING)
                        .join(),
                () -> key.map(Stream.of(1), 1, number -> ran.add("never")).toList());

        for (Callable<?> wait : waits) {
            assertThat(catchThrowable(key.call(wait)::join))
                    .rootCause()
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContainingAll("orders", "deadlock", "own key");
        }

        resultOf(key.run(noting("after")));
        assertThat(ran).containsExactly("after");
    }

    @Test
    void aWaitThatCanEndWithoutTheLaterTaskIsNoDeadlock() {
        var pool = pool(options -> options.threads(2));
        Lane key = pool.lane().inOrder("key");

        String result = resultOf(key.call(() -> {
            var other = new CompletableFuture<String>().completeOnTimeout("other", 20, MILLISECONDS);
            return key.call(() -> String.valueOf(ran.add("later")))
                    .applyToEither(other, first -> first)
                    .join();
        }));

        awaitIdle(pool);
        assertThat(result).isEqualTo("other");
        assertThat(ran).containsExactly("later");
    }

    @ParameterizedTest
    @EnumSource
    void aTaskThatWaitsForAnotherKeysFollowerInAFullPoolIsRescuedInOrder(Mode mode) {
        var pool = pool(options -> options.threads(1));
        Lane lane = laneOf(pool, mode);

        resultOf(lane.inOrder("parent").run(() -> {
            lane.inOrder("child").execute(noting("first"));
            lane.inOrder("child").run(noting("second")).join();
        }));

        assertThat(ran).containsExactly("first", "second");
    }

    @Test
    void aKeyWhoseMethodsThrowFailsThatOneSubmission() {
        var pool = pool(options -> options.threads(2));
        Lane lane = pool.lane();
        Gate gate = occupy(lane.inOrder(7));
        lane.inOrder(7).execute(noting("second"));

        assertThatThrownBy(() -> lane.inOrder(new BrokenKey(true)).execute(noting("never")))
                .hasMessage("hashCode");
        assertThatThrownBy(() -> lane.inOrder(new BrokenKey(false)).run(noting("never")))
                .hasMessage("equals");

        gate.open();
        awaitIdle(pool);
        assertThat(ran).containsExactly("second");
    }

    private record BrokenKey(boolean failsToHash) {
        @Override
        public int hashCode() {
            if (failsToHash) {
                throw new UnsupportedOperationException("hashCode");
            }
            return 7;
        }

        @Override
        public boolean equals(Object other) {
            throw new UnsupportedOperationException("equals");
        }
    }

    @ParameterizedTest
    @EnumSource
    void anIdleKeyIsForgottenEvenIfItHasChangedOrItsFutureIsKept(Mode mode) {
        var pool = pool(options -> options.threads(1));
        List<String> key = new ArrayList<>(List.of("key"));
        CompletableFuture<Boolean> future = laneOf(pool, mode).inOrder(key).call(() -> key.add("changed"));

        awaitIdle(pool);

        assertThat(Reachability.objectsReachableFrom(List.of(pool, future))).noneMatch(object -> object == key);
    }

    @Test
    @Timeout(120)
    void tenMillionDistinctKeysFitIn64Megabytes(@TempDir Path directory) throws Exception {
        assertThat(ChildProgram.outputOf(directory, ManyKeysProgram.class, List.of("-Xmx64m")))
                .containsExactly("10000000 tasks ran");
    }

    @Test
    void theTableCanOrderKeysWhoseHashCodesCollide() {
        var first = new Key<LaneTask>("Aa", 1);
        var second = new Key<LaneTask>("BB", 1);

        // The JDK's map compares only a class that is Comparable to exactly itself.
        var comparable = (ParameterizedType) Key.class.getGenericInterfaces()[0];
        assertThat(comparable.getActualTypeArguments()).containsExactly(Key.class);
        assertThat(first.compareTo(second)).isNegative();
        assertThat(second.compareTo(new Key<LaneTask>(1L, 1))).isNegative();
    }

    @ParameterizedTest
    @ValueSource(strings = {"key", "tenant"})
    @Timeout(120)
    void aBacklogThatHasFilledTheHeapStillRuns(String heldBy, @TempDir Path directory) throws Exception {
        assertThat(ChildProgram.outputOf(
                        directory, FullBacklogProgram.class, List.of("-Xmx16m", "-XX:+UseG1GC"), heldBy))
                .containsExactly("every task ran in order");
    }

    /** A hand-over wakes nobody. Here a spare thread has made the worker surplus, so it does not take the task itself. */
    @Test
    void aWorkerThatRetiresAfterAHandOverWakesAnother() {
        var pool = pool(
                options -> options.threads(3).otherTenants(Share.ofWeight(1).withMaxThreads(1)));
        pool.prestartAllCoreThreads();
        Lane key = pool.lane().inOrder("key");
        Lane limited = pool.lane().tenant("limited");
        Gate holder = occupy(key);
        CompletableFuture<Void> follower = key.run(NOTHING);
        var start = new CountDownLatch(1);
        Gate onSpare = cleanup.gate();
        limited.run(() -> {
            await(start);
            limited.run(onSpare).join();
        });
        threads.awaitAllParked();
        start.countDown();
        onSpare.awaitArrival();
        threads.awaitAllParked();

        holder.open();

        eventually("the follower runs", follower::isDone);
    }
}
