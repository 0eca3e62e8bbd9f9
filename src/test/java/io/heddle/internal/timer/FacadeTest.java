package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Subject.JDK;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.sneakyThrow;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutors;
import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.Subject;
import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The scheduled factories, called by name on the JDK's class and on Heddle's. */
@ParameterizedClass(name = "{0}")
@ValueSource(classes = {Executors.class, HeddleExecutors.class})
class FacadeTest extends SchedulerFixture {
    private final Class<?> facade;
    private final Subject subject;

    FacadeTest(Class<?> facade) {
        this.facade = facade;
        this.subject = facade == Executors.class ? JDK : HEDDLE;
    }

    @Test
    void aScheduledPoolIsTheConcreteClass() {
        for (ScheduledExecutorService service : List.of(sized(3), sized(3, threads))) {
            assertThat(service).isExactlyInstanceOf(subject.schedulerClass());
            assertThat(((ThreadPoolExecutor) service).getCorePoolSize()).isEqualTo(3);
        }
    }

    @Test
    void theSingleThreadSchedulerCannotBeCastAndRunsTasksInOrderOnOneThread() {
        for (ScheduledExecutorService service : List.of(single(), single(threads))) {
            List<Integer> order = new ArrayList<>();
            Set<Thread> runners = new HashSet<>();

            IntStream.range(0, 100)
                    .forEach(number -> service.execute(() -> {
                        order.add(number);
                        runners.add(Thread.currentThread());
                    }));
            shutDownAndAwait(service);

            assertThat(service).isNotInstanceOf(ThreadPoolExecutor.class);
            assertThat(order).hasSize(100).isSorted();
            assertThat(runners).hasSize(1);
        }
    }

    /** Nothing can stop this scheduler afterwards, so its thread is a daemon that the fixture does not wait for. */
    @Test
    @SuppressWarnings("UnusedVariable") // The null assignment is what makes it unreachable.
    void anUnreachableSingleThreadSchedulerKeepsItsSeriesGoing() {
        ThreadFactory daemons = worker -> {
            var thread = new Thread(worker, "abandoned-scheduler");
            thread.setDaemon(true);
            return thread;
        };
        var service = call("newSingleThreadScheduledExecutor", List.of(ThreadFactory.class), daemons);
        var task = new Probe();
        var series = service.scheduleWithFixedDelay(task, 0, 1, MILLISECONDS);
        var wrapper = new WeakReference<>(service);
        service = null;

        eventually("collected", () -> {
            System.gc();
            return wrapper.refersTo(null);
        });
        int runsWhenCollected = task.runs();

        eventually(() -> assertThat(task.runs()).isGreaterThan(runsWhenCollected + 20));
        assertThat(series.cancel(false)).isTrue();
    }

    @Test
    void aGivenFactoryMakesTheThreads() {
        List<Thread> runners = Stream.of(sized(1, threads), single(threads))
                .map(service -> resultOf(service.submit(Thread::currentThread)))
                .toList();

        assertThat(threads.made()).isEqualTo(runners);
    }

    @Test
    void defaultThreadsAreNumberedByPoolAndAreNotDaemons() {
        for (ScheduledExecutorService service : List.of(sized(0), single())) {
            Thread runner = resultOf(service.submit(Thread::currentThread));

            assertThat(runner.isDaemon()).isFalse();
            assertThat(runner.getName()).matches("pool-\\d+-thread-1");
        }
    }

    @Test
    void anUnconfigurableServiceHidesTheSchedulerAndForwardsToIt() {
        var scheduler = scheduler(subject, 1).build();
        ScheduledExecutorService service = unconfigurable(scheduler);

        List<ScheduledFuture<?>> timers = new ArrayList<>();
        for (Form form : Form.values()) {
            timers.add(form.schedule(service, NOTHING, 90, MINUTES));
        }

        assertThat(service).isNotInstanceOf(ThreadPoolExecutor.class);
        assertThat(timers).allMatch(timer -> timer.getDelay(HOURS) == 1);
        assertThat(queued(scheduler)).containsExactlyInAnyOrderElementsOf(timers);
        service.shutdown();
        assertThat(scheduler.isShutdown()).isTrue();
        assertThat(service.shutdownNow()).hasSize(2);
        awaitTermination(service);
    }

    @Test
    void anUnconfigurableServiceKeepsTheKindOfEachSeries() {
        var scheduler = scheduler(subject, 1).build();
        ScheduledExecutorService service = unconfigurable(scheduler);
        Gate gate = occupy(scheduler);
        var withDelay = service.scheduleWithFixedDelay(NOTHING, 0, 1, HOURS);
        var atRate = service.scheduleAtFixedRate(NOTHING, 0, 1, HOURS);
        eventually("both are late", () -> atRate.getDelay(MILLISECONDS) < 0);

        gate.open();
        awaitCompleted(scheduler, 3);

        assertThat(atRate.compareTo(withDelay)).isNegative();
    }

    @Test
    void badArgumentsFailAtOnce() {
        assertRefused(IllegalArgumentException.class, "-1", () -> sized(-1));
        assertRefused(IllegalArgumentException.class, "-3", () -> sized(-3, threads));
        assertRefused(NullPointerException.class, "threadFactory", () -> sized(1, null));
        assertRefused(NullPointerException.class, "threadFactory", () -> single(null));
        assertThatThrownBy(() -> unconfigurable(null)).isInstanceOf(NullPointerException.class);
    }

    private void assertRefused(Class<? extends Throwable> type, String inHeddlesMessage, ThrowingCallable call) {
        var thrown = assertThatThrownBy(call).isExactlyInstanceOf(type);
        if (subject.isHeddle()) {
            thrown.hasMessageContaining(inHeddlesMessage);
        }
    }

    private ScheduledExecutorService sized(int core) {
        return service("newScheduledThreadPool", List.of(int.class), core);
    }

    private ScheduledExecutorService sized(int core, ThreadFactory factory) {
        return service("newScheduledThreadPool", List.of(int.class, ThreadFactory.class), core, factory);
    }

    private ScheduledExecutorService single() {
        return service("newSingleThreadScheduledExecutor", List.of());
    }

    private ScheduledExecutorService single(ThreadFactory factory) {
        return service("newSingleThreadScheduledExecutor", List.of(ThreadFactory.class), factory);
    }

    private ScheduledExecutorService unconfigurable(ScheduledExecutorService scheduler) {
        return service("unconfigurableScheduledExecutorService", List.of(ScheduledExecutorService.class), scheduler);
    }

    private ScheduledExecutorService service(String name, List<Class<?>> types, Object... values) {
        return cleanup.manage(call(name, types, values));
    }

    private ScheduledExecutorService call(String name, List<Class<?>> types, Object... values) {
        try {
            return (ScheduledExecutorService)
                    facade.getMethod(name, types.toArray(Class<?>[]::new)).invoke(null, values);
        } catch (InvocationTargetException e) {
            throw sneakyThrow(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(facade.getName() + " lacks " + name + types, e);
        }
    }
}
