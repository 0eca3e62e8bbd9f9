package io.heddle.internal.sizing;

import static io.heddle.testing.Waits.awaitPoolSize;
import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Gate;
import io.heddle.testing.builder.BothQueuesFixture;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A keep-alive and a range of sizes have their effect on every plain pool from a builder. */
class IdleThreadsTest extends BothQueuesFixture {
    @Test
    void aKeepAliveAppliesToEveryThreadOfAPoolWithoutACoreSize() {
        for (ThreadPoolExecutor pool : List.of(
                pool(options -> options.threads(2).keepAlive(Duration.ofMillis(1))),
                pool(options -> options.keepAlive(Duration.ZERO)))) {
            occupy(pool).open();

            awaitPoolSize(pool, 0);
            assertThat(resultOf(pool.submit(() -> "ran"))).isEqualTo("ran");
        }
    }

    @Test
    void aPoolWithYourOwnQueueGrowsToTheMaximumOfAResizeAndShrinksAgain() {
        needsOneQueue();
        var pool = pool(
                options -> options.threads(1, 1).keepAlive(Duration.ofMillis(1)).queue(new LinkedBlockingQueue<>()));
        Gate gate = occupy(pool);
        pool.execute(gate);

        pool.resize(1, 8);
        gate.awaitArrivals(2);
        IntStream.range(0, 10).forEach(number -> pool.execute(gate));

        gate.awaitArrivals(8);
        gate.open();
        awaitPoolSize(pool, 1);
    }
}
