package io.heddle.internal.failure;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Tasks.sneakyThrow;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import io.heddle.testing.builder.BothQueuesFixture;
import io.heddle.testing.builder.Garbage;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import io.heddle.testing.builder.PoolLog;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A failure that nobody reads is logged when its future is collected. */
class UnreadFailureTest extends BothQueuesFixture {
    @RegisterExtension
    final PoolLog log = new PoolLog();

    private final Exception failure = new IOException("planted: the task fails");

    @Override
    protected String name() {
        return log.poolName();
    }

    /** Lets go of a future that is done, and returns what has been logged once the collector has dealt with it. */
    private List<Throwable> loggedAfterDropping(ThreadPoolExecutor pool, Callable<Future<?>> source) throws Exception {
        Garbage.awaitCollection(whenDone(source));
        // Reports come from one thread, so a later one shows that this future has had its turn.
        var marker = new IOException("planted: the marker");
        Garbage.awaitCollection(whenDone(() -> pool.submit(failing(marker))));
        Garbage.collectUntil("the marker is logged", () -> log.failures().contains(marker));
        return log.failures().stream().filter(logged -> logged != marker).toList();
    }

    private static WeakReference<?> whenDone(Callable<Future<?>> source) throws Exception {
        Future<?> future = source.call();
        eventually("the future is done", future::isDone);
        return new WeakReference<>(future);
    }

    private Future<?> failed(ExecutorService pool) {
        Future<?> future = pool.submit(failing(failure));
        eventually("the future is done", future::isDone);
        return future;
    }

    private void assertThatItIsLoggedAfterDropping(Callable<Future<?>> source) throws Exception {
        Garbage.awaitCollection(whenDone(source));
        eventually(() -> assertThat(log.failures()).containsExactly(failure));
    }

    @ShowsJdkFault
    void theJdkTellsNobody() {
        var pool = pool(Subject.JDK, 1, 1).build();

        pool.submit(failing(failure));
        shutDownAndAwait(pool);

        assertThat(threads.uncaught()).isEmpty();
    }

    @OnBothKinds
    void itIsLoggedOnceAsAnErrorOfThePool(Kind kind) throws Exception {
        var pool = pool(kind, 1);

        assertThat(loggedAfterDropping(pool, () -> failed(pool))).containsExactly(failure);
        assertThat(log.records().get(0).getLevel()).isEqualTo(Level.SEVERE);
        assertThat(log.records().get(0).getMessage()).contains("nobody read its future");
    }

    @OnBothKinds
    void itIsNotLoggedWhileSomebodyCouldStillReadIt(Kind kind) throws Exception {
        var pool = pool(kind, 1);
        Future<?> kept = failed(pool);

        assertThat(loggedAfterDropping(pool, () -> pool.submit(NOTHING))).isEmpty();
        assertThatThrownBy(kept::get).hasCause(failure);
    }

    @OnBothKinds
    void itIsNotLoggedAfterGet(Kind kind) throws Exception {
        assertThatItCountsAsReading(
                kind, future -> assertThatThrownBy(future::get).hasCause(failure));
    }

    @OnBothKinds
    void itIsNotLoggedAfterATimedGet(Kind kind) throws Exception {
        assertThatItCountsAsReading(
                kind, future -> assertThatThrownBy(() -> future.get(1, HOURS)).hasCause(failure));
    }

    @OnBothKinds
    @EnabledForJreRange(minVersion = 19)
    void itIsNotLoggedAfterExceptionNow(Kind kind) throws Exception {
        assertThatItCountsAsReading(
                kind, future -> assertThat(call(future, "exceptionNow")).isSameAs(failure));
    }

    private void assertThatItCountsAsReading(Kind kind, Consumer<Future<?>> reading) throws Exception {
        var pool = pool(kind, 1);

        assertThat(loggedAfterDropping(pool, () -> {
                    Future<?> future = pool.submit(failing(failure));
                    eventually("the future is done", future::isDone);
                    reading.accept(future);
                    return future;
                }))
                .isEmpty();
    }

    @OnBothKinds
    @EnabledForJreRange(minVersion = 19)
    void exceptionNowRefusesAFutureThatHasNotFailed(Kind kind) {
        var pool = pool(kind, 1);
        Future<?> succeeded = pool.submit(NOTHING);
        occupy(pool);
        Future<?> pending = pool.submit(NOTHING);
        Future<?> cancelled = pool.submit(NOTHING);
        cancelled.cancel(false);

        for (Future<?> future : List.of(succeeded, pending, cancelled)) {
            assertThatThrownBy(() -> call(future, "exceptionNow")).isInstanceOf(IllegalStateException.class);
        }
    }

