package io.heddle.contract;

import static io.heddle.testing.Tasks.NOTHING;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.testing.PoolFixture;
import io.heddle.testing.Subject;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.AbortPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Bad arguments throw the JDK's exception and change nothing. Heddle's message names the argument and its value. */
@ParameterizedClass(name = "{0}")
@EnumSource(
        value = Subject.class,
        names = {"JDK", "HEDDLE"})
class ArgumentsTest extends PoolFixture {
    private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    private final RejectedExecutionHandler handler = new DiscardPolicy();
    private final Subject subject;
    private final ThreadPoolExecutor pool;

    ArgumentsTest(Subject subject) {
        this.subject = subject;
        this.pool = pool(subject, 3, 5).build();
    }

    @Test
    void allFourConstructorsKeepTheirArgumentsAndStartNoThread() throws Throwable {
        for (Object[] rest : optionalArguments()) {
            var made = construct(2, 4, 7, SECONDS, queue, rest);

            assertThat(made.getCorePoolSize()).isEqualTo(2);
            assertThat(made.getMaximumPoolSize()).isEqualTo(4);
            assertThat(made.getKeepAliveTime(MILLISECONDS)).isEqualTo(7_000);
            assertThat(made.getQueue()).isSameAs(queue);
            assertThat(made.allowsCoreThreadTimeOut()).isFalse();
            assertThat(made.getPoolSize()).isZero();
            if (List.of(rest).contains(threads)) {
                assertThat(made.getThreadFactory()).isSameAs(threads);
            } else {
                assertThat(made.getThreadFactory().newThread(NOTHING).getName()).matches("pool-\\d+-thread-1");
            }
            if (List.of(rest).contains(handler)) {
                assertThat(made.getRejectedExecutionHandler()).isSameAs(handler);
            } else {
                assertThat(made.getRejectedExecutionHandler()).isInstanceOf(AbortPolicy.class);
            }
        }
        assertThat(threads.made()).isEmpty();
    }

    @Test
    void allFourConstructorsRefuseBadSizesAndTimes() {
        for (Object[] rest : optionalArguments()) {
            assertIllegal("corePoolSize", -2, () -> construct(-2, 4, 7, SECONDS, queue, rest));
            assertIllegal("maximumPoolSize", 0, () -> construct(0, 0, 7, SECONDS, queue, rest));
            assertIllegal("maximumPoolSize", -4, () -> construct(0, -4, 7, SECONDS, queue, rest));
            assertIllegal("maximumPoolSize", 4, () -> construct(6, 4, 7, SECONDS, queue, rest));
            assertIllegal("corePoolSize", 6, () -> construct(6, 4, 7, SECONDS, queue, rest));
            assertIllegal("keepAliveTime", -7, () -> construct(2, 4, -7, SECONDS, queue, rest));
        }
    }

    @Test
    void allFourConstructorsRefuseNulls() {
        for (Object[] rest : optionalArguments()) {
            assertNull("unit", () -> construct(2, 4, 7, null, queue, rest));
            assertNull("workQueue", () -> construct(2, 4, 7, SECONDS, null, rest));
        }
        assertNull("threadFactory", () -> construct(2, 4, 7, SECONDS, queue, ThreadFactory.class, null));
        assertNull("handler", () -> construct(2, 4, 7, SECONDS, queue, RejectedExecutionHandler.class, null));
        assertNull(
                "threadFactory",
                () -> construct(
                        2, 4, 7, SECONDS, queue, ThreadFactory.class, null, RejectedExecutionHandler.class, handler));
        assertNull(
                "handler",
                () -> construct(
                        2, 4, 7, SECONDS, queue, ThreadFactory.class, threads, RejectedExecutionHandler.class, null));
    }

    @Test
    void theCoreSizeMustLieBetweenZeroAndTheMaximum() {
        assertIllegal("corePoolSize", -1, () -> pool.setCorePoolSize(-1));
        assertIllegal("corePoolSize", 6, () -> pool.setCorePoolSize(6));
    }

    @Test
    void theMaximumMustBePositiveAndAtLeastTheCoreSize() {
        assertIllegal("maximumPoolSize", 2, () -> pool.setMaximumPoolSize(2));
        pool.setCorePoolSize(0);
        assertIllegal("maximumPoolSize", 0, () -> pool.setMaximumPoolSize(0));
        assertIllegal("maximumPoolSize", -1, () -> pool.setMaximumPoolSize(-1));
    }

