package io.heddle.contract;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.sneakyThrow;
import static io.heddle.testing.Waits.awaitDeath;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutors;
import io.heddle.testing.Gate;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.Subject;
import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.AbortPolicy;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The static factories, called by name on the JDK's class and on Heddle's, which also checks their signatures. */
@ParameterizedClass(name = "{0}")
@ValueSource(classes = {Executors.class, HeddleExecutors.class})
class FacadeTest extends PoolFixture {
    private final Class<?> facade;
    private final Subject subject;

    FacadeTest(Class<?> facade) {
        this.facade = facade;
        this.subject = facade == Executors.class ? Subject.JDK : Subject.HEDDLE_WITH_ITS_QUEUE;
    }

    @Test
    void aFixedPoolIsTheConcreteClassOverAnUnboundedQueue() {
        for (ExecutorService service : List.of(fixed(3), fixed(3, threads))) {
            assertThat(service).isExactlyInstanceOf(subject.poolClass());
            var pool = (ThreadPoolExecutor) service;
            assertThat(pool.getCorePoolSize()).isEqualTo(3);
            assertThat(pool.getMaximumPoolSize()).isEqualTo(3);
            assertThat(pool.getKeepAliveTime(NANOSECONDS)).isZero();
            assertThat(pool.getQueue()).hasSameClassAs(subject.newQueue());
            assertThat(pool.getQueue().remainingCapacity()).isEqualTo(Integer.MAX_VALUE);
            assertThat(pool.getRejectedExecutionHandler()).isInstanceOf(AbortPolicy.class);
        }
    }

    @Test
    void aCachedPoolIsTheConcreteClassAndHandsOffDirectly() {
        for (ExecutorService service : List.of(cached(), cached(threads))) {
            assertThat(service).isExactlyInstanceOf(subject.poolClass());
            var pool = (ThreadPoolExecutor) service;
            assertThat(pool.getCorePoolSize()).isZero();
            assertThat(pool.getMaximumPoolSize()).isEqualTo(Integer.MAX_VALUE);
            assertThat(pool.getKeepAliveTime(SECONDS)).isEqualTo(60);
            assertThat(pool.getQueue().remainingCapacity()).isZero();

            IntStream.range(0, 3).forEach(i -> occupy(pool));
            assertThat(pool.getPoolSize()).isEqualTo(3);
        }
    }

