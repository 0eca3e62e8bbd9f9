package io.heddle.internal.lane;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleTasks;
import io.heddle.Lane;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.Reachability;
import io.heddle.testing.Waits;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class MapTest extends LaneFixture {
    private static Stream<Integer> endless() {
        return Stream.iterate(0, number -> number + 1);
    }

    @ParameterizedTest
    @EnumSource
    void resultsComeInTheOrderOfTheInputWhicheverFinishesFirst(Mode mode) {
        Lane lane = laneOf(pool(options -> options.threads(2)), mode);
        var secondRan = new CountDownLatch(1);

        Stream<String> results = lane.map(Stream.of("first", "second", null), 2, element -> {
            if ("first".equals(element)) {
                secondRan.await();
            }
            secondRan.countDown();
            return element;
        });

        assertThat(results).containsExactly("first", "second", null);
    }

    @Test
    void itIsLazyAndKeepsToItsLimitOverAnEndlessInput() {
        var pool = pool(options -> options.threads(8));
        var read = new AtomicInteger();

        try (Stream<Integer> results =
                pool.lane().map(endless().peek(number -> read.incrementAndGet()), 5, number -> number)) {
            Iterator<Integer> iterator = results.iterator();
            assertThat(read).hasValue(0);
            for (int number = 0; number < 20_000; number++) {
                assertThat(iterator.next()).isEqualTo(number);
                assertThat(read.get() - number).isLessThanOrEqualTo(5);
            }
            awaitIdle(pool);
            assertThat(Reachability.objectsReachableFrom(pool)).hasSizeLessThan(1_000);
        }
    }

    @Test
    void asManyRunAtOnceAsItAllows() {
        var together = new CyclicBarrier(4);

        assertThat(pool(options -> options.threads(4)).lane().map(endless().limit(40), 4, number -> together.await()))
                .hasSize(40);
    }

    @Test
    void itWaitsForRoomWhateverTheHandler() {
        var pool =
                pool(options -> options.threads(1).queueCapacity(0).whenFull(new ThreadPoolExecutor.DiscardPolicy()));
        Gate gate = occupy(pool);
        Caller<List<Integer>> caller = cleanup.inBackground(
                () -> pool.lane().map(endless().limit(300), 8, number -> number).toList());
        awaitParked(caller.thread());

        gate.open();

        assertThat(caller.result()).isEqualTo(endless().limit(300).toList());
        assertThat(pool.stats().rejected()).isZero();
    }

    @Test
    void aShutdownEndsTheWaitForRoom() {
        var pool = pool(options -> options.threads(1).queueCapacity(0));
        occupy(pool);
        Caller<Object> caller = blockedIn(
                () -> assertThat(pool.lane().map(endless(), 2, number -> number).findFirst())
                        .isEmpty());

        pool.shutdown();

        assertThat(caller.thrown()).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void theFirstFailureCancelsTheRestEvenThoseInFrontOfIt() {
        var pool = pool(options -> options.threads(2));
        Gate gate = cleanup.gate();
        var failure = new IOException("expected");

        Stream<Integer> results = pool.lane().map(endless(), 4, number -> {
            if (number == 1) {
                gate.awaitArrival();
                throw failure;
            }
            gate.run();
            return number;
        });

        assertThatThrownBy(results::toList)
                .isInstanceOf(CompletionException.class)
                .cause()
                .isSameAs(failure);
        gate.awaitInterrupt();
        awaitIdle(pool);
        gate.awaitArrivals(1);
    }

    @Test
    void closingCancelsTheRestAndClosesTheInput() {
        var pool = pool(options -> options.threads(2));
        Gate gate = cleanup.gate();
        var closed = new Probe();

        try (Stream<Integer> results = pool.lane()
                .map(
                        endless().onClose(closed),
                        8,
                        number -> number == 0 ? 0 : gate.returning(number).call())) {
            assertThat(results.findFirst()).contains(0);
            gate.awaitArrivals(2);
        }

        awaitIdle(pool);
        gate.awaitArrivals(2);
        assertThat(gate.wasInterrupted()).isTrue();
        assertThat(closed.runs()).isEqualTo(1);
    }

    @Test
    void anInputThatThrowsCancelsTheRest() {
        var pool = pool(options -> options.threads(2));
        Gate gate = cleanup.gate();
        Stream<Integer> input = endless().peek(number -> {
            if (number == 1) {
                gate.awaitArrival();
                throw new IllegalStateException("expected");
            }
        });

        assertThatThrownBy(pool.lane()
                        .map(input, 4, number -> gate.returning(number).call())::toList)
                .hasMessage("expected");

        gate.awaitInterrupt();
    }

    @Test
    void anInterruptedReaderCancelsTheRestAndKeepsItsFlag() {
        Lane lane = pool(options -> options.threads(2)).lane();
        Gate gate = cleanup.gate();
        Caller<Boolean> reader = cleanup.inBackground(() -> {
            assertThatThrownBy(lane.map(
                            endless(), 2, number -> gate.returning(number).call())::toList)
                    .isInstanceOf(CompletionException.class)
                    .hasCauseInstanceOf(InterruptedException.class);
            return Thread.interrupted();
        });
        gate.awaitArrivals(2);

        reader.thread().interrupt();

        assertThat(reader.result()).isTrue();
        gate.awaitInterrupt();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 100})
    void itWorksFromThePoolsOnlyWorker(int capacity) {
        var pool = pool(options -> options.threads(1).queueCapacity(capacity));
        Lane lane = pool.lane();

        for (Lane way : List.of(lane, lane.inOrder("key"), lane.priority(-1), lane.deadline(AN_HOUR))) {
            Future<List<Integer>> sums = pool.submit(() -> way.map(
                            endless().limit(30),
                            4,
                            number -> lane.map(endless().limit(3), 2, inner -> number)
                                    .reduce(0, Integer::sum))
                    .toList());
            assertThat(resultOf(sums))
                    .isEqualTo(endless().limit(30).map(number -> 3 * number).toList());
            awaitIdle(pool);
        }
    }

    @Test
    void everyWorkerCanMapAtOnceAndNoMoreRunThanThePoolHasThreads() {
        var pool = pool(options -> options.threads(3).queueCapacity(20));
        var running = new AtomicInteger();
        var most = new AtomicInteger();
        Gate start = occupy(pool, 3);
        List<CompletableFuture<Long>> counts = Stream.generate(() -> pool.lane()
                        .call(() -> pool.lane()
                                .map(endless().limit(200), 8, number -> {
                                    most.accumulateAndGet(running.incrementAndGet(), Math::max);
                                    return running.decrementAndGet();
                                })
                                .count()))
                .limit(12)
                .toList();

        start.open();

        assertThat(counts).map(Waits::resultOf).containsOnly(200L);
        assertThat(most.get()).isLessThanOrEqualTo(3);
    }

    @Test
    void aDeadlineAppliesToEachElement() {
        Lane lane = pool(options -> options.threads(1)).lane().deadline(Duration.ofMillis(50));
        Gate gate = cleanup.gate();

        assertThatThrownBy(
                        lane.map(endless(), 2, number -> gate.returning(number).call())::toList)
                .hasCauseInstanceOf(TimeoutException.class);
    }

    @Test
    void aResultIsNotKeptWaitingForASlowInput() {
        var pool = pool(options -> options.threads(2));
        var read = new AtomicInteger();
        Stream<Integer> input = endless().peek(number -> {
            read.incrementAndGet();
            long start = System.nanoTime();
            eventually("time passes", () -> System.nanoTime() - start > 2_000_000);
            awaitIdle(pool);
        });

        try (Stream<Integer> results = pool.lane().map(input, 16, number -> number)) {
            assertThat(results.findFirst()).contains(0);
        }

        assertThat(read.get()).isLessThanOrEqualTo(2);
    }

    @Test
    void aStopHandsBackTheElements() {
        var pool = pool(options -> options.threads(1));
        occupy(pool);
        Caller<List<String>> reader = cleanup.inBackground(() ->
                pool.lane().map(Stream.of("a", "b"), 2, element -> element).toList());
        awaitQueued(pool, 2);

        assertThat(pool.shutdownNow()).map(HeddleTasks::submitted).containsExactly("a", "b");

        assertThat(reader.thrown()).isInstanceOf(CancellationException.class);
    }

    @Test
    void theInterruptOfAnElementOnTheCallersThreadDoesNotStayWithTheCaller() {
        var pool = pool(options -> options.threads(2));
        Gate other = occupy(pool);

        Future<Boolean> staysInterrupted = pool.submit(() -> {
            assertThatThrownBy(pool.lane().map(Stream.of(0, 1), 2, number -> {
                        if (number == 1) {
                            throw new IOException("expected");
                        }
                        other.open();
                        while (!Thread.currentThread().isInterrupted()) {
                            LockSupport.park();
                        }
                        return number;
                    })::toList)
                    .hasRootCauseMessage("expected");
            return Thread.interrupted();
        });

        assertThat(resultOf(staysInterrupted)).isFalse();
    }

    @Test
    void closingReleasesAReaderThatWaitsForRoom() {
        var pool = pool(options -> options.threads(1).queueCapacity(0));
        occupy(pool);
        Stream<Integer> results = pool.lane().map(endless(), 2, number -> number);
        Caller<List<Integer>> reader = cleanup.inBackground(results::toList);
        awaitParked(reader.thread());

        results.close();

        assertThat(reader.thrown()).isInstanceOf(CancellationException.class);
    }

    @Test
    void aWorkerThatWaitsInAMapDoesNotKeepAnothersSubtaskFromBeingRescued() {
        var pool = pool(options -> options.threads(2));
        Lane key = pool.lane().inOrder("key");
        Gate gate = cleanup.gate();
        key.run(() -> {
            gate.run();
            pool.lane().run(NOTHING).join();
        });
        gate.awaitArrival();
        Future<List<Integer>> mapped =
                pool.submit(() -> key.map(Stream.of(1), 1, number -> number).toList());
        eventually(
                "the element is queued",
                () -> pool.getActiveCount() == 2 && pool.getQueue().size() == 1);

        gate.open();

        assertThat(resultOf(mapped)).containsExactly(1);
    }

    @Test
    void cancellingTheCallerEndsAMapWhoseElementSwallowsTheInterrupt() {
        var pool = pool(options -> options.threads(1));
        Gate gate = cleanup.gate();
        CompletableFuture<Void> caller = pool.lane()
                .run(() -> pool.lane()
                        .map(endless(), 1, number -> gate.returning(number).call())
                        .forEach(result -> {}));
        gate.awaitArrival();

        caller.cancel(true);

        awaitIdle(pool);
        gate.awaitArrivals(1);
    }
}
