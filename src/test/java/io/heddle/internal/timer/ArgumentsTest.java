package io.heddle.internal.timer;

import static io.heddle.testing.Tasks.NOTHING;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.Subject;
import java.lang.reflect.InvocationTargetException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor.AbortPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Bad arguments throw the JDK's exception and change nothing. Heddle's message names the argument and its value. */
@ParameterizedClass(name = "{0}")
@EnumSource(
        names = {"JDK", "HEDDLE"},
        value = Subject.class)
class ArgumentsTest extends SchedulerFixture {
    private static final List<Class<?>> FACTORY = List.of(int.class, ThreadFactory.class);
    private static final List<Class<?>> HANDLER = List.of(int.class, RejectedExecutionHandler.class);
    private static final List<Class<?>> BOTH = List.of(int.class, ThreadFactory.class, RejectedExecutionHandler.class);

    private final RejectedExecutionHandler handler = new DiscardPolicy();
    private final Subject subject;
    private final ScheduledThreadPoolExecutor scheduler;

    ArgumentsTest(Subject subject) {
        this.subject = subject;
        this.scheduler = scheduler(subject, 3).build();
    }

    @Test
    void allFourConstructorsKeepTheirArgumentsAndStartNoThread() throws Throwable {
        var plain = construct(List.of(int.class), 2);
        var withFactory = construct(FACTORY, 2, threads);
        var withHandler = construct(HANDLER, 2, handler);
        var withBoth = construct(BOTH, 2, threads, handler);

        assertThat(List.of(plain, withFactory, withHandler, withBoth))
                .allMatch(made -> made.getCorePoolSize() == 2 && made.getPoolSize() == 0);
        assertThat(List.of(withFactory, withBoth)).allMatch(made -> made.getThreadFactory() == threads);
        assertThat(List.of(withHandler, withBoth)).allMatch(made -> made.getRejectedExecutionHandler() == handler);
        assertThat(List.of(plain, withFactory))
                .allMatch(made -> made.getRejectedExecutionHandler() instanceof AbortPolicy);
        assertThat(List.of(plain, withHandler))
                .extracting(made -> made.getThreadFactory().newThread(NOTHING).getName())
                .allMatch(name -> name.matches("pool-\\d+-thread-1"));
    }

    @Test
    void allFourConstructorsRefuseANegativeCoreSize() {
        assertIllegal("corePoolSize", -2, () -> construct(List.of(int.class), -2));
        assertIllegal("corePoolSize", -2, () -> construct(FACTORY, -2, threads));
        assertIllegal("corePoolSize", -2, () -> construct(HANDLER, -2, handler));
        assertIllegal("corePoolSize", -2, () -> construct(BOTH, -2, threads, handler));
    }

    @Test
    void theFactoryAndTheHandlerMustNotBeNull() {
        assertNull("threadFactory", () -> construct(FACTORY, 1, null));
        assertNull("threadFactory", () -> construct(BOTH, 1, null, handler));
        assertNull("threadFactory", () -> scheduler.setThreadFactory(null));
        assertNull("handler", () -> construct(HANDLER, 1, null));
        assertNull("handler", () -> construct(BOTH, 1, threads, null));
        assertNull("handler", () -> scheduler.setRejectedExecutionHandler(null));
    }

    @Test
    void aPeriodMustBePositive() {
        for (long period : List.of(0L, -7L, Long.MIN_VALUE)) {
            assertIllegal("period", period, () -> scheduler.scheduleAtFixedRate(NOTHING, 1, period, SECONDS));
            assertIllegal("delay", period, () -> scheduler.scheduleWithFixedDelay(NOTHING, 1, period, SECONDS));
        }
    }

    @Test
    void aTaskMustNotBeNullEvenAfterShutdown() {
        assertNullTasksAreRefused();
        scheduler.shutdown();
        assertNullTasksAreRefused();
    }

    private void assertNullTasksAreRefused() {
        assertNull("task", () -> scheduler.execute(null));
        assertNull("task", () -> scheduler.submit((Runnable) null));
        assertNull("task", () -> scheduler.submit(null, "result"));
        assertNull("task", () -> scheduler.submit((Callable<?>) null));
        for (Form form : Form.values()) {
            assertNull("task", () -> form.schedule(scheduler, null, 1, SECONDS));
        }
    }

    @Test
    void aUnitMustNotBeNull() {
        for (Form form : Form.values()) {
            assertNull("unit", () -> form.schedule(scheduler, NOTHING, 1, 1, null));
        }
        assertNull("unit", () -> scheduler.setKeepAliveTime(1, null));
        assertNull("unit", () -> scheduler.getKeepAliveTime(null));
        assertNull("unit", () -> scheduler.awaitTermination(1, null));
        assertNull("unit", () -> scheduler.invokeAny(List.of(() -> 1), 1, null));
    }

    @Test
    void theBulkMethodsRefuseNullsAndInvokeAnyAnEmptyInput() {
        assertRefused(NullPointerException.class, () -> scheduler.invokeAll(null));
        assertRefused(NullPointerException.class, () -> scheduler.invokeAll(Collections.singletonList(null)));
        assertRefused(NullPointerException.class, () -> scheduler.invokeAny(null));
        assertRefused(IllegalArgumentException.class, () -> scheduler.invokeAny(List.of()));
    }

    @Test
    void theSizesMustBeConsistent() {
        assertIllegal("corePoolSize", -1, () -> scheduler.setCorePoolSize(-1));
        assertIllegal("maximumPoolSize", 2, () -> scheduler.setMaximumPoolSize(2));
        scheduler.setMaximumPoolSize(5);
        assertIllegal("corePoolSize", 6, () -> scheduler.setCorePoolSize(6));
    }

    @Test
    void theKeepAliveMustNotBeNegativeOrZeroWithCoreTimeout() {
        assertIllegal("keepAliveTime", -9, () -> scheduler.setKeepAliveTime(-9, SECONDS));
        scheduler.setKeepAliveTime(0, SECONDS);
        assertIllegal("keepAliveTime", 0, () -> scheduler.allowCoreThreadTimeOut(true));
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
                scheduler.getCorePoolSize(),
                scheduler.getMaximumPoolSize(),
                scheduler.getKeepAliveTime(NANOSECONDS),
                scheduler.allowsCoreThreadTimeOut(),
                scheduler.getThreadFactory(),
                scheduler.getRejectedExecutionHandler(),
                scheduler.getPoolSize(),
                scheduler.getTaskCount());
    }

    private ScheduledThreadPoolExecutor construct(List<Class<?>> types, Object... values) throws Throwable {
        try {
            return cleanup.manage(subject.schedulerClass()
                    .getConstructor(types.toArray(Class<?>[]::new))
                    .newInstance(values));
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
