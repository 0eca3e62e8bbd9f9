package io.heddle.internal.monitor;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.resultOf;
import static java.time.Duration.ofHours;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.HeddlePool;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.Rejections;
import io.heddle.testing.Gate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor.AbortPolicy;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A task that goes to the handler counts as rejected once, whatever the handler does with it. */
class RejectionCountTest extends ObservationFixture {
    static Stream<Named<RejectedExecutionHandler>> handlers() {
        RejectedExecutionHandler blocking = Rejections.blockFor(Duration.ZERO);
        return Stream.of(
                Named.of("abort", new AbortPolicy()),
                Named.of("discard", new DiscardPolicy()),
                Named.of("discard oldest", new DiscardOldestPolicy()),
                Named.of("caller runs", new CallerRunsPolicy()),
                Named.of("block", blocking),
                Named.of("one that delegates to block", (task, pool) -> blocking.rejectedExecution(task, pool)),
                Named.of("one that does nothing", (task, pool) -> {}));
    }

    private HeddleExecutor constructed(RejectedExecutionHandler handler) {
        return cleanup.manage(new HeddleExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(1), threads, handler));
    }

    private HeddleExecutor built(RejectedExecutionHandler handler) {
        return cleanup.manage(HeddleExecutor.builder("full")
                .threads(1)
                .queueCapacity(1)
                .whenFull(handler)
                .build());
    }

    private static void offerTwice(Executor pool) {
        for (int i = 0; i < 2; i++) {
            try {
                pool.execute(NOTHING);
            } catch (RejectedExecutionException byTheHandler) {
                // Some handlers throw and some do not.
            }
        }
    }

    @ParameterizedTest
    @MethodSource("handlers")
    void aFullPoolCountsEachRejection(RejectedExecutionHandler handler) {
        for (HeddleExecutor pool : List.of(constructed(handler), built(handler))) {
            Gate gate = saturate(pool);

            offerTwice(pool);

            gate.open();
            assertCounts(finalStats(pool), 2, 0, 2);
        }
    }

    @ParameterizedTest
    @MethodSource("handlers")
    void aPoolThatIsShutDownCountsEachRejection(RejectedExecutionHandler handler) {
        var scheduler = cleanup.manage(new HeddleScheduledExecutor(1, handler));
        for (HeddlePool pool : List.<HeddlePool>of(constructed(handler), built(handler), scheduler)) {
            pool.shutdown();

            offerTwice(pool);

            assertCounts(pool.stats(), 0, 0, 2);
        }
    }

    @OnEveryFlavour
    void theDefaultHandlersRejectionsCount(Flavour flavour) {
        var pool = create(flavour, 1);
        pool.shutdown();

        assertThatThrownBy(() -> pool.submit(NOTHING)).isInstanceOf(RejectedExecutionException.class);

        assertCounts(pool.stats(), 0, 0, 1);
    }

    @Test
    void aTaskThatGetsInAfterBlockingWasNotRejected() {
        var pool = built(Rejections.blockFor(ofHours(1)));
        Gate gate = saturate(pool);
        var submitter = cleanup.runInBackground(() -> pool.execute(NOTHING));
        awaitParked(submitter.thread());

        gate.open();
        submitter.result();

        assertCounts(finalStats(pool), 3, 0, 0);
    }

    @Test
    void aTaskThatTheCallerRunsNeitherCompletesNorFails() {
        for (HeddleExecutor pool : List.of(constructed(new CallerRunsPolicy()), built(new CallerRunsPolicy()))) {
            Gate gate = saturate(pool);

            assertFails(pool.submit(failing(failure)));
            assertThatThrownBy(() -> pool.execute(throwing(failure))).isSameAs(failure);

            gate.open();
            assertCounts(finalStats(pool), 2, 0, 2);
        }
    }

    @Test
    void aWorkerThatRunsARejectedTaskIsNotChargedWithItsFailure() {
        var pool = constructed(new CallerRunsPolicy());

        resultOf(pool.submit(() -> {
            pool.execute(NOTHING);
            assertFails(pool.submit(failing(failure)));
        }));

        assertCounts(finalStats(pool), 2, 0, 1);
    }
}
