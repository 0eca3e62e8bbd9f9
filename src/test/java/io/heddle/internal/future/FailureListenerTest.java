package io.heddle.internal.future;

import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.builder.BothQueuesFixture;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Where the failure of a task without a future goes. */
class FailureListenerTest extends BothQueuesFixture {
    private final RuntimeException failure = new IllegalStateException("planted: the task fails");
    private final List<Throwable> heard = new CopyOnWriteArrayList<>();

    @OnBothKinds
    void withoutAListenerItGoesToTheThreadsHandlerAndThePoolCarriesOn(Kind kind) {
        var pool = pool(kind, 1);

        pool.execute(throwing(failure));

        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
        assertThat(resultOf(pool.submit(() -> "ran"))).isEqualTo("ran");
    }

    @OnBothKinds
    void theListenerGetsExceptionsAndErrorsOnTheWorkerWhichStays(Kind kind) {
        List<Thread> listeningThreads = new CopyOnWriteArrayList<>();
        var pool = pool(
                kind,
                1,
                options -> options.onFailure(thrown -> {
                    heard.add(thrown);
                    listeningThreads.add(Thread.currentThread());
                }));
        var error = new LinkageError("planted: the task fails badly");

        pool.execute(throwing(failure));
        pool.execute(throwing(error));
        Thread worker = resultOf(pool.submit(Thread::currentThread));

        assertThat(heard).containsExactly(failure, error);
        assertThat(listeningThreads).containsOnly(worker);
        assertThat(threads.uncaught()).isEmpty();
    }

    @OnBothKinds
    void aFailureThatTheCallerReadsIsNotForTheListener(Kind kind) {
        var pool = pool(kind, 1, options -> options.onFailure(heard::add));

        assertThatThrownBy(pool.submit(throwing(failure))::get).hasCause(failure);
        shutDownAndAwait(pool);

        assertThat(heard).isEmpty();
    }

    @OnBothKinds
    void whenTheListenerThrowsBothFailuresGoToTheThreadsHandler(Kind kind) {
        var listenersFailure = new IllegalStateException("planted: the listener fails");
        var pool = pool(
                kind,
                1,
                options -> options.onFailure(thrown -> {
                    throw listenersFailure;
                }));

        pool.execute(throwing(failure));

        assertThat(threads.takeUncaught().thrown()).isSameAs(failure).hasSuppressedException(listenersFailure);
        assertThat(resultOf(pool.submit(() -> "ran"))).isEqualTo("ran");
    }

    @OnBothKinds
    void aListenerMayThrowTheFailureAgain(Kind kind) {
        var pool = pool(
                kind, 1, options -> options.onFailure(thrown -> throwing(thrown).run()));

        pool.execute(throwing(failure));

        assertThat(threads.takeUncaught().thrown()).isSameAs(failure).hasNoSuppressedExceptions();
    }
}
