package io.heddle.internal.pool;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleScheduledExecutor;
import io.heddle.internal.util.HelperThreads;
import io.heddle.testing.Reachability;
import io.heddle.testing.builder.BuilderFixture;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A pool's parts are made once, when it is first used, and nothing about the pool shows when that was. */
class DeferredTest extends BuilderFixture {
    private static boolean hasParts(Object pool) {
        return Reachability.objectsReachableFrom(pool).stream().anyMatch(PoolParts.class::isInstance);
    }

    @OnBothKinds
    void anUnusedPoolHasNoParts(Kind kind) {
        pool(kind, 1);
        var pool = pool(kind, 1);
        assertThat(hasParts(pool)).isFalse();

        pool.execute(NOTHING);

        assertThat(hasParts(pool)).isTrue();
    }

    @Test
    void callersThatRaceToUseItFirstShareOneSetOfParts() {
        for (int round = 0; round < 50; round++) {
            var pool = cleanup.manage(new HeddleScheduledExecutor(1, threads));

            assertThat(atOnce(3, () -> System.identityHashCode(pool.getQueue())))
                    .containsOnly(System.identityHashCode(pool.getQueue()));
        }
    }

    @Test
    void statisticsCoverTheTimeSinceThePoolWasMade() {
        pool(options -> {});
        var pool = pool(options -> {});
        long made = System.nanoTime();
        eventually("some time passes", () -> System.nanoTime() - made > 5_000_000);

        assertThat(pool.stats().elapsed()).isGreaterThan(Duration.ofMillis(5));
    }

    @Test
    void helperThreadsTakeNothingFromTheFirstCaller() throws Exception {
        var helpers = new HelperThreads("orders");
        ClassLoader atBuild = Thread.currentThread().getContextClassLoader();

        Thread made = cleanup.inBackground(() -> {
                    Thread.currentThread().setContextClassLoader(new ClassLoader() {});
                    return helpers.forJob("watchdog").newThread(NOTHING);
                })
                .result();

        assertThat(made.getContextClassLoader()).isSameAs(atBuild);
        assertThat(made.getName()).isEqualTo("watchdog-of-orders-1");
    }
}