    @OnBothKinds
    @EnabledForJreRange(minVersion = 19)
    void askingForTheStateIsNotReading(Kind kind) throws Exception {
        var pool = pool(kind, 1);

        assertThatItIsLoggedAfterDropping(() -> {
            Future<?> future = failed(pool);
            assertThat(call(future, "state")).hasToString("FAILED");
            return future;
        });
    }

    @OnBothKinds
    void aGetThatTimedOutIsNotReading(Kind kind) throws Exception {
        var pool = pool(kind, 1);
        Gate gate = occupy(pool);

        assertThatItIsLoggedAfterDropping(() -> {
            Future<?> future = pool.submit(failing(failure));
            assertThatThrownBy(() -> future.get(1, NANOSECONDS)).isInstanceOf(TimeoutException.class);
            gate.open();
            return future;
        });
    }

    @OnBothKinds
    void theWaitingOfInvokeAllIsNotReading(Kind kind) throws Exception {
        var pool = pool(kind, 1);
        List<Callable<Object>> tasks = List.of(failsOnceTheCallerWaits());

        assertThatItIsLoggedAfterDropping(() -> pool.invokeAll(tasks).get(0));
    }

    @OnBothKinds
    void theWaitingOfATimedInvokeAllIsNotReading(Kind kind) throws Exception {
        var pool = pool(kind, 1);
        List<Callable<Object>> tasks = List.of(failsOnceTheCallerWaits());

        assertThatItIsLoggedAfterDropping(() -> pool.invokeAll(tasks, 1, HOURS).get(0));
    }

    private Callable<Object> failsOnceTheCallerWaits() {
        Thread caller = Thread.currentThread();
        return () -> {
            awaitParked(caller);
            throw failure;
        };
    }

    @OnBothKinds
    void whatTheCallerOfInvokeAllOrInvokeAnySeesIsNotLogged(Kind kind) throws Exception {
        var pool = pool(kind, 1);
        List<Callable<Object>> tasks = List.of(failing(failure));

        assertThat(loggedAfterDropping(pool, () -> {
                    assertThatThrownBy(() -> pool.invokeAny(tasks)).hasCause(failure);
                    Future<?> future = pool.invokeAll(tasks).get(0);
                    assertThatThrownBy(future::get).hasCause(failure);
                    return future;
                }))
                .isEmpty();
    }

    @OnBothKinds
    void takingAFutureFromACompletionServiceIsNotReading(Kind kind) throws Exception {
        var service = new ExecutorCompletionService<>(pool(kind, 1));

        assertThatItIsLoggedAfterDropping(() -> {
            service.submit(failing(failure));
            return service.take();
        });
    }

    @OnBothKinds
    void whatATaskThrowsAfterItWasCancelledIsNotLogged(Kind kind) throws Exception {
        var pool = pool(kind, 1);
        Gate gate = cleanup.gate();

        assertThat(loggedAfterDropping(pool, () -> {
                    Future<?> future = pool.submit(() -> {
                        gate.run();
                        throw failure;
                    });
                    gate.awaitArrival();
                    future.cancel(true);
                    return future;
                }))
                .isEmpty();
    }

    @OnBothKinds
    void itIsLoggedEvenAfterThePoolHasTerminated(Kind kind) throws Exception {
        var pool = pool(kind, 1);

        Garbage.awaitCollection(whenDone(() -> {
            Future<?> future = failed(pool);
            shutDownAndAwait(pool);
            return future;
        }));

        eventually(() ->
                assertThat(log.records()).extracting(LogRecord::getLevel).containsExactly(Level.WARNING, Level.SEVERE));
        assertThat(log.failures()).containsExactly(failure, failure);
    }

    @OnBothKinds
    void oneLineSumsUpWhatIsUnreadAtTerminationAndTheListenerGetsNoneOfIt(Kind kind) {
        List<Throwable> heard = new CopyOnWriteArrayList<>();
        var pool = pool(kind, 1, options -> options.onFailure(heard::add));
        List<Future<?>> kept = List.of(failed(pool), failed(pool), failed(pool));
        assertThatThrownBy(kept.get(0)::get).hasCause(failure);

        shutDownAndAwait(pool);

        assertThat(log.records()).singleElement().satisfies(line -> {
            assertThat(line.getMessage()).contains("has terminated with 2 failed tasks");
            assertThat(line.getThrown()).isSameAs(failure);
        });
        assertThat(heard).isEmpty();
        assertThatThrownBy(kept.get(1)::get).hasCause(failure);
        assertThatThrownBy(kept.get(2)::get).hasCause(failure);
    }