    @Test
    void theSingleThreadExecutorCannotBeCastAndRunsTasksInOrderOnOneThread() {
        for (ExecutorService service : List.of(single(), single(threads))) {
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

    @Test
    void anUnreachableSingleThreadExecutorShutsDownAndFinishesItsBacklog() {
        Gate gate = cleanup.gate();
        var backlog = new Probe();
        WeakReference<ExecutorService> executor = abandonSingleThreadExecutor(gate, backlog);

        eventually(() -> {
            System.gc();
            assertThat(executor.refersTo(null)).as("collected").isTrue();
        });
        gate.open();

        awaitDeath(backlog.awaitRun());
        assertThat(gate.wasInterrupted()).isFalse();
    }

    private WeakReference<ExecutorService> abandonSingleThreadExecutor(Runnable... tasks) {
        var executor = (ExecutorService) call("newSingleThreadExecutor", List.of(ThreadFactory.class), threads);
        Stream.of(tasks).forEach(executor::execute);
        return new WeakReference<>(executor);
    }

    @Test
    void aGivenFactoryMakesTheThreads() {
        List<Thread> runners = Stream.of(fixed(1, threads), cached(threads), single(threads))
                .map(service -> resultOf(service.submit(Thread::currentThread)))
                .toList();

        assertThat(threads.made()).isEqualTo(runners);
    }

    @Test
    void defaultThreadsAreNumberedByPoolAndAreNotDaemons() {
        List<Thread> runners = Stream.of(fixed(1), cached(), single())
                .map(service -> resultOf(service.submit(Thread::currentThread)))
                .toList();

        assertThat(runners)
                .noneMatch(Thread::isDaemon)
                .extracting(Thread::getName)
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("pool-\\d+-thread-1"));
    }

    @Test
    @SuppressWarnings("ThreadPriorityCheck")
    void theDefaultFactoryCountsItsThreadsAndInheritsNeitherDaemonStatusNorPriority() {
        var factory = (ThreadFactory) call("defaultThreadFactory", List.of());
        String firstName = factory.newThread(NOTHING).getName();

        Thread second = cleanup.inBackground(() -> {
                    Thread.currentThread().setPriority(Thread.MIN_PRIORITY);
                    return factory.newThread(NOTHING);
                })
                .result();

        assertThat(firstName).matches("pool-\\d+-thread-1");
        assertThat(second.getName()).isEqualTo(firstName.replace("thread-1", "thread-2"));
        assertThat(second.isDaemon()).isFalse();
        assertThat(second.getPriority()).isEqualTo(Thread.NORM_PRIORITY);
    }

    @Test
    void anUnconfigurableServiceHidesThePoolAndForwardsToIt() throws Exception {
        var pool = pool(subject, 1, 1).build();
        ExecutorService service = unconfigurable(pool);
        List<Callable<String>> tasks = List.of(() -> "result");

        assertThat(service).isNotInstanceOf(ThreadPoolExecutor.class);
        assertThat(resultOf(service.submit(NOTHING))).isNull();
        assertThat(resultOf(service.submit(NOTHING, "result"))).isEqualTo("result");
        assertThat(resultOf(service.submit(tasks.get(0)))).isEqualTo("result");
        assertThat(service.invokeAll(tasks).get(0).get()).isEqualTo("result");
        assertThat(service.invokeAll(tasks, 1, HOURS).get(0).get()).isEqualTo("result");
        assertThat(service.invokeAny(tasks)).isEqualTo("result");
        assertThat(service.invokeAny(tasks, 1, HOURS)).isEqualTo("result");

        occupy(service);
        service.execute(NOTHING);
        assertThat(service.isShutdown()).isFalse();
        service.shutdown();
        assertThat(service.isShutdown()).isTrue();
        assertThat(service.isTerminated()).isFalse();
        assertThat(service.shutdownNow()).containsExactly(NOTHING);
        awaitTermination(service);
        assertThat(service.isTerminated()).isTrue();
        assertThat(pool.getCompletedTaskCount()).isEqualTo(8);
    }

    @Test
    void callableRunsTheTaskAndReturnsTheGivenResult() throws Exception {
        var task = new Probe();

        var withoutResult = (Callable<?>) call("callable", List.of(Runnable.class), task);
        var withResult = (Callable<?>) call("callable", List.of(Runnable.class, Object.class), task, "result");

        assertThat(withoutResult.call()).isNull();
        assertThat(withResult.call()).isEqualTo("result");
        assertThat(task.runs()).isEqualTo(2);
    }

    @Test
    void aWorkStealingPoolIsAFirstInFirstOutForkJoinPool() {
        var sized = (ForkJoinPool) service("newWorkStealingPool", List.of(int.class), 3);
        var unsized = (ForkJoinPool) service("newWorkStealingPool", List.of());

        assertThat(sized.getParallelism()).isEqualTo(3);
        assertThat(unsized.getParallelism()).isEqualTo(Runtime.getRuntime().availableProcessors());
        assertThat(List.of(sized, unsized)).allMatch(ForkJoinPool::getAsyncMode);
    }

    @Test
    void badSizesFailAtOnce() {
        assertRefused(IllegalArgumentException.class, "0", () -> fixed(0));
        assertRefused(IllegalArgumentException.class, "-3", () -> fixed(-3, threads));
        assertThatThrownBy(() -> service("newWorkStealingPool", List.of(int.class), 0))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void nullsFailAtOnce() {
        assertRefused(NullPointerException.class, "threadFactory", () -> fixed(1, null));
        assertRefused(NullPointerException.class, "threadFactory", () -> cached(null));
        assertRefused(NullPointerException.class, "threadFactory", () -> single(null));
        assertThatThrownBy(() -> unconfigurable(null)).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> call("callable", List.of(Runnable.class), (Object) null))
                .isInstanceOf(NullPointerException.class);
    }

    private void assertRefused(Class<? extends Throwable> type, String inHeddlesMessage, ThrowingCallable call) {
        var thrown = assertThatThrownBy(call).isExactlyInstanceOf(type);
        if (subject.isHeddle()) {
            thrown.hasMessageContaining(inHeddlesMessage);
        }
    }

    private ExecutorService fixed(int size) {
        return service("newFixedThreadPool", List.of(int.class), size);
    }

    private ExecutorService fixed(int size, ThreadFactory factory) {
        return service("newFixedThreadPool", List.of(int.class, ThreadFactory.class), size, factory);
    }

    private ExecutorService cached() {
        return service("newCachedThreadPool", List.of());
    }

    private ExecutorService cached(ThreadFactory factory) {
        return service("newCachedThreadPool", List.of(ThreadFactory.class), factory);
    }

    private ExecutorService single() {
        return service("newSingleThreadExecutor", List.of());
    }

    private ExecutorService single(ThreadFactory factory) {
        return service("newSingleThreadExecutor", List.of(ThreadFactory.class), factory);
    }

    private ExecutorService unconfigurable(ExecutorService pool) {
        return service("unconfigurableExecutorService", List.of(ExecutorService.class), pool);
    }

    private ExecutorService service(String name, List<Class<?>> types, Object... values) {
        return cleanup.manage((ExecutorService) call(name, types, values));
    }

    private Object call(String name, List<Class<?>> types, Object... values) {
        try {
            Class<?>[] signature = types.toArray(Class<?>[]::new);
            Method method = facade.getMethod(name, signature);
            assertThat(method.getReturnType())
                    .isEqualTo(Executors.class.getMethod(name, signature).getReturnType());
            return method.invoke(null, values);
        } catch (InvocationTargetException e) {
            throw sneakyThrow(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(facade.getName() + " lacks " + name + types, e);
        }
    }
}