    @Test
    void theKeepAliveMustNotBeNegative() {
        assertIllegal("keepAliveTime", -9, () -> pool.setKeepAliveTime(-9, SECONDS));
    }

    @Test
    void aZeroKeepAliveAndCoreTimeoutExcludeEachOther() {
        pool.allowCoreThreadTimeOut(true);
        assertIllegal("keepAliveTime", 0, () -> pool.setKeepAliveTime(0, SECONDS));

        pool.allowCoreThreadTimeOut(false);
        pool.setKeepAliveTime(0, SECONDS);
        assertIllegal("keepAliveTime", 0, () -> pool.allowCoreThreadTimeOut(true));
    }

    @Test
    void theFactoryAndTheHandlerMustNotBeNull() {
        assertNull("threadFactory", () -> pool.setThreadFactory(null));
        assertNull("handler", () -> pool.setRejectedExecutionHandler(null));
    }

    @Test
    void aUnitMustNotBeNull() {
        assertNull("unit", () -> pool.setKeepAliveTime(1, null));
        assertNull("unit", () -> pool.getKeepAliveTime(null));
        assertNull("unit", () -> pool.awaitTermination(1, null));
        assertNull("unit", () -> pool.invokeAny(List.of(() -> 1), 1, null));
    }

    @Test
    void aTaskMustNotBeNullEvenAfterShutdown() {
        assertNull("task", () -> pool.execute(null));
        pool.shutdown();
        assertNull("task", () -> pool.execute(null));
    }

    /** These methods are inherited, so their messages are the JDK's. */
    @Test
    void submitAndInvokeAllRefuseNulls() {
        assertRefused(NullPointerException.class, () -> pool.submit((Runnable) null));
        assertRefused(NullPointerException.class, () -> pool.submit(null, "result"));
        assertRefused(NullPointerException.class, () -> pool.submit((Callable<?>) null));
        assertRefused(NullPointerException.class, () -> pool.invokeAll(null));
        assertRefused(NullPointerException.class, () -> pool.invokeAll(Collections.singletonList(null)));
        assertRefused(NullPointerException.class, () -> pool.invokeAll(List.of(() -> 1), 1, null));
    }

    private void assertIllegal(String name, long value, ThrowingCallable call) {
        Throwable thrown = assertRefused(IllegalArgumentException.class, call);
        if (subject.isHeddle()) {
            assertThat(thrown).hasMessageContainingAll(name, Long.toString(value));
        }
    }

    private void assertNull(String name, ThrowingCallable call) {
        Throwable thrown = assertRefused(NullPointerException.class, call);
        if (subject.isHeddle()) {
            // The JVM's own message for a null dereference also names the variable, but it is no argument check.
            assertThat(thrown).hasMessageContainingAll(name, "null").hasMessageNotContaining("Cannot invoke");
        }
    }

    private Throwable assertRefused(Class<? extends Throwable> type, ThrowingCallable call) {
        List<Object> before = settings();
        Throwable thrown = catchThrowable(call);
        assertThat(thrown).isExactlyInstanceOf(type);
        assertThat(settings()).isEqualTo(before);
        return thrown;
    }

    private List<Object> settings() {
        return List.of(
                pool.getCorePoolSize(),
                pool.getMaximumPoolSize(),
                pool.getKeepAliveTime(NANOSECONDS),
                pool.allowsCoreThreadTimeOut(),
                pool.getThreadFactory(),
                pool.getRejectedExecutionHandler(),
                pool.getPoolSize(),
                pool.getTaskCount());
    }

    /** What follows the queue in each constructor, as pairs of type and value. */
    private List<Object[]> optionalArguments() {
        return List.of(
                new Object[] {},
                new Object[] {ThreadFactory.class, threads},
                new Object[] {RejectedExecutionHandler.class, handler},
                new Object[] {ThreadFactory.class, threads, RejectedExecutionHandler.class, handler});
    }

    private ThreadPoolExecutor construct(
            int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> workQueue, Object... rest)
            throws Throwable {
        List<Class<?>> types =
                new ArrayList<>(List.of(int.class, int.class, long.class, TimeUnit.class, BlockingQueue.class));
        List<Object> values = new ArrayList<>(Arrays.asList(core, maximum, keepAlive, unit, workQueue));
        for (int i = 0; i < rest.length; i += 2) {
            types.add((Class<?>) rest[i]);
            values.add(rest[i + 1]);
        }
        try {
            return cleanup.manage(subject.poolClass()
                    .getConstructor(types.toArray(Class<?>[]::new))
                    .newInstance(values.toArray()));
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
