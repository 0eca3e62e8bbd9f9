package io.heddle;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.builder.BothQueuesFixture;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;

/** The threads of a pool that was given no factory. */
class BuilderThreadsTest extends BothQueuesFixture {
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    private ThreadPoolExecutor build(PoolBuilder<?> builder) {
        return cleanup.manage(Kind.build(builder));
    }

    private static Thread aWorkerOf(ExecutorService pool) {
        return resultOf(pool.submit(Thread::currentThread));
    }

    @OnBothKinds
    void thereAreAsManyAsProcessorsAndNoneBeforeTheFirstTask(Kind kind) {
        var pool = build(kind.builder("orders"));
        assertThat(pool.getPoolSize()).isZero();

        occupy(pool, PROCESSORS);
        pool.execute(NOTHING);

        assertThat(pool.getPoolSize()).isEqualTo(PROCESSORS);
        assertThat(pool.getCorePoolSize()).isEqualTo(PROCESSORS);
        assertThat(pool.getQueue()).hasSize(1);
    }

    @OnBothKinds
    void theKeepAliveIsAMinuteAndCoreThreadsStay(Kind kind) {
        var pool = build(kind.builder("orders"));

        assertThat(pool.getKeepAliveTime(SECONDS)).isEqualTo(60);
        assertThat(pool.allowsCoreThreadTimeOut()).isFalse();
    }

    @ShowsJdkFault
    void theJdksNamesDoNotSayWhatAPoolIsFor() {
        assertThat(aWorkerOf(cleanup.manage(Executors.newFixedThreadPool(1))).getName())
                .matches("pool-\\d+-thread-1");
    }

    @OnBothKinds
    void theyAreNamedAfterThePoolAndNumberedFromOne(Kind kind) {
        var pool = build(kind.builder("orders", 3));

        assertThat(Stream.generate(() -> occupy(pool).awaitArrival().getName()).limit(3))
                .containsExactlyInAnyOrder("orders-1", "orders-2", "orders-3");
    }

    @OnBothKinds
    void eachPoolOfOneBuilderNumbersItsOwnAndTheNameIsNoFormat(Kind kind) {
        PoolBuilder<?> builder = kind.builder("100%d {0}", 1);

        assertThat(List.of(aWorkerOf(build(builder)), aWorkerOf(build(builder))))
                .extracting(Thread::getName)
                .containsExactly("100%d {0}-1", "100%d {0}-1");
    }

    @OnBothKinds
    @SuppressWarnings("ThreadPriorityCheck") // The priority is what must not be inherited.
    void theyTakeNeitherDaemonStatusNorPriorityNorGroupFromTheirStarter(Kind kind) {
        var pool = build(kind.builder("orders"));
        var worker = new FutureTask<>(() -> aWorkerOf(pool));
        var starter = new Thread(new ThreadGroup("starter's"), worker);
        starter.setDaemon(true);
        starter.setPriority(Thread.MIN_PRIORITY);

        starter.start();

        assertThat(resultOf(worker).isDaemon()).isFalse();
        assertThat(resultOf(worker).getPriority()).isEqualTo(Thread.NORM_PRIORITY);
        assertThat(resultOf(worker).getThreadGroup())
                .isSameAs(Thread.currentThread().getThreadGroup());
    }

    @OnBothKinds
    void theyAreDaemonsOnRequest(Kind kind) {
        assertThat(aWorkerOf(build(kind.builder("orders").daemon(true))).isDaemon())
                .isTrue();
        assertThat(aWorkerOf(build(kind.builder("orders").daemon(false))).isDaemon())
                .isFalse();
    }

    @OnBothKinds
    void aFactoryOfYourOwnHasTheLastWord(Kind kind) {
        Thread worker = aWorkerOf(pool(kind, 1));

        assertThat(threads.made()).containsExactly(worker);
        assertThat(worker.getName()).isEqualTo("recorded-0");
        assertThat(worker.isDaemon()).isTrue();
    }
}
