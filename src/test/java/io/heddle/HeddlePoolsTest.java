package io.heddle;

import static io.heddle.Finding.Kind.ABANDONED_POOLS;
import static io.heddle.Finding.Kind.MAXIMUM_NOT_REACHED;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.builder.BuilderFixture;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HeddlePoolsTest extends BuilderFixture {
    private static final String HERE = HeddlePoolsTest.class.getName() + ".";

    private static String nameOf(HeddlePool pool) {
        return pool.stats().name().orElseThrow();
    }

    private static List<HeddlePool> createdIn(String method) {
        return HeddlePools.all().stream()
                .filter(pool -> nameOf(pool).startsWith(HERE + method + "("))
                .toList();
    }

    @Test
    void listsThePoolsThemselvesOldestFirstUntilTheyTerminate() {
        HeddlePool built = pool(options -> {});
        HeddlePool scheduler = cleanup.manage(new HeddleScheduledExecutor(1));
        HeddlePool fixed = (HeddlePool) cleanup.manage(HeddleExecutors.newFixedThreadPool(1));
        Gate gate = occupy(fixed);
        fixed.shutdown();
        assertThat(HeddlePools.all()).containsSubsequence(built, scheduler, fixed);

        gate.open();
        awaitTermination(fixed);
        shutDownAndAwait(scheduler);

        assertThat(HeddlePools.all()).contains(built).doesNotContain(scheduler, fixed);
    }

    @Test
    void keepsNoPoolAlive() {
        var unused = new WeakReference<>(HeddleExecutors.newCachedThreadPool());
        var used = new WeakReference<>(HeddleExecutor.builder("forgotten")
                .threads(0, 1)
                .keepAlive(Duration.ZERO)
                .timing(true)
                .build());
        Optional.ofNullable(used.get()).ifPresent(pool -> resultOf(pool.submit(NOTHING)));
        assertThat(HeddlePools.report()).isNotEmpty();

        eventually("both are collected", () -> {
            System.gc();
            return unused.refersTo(null) && used.refersTo(null);
        });
        assertThat(HeddlePools.all()).extracting(HeddlePoolsTest::nameOf).doesNotContain("forgotten");
    }

    private static final class Subclass extends HeddleExecutor {
        Subclass() {
            super(1, 1, 0, SECONDS, new HeddleQueue<>());
        }
    }

    @Test
    void namesADropInAfterItsLine() {
        int line = new Throwable().getStackTrace()[0].getLineNumber();
        ExecutorService fixed = cleanup.manage(HeddleExecutors.newFixedThreadPool(1));
        cleanup.manage(HeddleExecutors.newSingleThreadExecutor());
        cleanup.manage(HeddleExecutors.newSingleThreadScheduledExecutor());
        cleanup.manage(new HeddleScheduledExecutor(1) {});
        cleanup.manage(new Subclass());
        Optional.of(1).map(HeddleExecutors::newScheduledThreadPool).ifPresent(cleanup::manage);

        assertThat(createdIn("namesADropInAfterItsLine"))
                .extracting(HeddlePoolsTest::nameOf)
                .isEqualTo(IntStream.rangeClosed(line + 1, line + 6)
                        .mapToObj(each -> HERE + "namesADropInAfterItsLine(HeddlePoolsTest.java:" + each + ")")
                        .toList());
        assertThat(resultOf(fixed.submit(() -> Thread.currentThread().getName())))
                .matches("pool-\\d+-thread-1");
    }

    @Test
    void protectsSingleThreads() {
        ExecutorService single = cleanup.manage(HeddleExecutors.newSingleThreadExecutor());
        cleanup.manage(HeddleExecutors.newSingleThreadScheduledExecutor());
        resultOf(single.submit(NOTHING));
        List<HeddlePool> pools = createdIn("protectsSingleThreads");
        List<Consumer<ThreadPoolExecutor>> changes = List.of(
                pool -> ((HeddlePool) pool).resize(2, 2),
                pool -> pool.setCorePoolSize(1),
                pool -> pool.setMaximumPoolSize(2),
                pool -> pool.setKeepAliveTime(1, SECONDS),
                pool -> pool.allowCoreThreadTimeOut(false),
                pool -> pool.setThreadFactory(threads),
                pool -> pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy()),
                pool -> {
                    if (pool instanceof HeddleScheduledExecutor scheduler) {
                        scheduler.setRemoveOnCancelPolicy(true);
                    } else {
                        ((HeddleExecutor) pool).resize(1, 1, 1);
                    }
                });

        assertThat(pools)
                .hasSize(2)
                .allSatisfy(pool -> assertThat(changes)
                        .allSatisfy(change -> assertThatThrownBy(() -> change.accept((ThreadPoolExecutor) pool))
                                .isInstanceOf(UnsupportedOperationException.class)
                                .hasMessageContaining("single-thread")));
        awaitCompleted((ThreadPoolExecutor) pools.get(0), 1);
    }

    @Test
    void theReportHasSickPoolsFirstWithTheirKindsAndKeepsNamesAsText() {
        cleanup.manage(HeddleExecutor.builder("healthy\nSTALLED: forged").build());
        var full = pool(options -> options.threads(1).queueCapacity(1));
        occupy(full);
        acceptedUntilFull(full, NOTHING);

        assertThat(HeddlePools.report())
                .containsSubsequence(
                        "Pool \"orders\"",
                        "1 of 1, the oldest for",
                        "REJECTING: ",
                        "Pool \"healthy\\u000aSTALLED: forged\"")
                .doesNotContain("\nSTALLED");
    }

    /** Watching them one after another would take two hundred seconds. */
    @Test
    void aThousandPoolsWithBacklogsAreWatchedTogether() {
        List<HeddleExecutor> pools = Stream.generate(
                        () -> cleanup.manage(new HeddleExecutor(0, 2, 0, SECONDS, new HeddleQueue<>(), worker -> null)))
                .limit(1_000)
                .toList();
        pools.forEach(pool -> pool.execute(NOTHING));

        assertThat(HeddlePools.diagnose(pools).values())
                .hasSize(1_000)
                .allSatisfy(findings ->
                        assertThat(findings).extracting(Finding::kind).containsExactly(MAXIMUM_NOT_REACHED));
    }

    @Test
    void manyIdlePoolsFromOnePlaceAreAbandonedAndReportedOnce() {
        List<HeddleExecutor> pools = new ArrayList<>();
        for (int count = 1; count <= 200; count++) {
            pools.add(cleanup.manage(HeddleExecutor.builder("request-" + count).build()));
            if (count == 128) {
                assertThat(pools.get(0).diagnose()).isEmpty();
            }
        }

        assertThat(pools.get(0).diagnose())
                .singleElement()
                .returns(ABANDONED_POOLS, Finding::kind)
                .extracting(Finding::evidence)
                .asString()
                .contains("200 idle pools", HERE + "manyIdlePoolsFromOnePlace");
        assertThat(HeddlePools.report())
                .containsOnlyOnce("200 idle pools")
                .contains("\"request-1\"", "\"request-200\"");
        pools.subList(1, 200).forEach(HeddleExecutor::shutdown);
        assertThat(pools.get(0).diagnose()).isEmpty();
    }

    @Test
    void schedulersAreAbandonedEvenWithTimersLeft() {
        List<HeddleScheduledExecutor> schedulers = Stream.generate(
                        () -> cleanup.manage(new HeddleScheduledExecutor(1, worker -> null)))
                .limit(200)
                .toList();
        schedulers.forEach(scheduler -> scheduler.schedule(NOTHING, 1, HOURS));

        assertThat(schedulers.get(0).diagnose()).extracting(Finding::kind).containsExactly(ABANDONED_POOLS);
    }

    @Test
    void aProxyWithAllOfAPoolsInterfacesCanBeMadeButIsNoPool() {
        HeddleExecutor pool = pool(options -> {});
        var proxy = (HeddlePool) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                HeddleExecutor.class.getInterfaces(),
                (self, method, arguments) -> method.invoke(pool, arguments));

        assertThat(resultOf(proxy.submit(() -> 1))).isEqualTo(1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> HeddlePools.diagnose(List.of(proxy)))
                .withMessageContaining("Proxy");
    }
}