    @OnBothKinds
    void theLineAtTerminationIsLoggedEvenIfTheTerminatingThreadIsInterrupted(Kind kind) {
        var pool = pool(kind, 1);
        Future<?> kept = failed(pool);
        occupy(pool);

        pool.shutdownNow();
        awaitTermination(pool);

        assertThat(log.failures()).containsExactly(failure);
        assertThatThrownBy(kept::get).hasCause(failure);
    }

    @OnBothKinds
    void aFailureThatRefersToItsOwnFutureIsCollectedAndStillReported(Kind kind) {
        var pool = pool(kind, 1);
        List<Function<Object, Exception>> ways = List.of(
                Referring::new, future -> new IOException("planted: by its cause", new Referring(future)), future -> {
                    var outer = new IOException("planted: by a suppressed one");
                    outer.addSuppressed(new Referring(future));
                    return outer;
                });

        for (Function<Object, Exception> way : ways) {
            Garbage.awaitCollection(failReferringToItself(pool, way));
        }

        eventually(() -> assertThat(log.failures()).hasSize(3));
        String referring = Referring.class.getName() + ": planted: it has a field";
        assertThat(log.failures().get(0)).hasToString(referring);
        assertThat(log.failures().get(0).getStackTrace()[0].getClassName())
                .isEqualTo(getClass().getName());
        assertThat(log.failures().get(1)).hasToString("java.io.IOException: planted: by its cause");
        assertThat(log.failures().get(1).getCause()).hasToString(referring);
        assertThat(log.failures().get(2).getSuppressed()[0]).hasToString(referring);
    }

    private static WeakReference<?> failReferringToItself(ExecutorService pool, Function<Object, Exception> way) {
        var own = new CompletableFuture<Future<?>>();
        Future<?> future = pool.submit(() -> {
            throw way.apply(own.get());
        });
        own.complete(future);
        return new WeakReference<>(future);
    }

    @OnBothKinds
    @SuppressWarnings("UnnecessaryAsync") // The reference keeps the future alive until it is cleared.
    void aFailureWhoseFieldsLeadNowhereIsReportedItselfHoweverLongItsFutureLived(Kind kind) throws Exception {
        var pool = pool(kind, 1);
        var plain = new Detailed(new Detail("order-7", Instant.EPOCH, new int[3]));
        var kept = new AtomicReference<Future<?>>(pool.submit(failing(plain)));
        assertThat(loggedAfterDropping(pool, () -> pool.submit(NOTHING))).isEmpty();
        // Only the pool is left to keep the failure.
        var weakly = new WeakReference<Throwable>(plain);
        plain = null;
        Garbage.collect();

        kept.set(null);

        Garbage.collectUntil("it is logged", () -> log.failures().size() == 2);
        assertThat(log.failures().get(1)).isInstanceOf(Detailed.class).isSameAs(weakly.get());
    }

    @OnBothKinds
    void aFailureWhoseOwnMethodsThrowCompletesItsFutureAndIsCollected(Kind kind) throws Exception {
        List<Throwable> heard = new CopyOnWriteArrayList<>();
        var pool = pool(kind, 1, options -> options.onFailure(heard::add));

        Garbage.awaitCollection(whenDone(() -> pool.submit(failing(new Broken()))));

        eventually("it is reported", () -> heard.size() == 1);
    }

    @SuppressWarnings("serial")
    private static final class Referring extends Exception {
        @SuppressWarnings("unused")
        private final Object anything;

        Referring(Object anything) {
            super("planted: it has a field");
            this.anything = anything;
        }
    }

    @SuppressWarnings({"unused", "ArrayRecordComponent"})
    private record Detail(String order, Instant time, int[] codes) {}

    @SuppressWarnings("serial")
    private static final class Detailed extends Exception {
        @SuppressWarnings("unused")
        private final Detail detail;

        Detailed(Detail detail) {
            this.detail = detail;
        }
    }

    @SuppressWarnings("serial")
    private static final class Broken extends Exception {
        @Override
        public String getMessage() {
            throw new IllegalStateException("planted: there is no message");
        }
    }

    @OnBothKinds
    void aListenerGetsItInPlaceOfTheLog(Kind kind) throws Exception {
        List<Throwable> heard = new CopyOnWriteArrayList<>();
        var pool = pool(kind, 1, options -> options.onFailure(heard::add));

        Garbage.awaitCollection(whenDone(() -> failed(pool)));

        eventually(() -> assertThat(heard).containsExactly(failure));
        assertThat(log.records()).isEmpty();
    }

    private static Object call(Future<?> future, String method) {
        try {
            return Future.class.getMethod(method).invoke(future);
        } catch (ReflectiveOperationException failed) {
            throw sneakyThrow(failed.getCause() == null ? failed : failed.getCause());
        }
    }
}
