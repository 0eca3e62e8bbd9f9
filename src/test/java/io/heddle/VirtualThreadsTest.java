package io.heddle;

import static io.heddle.testing.Waits.awaitPoolSize;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.VirtualThreads;
import io.heddle.testing.builder.BuilderFixture;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;

/** With a factory of virtual threads, a pool is a limit on concurrency. Reflection lets this compile on Java 17. */
@EnabledForJreRange(minVersion = 21)
class VirtualThreadsTest extends BuilderFixture {

    private static boolean isOnAVirtualThread() throws ReflectiveOperationException {
        return (Boolean) Thread.class.getMethod("isVirtual").invoke(Thread.currentThread());
    }

    private ThreadPoolExecutor virtualPool(Kind kind, int size) throws ReflectiveOperationException {
        return cleanup.manage(Kind.build(kind.builder("orders", size).threadFactory(VirtualThreads.factory())));
    }

    @OnBothKinds
    void asManyTasksBlockAtOnceAsThePoolHasThreadsAndNoMore(Kind kind) throws Exception {
        var pool = virtualPool(kind, 200);
        Gate gate = occupy(pool, 200);

        Future<Boolean> waiting = pool.submit(VirtualThreadsTest::isOnAVirtualThread);

        assertThat(pool.getPoolSize()).isEqualTo(200);
        assertThat(pool.getQueue()).hasSize(1);
        gate.open();
        assertThat(resultOf(waiting)).isTrue();
    }

    @OnBothKinds
    void shutdownNowInterruptsThem(Kind kind) throws Exception {
        var pool = virtualPool(kind, 2);
        Gate gate = occupy(pool, 2);

        pool.shutdownNow();

        awaitTermination(pool);
        assertThat(gate.wasInterrupted()).isTrue();
    }

    @OnBothKinds
    void oneThatWaitsForItsSubtaskIsRescued(Kind kind) throws Exception {
        var pool = virtualPool(kind, 1);

        Future<Boolean> parent = pool.submit(
                () -> pool.submit(VirtualThreadsTest::isOnAVirtualThread).get());

        assertThat(resultOf(parent)).isTrue();
    }

    @Test
    void theyServeBackPressureAndRetire() throws Exception {
        var pool = cleanup.manage(HeddleExecutor.builder("orders")
                .threadFactory(VirtualThreads.factory())
                .threads(0, 8)
                .queueCapacity(0)
                .keepAlive(Duration.ofMillis(1))
                .whenFull(Rejections.blockFor(AN_HOUR))
                .build());
        var task = new Probe();

        resultOf(
                virtualPool(Kind.POOL, 1).submit(() -> IntStream.range(0, 1000).forEach(number -> pool.execute(task))));

        awaitPoolSize(pool, 0);
        assertThat(task.runs()).isEqualTo(1000);
        assertThat(pool.getLargestPoolSize()).isBetween(1, 8);
    }
}
