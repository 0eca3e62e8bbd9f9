package io.heddle.internal.future;

import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.PoolBuilder;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.builder.BothQueuesFixture;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A task sees the context class loader that was current when its pool was built. */
class ContextClassLoaderTest extends BothQueuesFixture {
    private final ClassLoader application = new ClassLoader("application", null) {};
    private final ClassLoader stranger = new ClassLoader("stranger", null) {};

    private <T> T under(ClassLoader loader, Callable<T> call) {
        return cleanup.inBackground(() -> {
                    Thread.currentThread().setContextClassLoader(loader);
                    return call.call();
                })
                .result();
    }

    private static ClassLoader seenByATaskOf(ExecutorService pool) {
        return resultOf(pool.submit(() -> Thread.currentThread().getContextClassLoader()));
    }

    private void switchToTheStranger() {
        Thread.currentThread().setContextClassLoader(stranger);
    }

    @ShowsJdkFault
    void theJdkUsesTheLoaderOfWhoeverSubmitsFirst() {
        var pool = cleanup.manage(under(application, () -> Executors.newFixedThreadPool(1)));

        assertThat(under(stranger, () -> seenByATaskOf(pool))).isSameAs(stranger);
    }

    @OnBothKinds
    void theLoaderIsCapturedByBuildAndNotBeforeOrAfter(Kind kind) {
        PoolBuilder<?> builder = under(stranger, () -> kind.builder("orders"));
        var pool = cleanup.manage(under(application, () -> Kind.build(builder)));

        assertThat(under(stranger, () -> seenByATaskOf(pool))).isSameAs(application);
    }

    @OnBothKinds
    void theAbsenceOfALoaderIsCapturedToo(Kind kind) {
        var pool = cleanup.manage(under(null, () -> Kind.build(kind.builder("orders"))));

        assertThat(under(stranger, () -> seenByATaskOf(pool))).isNull();
    }

    @ShowsJdkFault
    void theJdkLetsOneTasksLoaderLeakIntoTheNext() {
        var pool = cleanup.manage(Executors.newFixedThreadPool(1));

        pool.execute(this::switchToTheStranger);

        assertThat(seenByATaskOf(pool)).isSameAs(stranger);
    }

    @OnBothKinds
    void theLoaderIsRestoredAfterEachTask(Kind kind) {
        var pool = cleanup.manage(under(application, () -> Kind.build(kind.builder("orders", 1))));

        pool.execute(this::switchToTheStranger);
        assertThat(seenByATaskOf(pool)).isSameAs(application);

        pool.submit(this::switchToTheStranger);
        assertThat(seenByATaskOf(pool)).isSameAs(application);
    }

    @OnBothKinds
    void theLoaderIsRestoredAfterATaskThatFails(Kind kind) {
        PoolBuilder<?> builder = kind.builder("orders", 1).onFailure(failure -> {});
        var pool = cleanup.manage(under(application, () -> Kind.build(builder)));

        pool.execute(() -> {
            switchToTheStranger();
            throw new IllegalStateException("planted: the task fails");
        });

        assertThat(seenByATaskOf(pool)).isSameAs(application);
    }

    @OnBothKinds
    void withAFactoryOfYourOwnTheThreadsFirstLoaderIsRestored(Kind kind) {
        var pool = pool(kind, 1);

        under(application, () -> pool.submit(this::switchToTheStranger));

        assertThat(seenByATaskOf(pool)).isSameAs(application);
    }
}
