package io.heddle.internal.failure;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.testing.builder.BuilderFixture;
import io.heddle.testing.builder.Garbage;
import io.heddle.testing.builder.Guest;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An application whose task happens to start a shared pool's thread can still be unloaded. */
class PinningTest extends BuilderFixture {
    private static final InheritableThreadLocal<Object> INHERITED = new InheritableThreadLocal<>();

    /** How a new thread can come to hold its starter's class loader. */
    enum Link {
        CONTEXT_CLASS_LOADER,
        INHERITABLE_THREAD_LOCAL,
        CLASS_ON_THE_STACK
    }

    @ParameterizedTest
    @EnumSource(names = {"CONTEXT_CLASS_LOADER", "INHERITABLE_THREAD_LOCAL"})
    @EnabledForJreRange(maxVersion = 25)
    void theJdksThreadKeepsWhatItInherits(Link link) throws Exception {
        assertThatTheJdkPins(link);
    }

    @Test
    @EnabledForJreRange(maxVersion = 23)
    void theJdksThreadKeepsEveryClassOnItsStartersStack() throws Exception {
        assertThatTheJdkPins(Link.CLASS_ON_THE_STACK);
    }

    private void assertThatTheJdkPins(Link link) throws Exception {
        WeakReference<ClassLoader> loader = startAWorker(cleanup.manage(Executors.newFixedThreadPool(1)), link);

        Garbage.collect();

        assertThat(loader.get()).isNotNull();
    }

    @ParameterizedTest
    @EnumSource
    void theLoaderIsCollectedWhileTheThreadsLive(Link link) throws Exception {
        var pool = cleanup.manage(HeddleExecutor.builder("orders").build());
        var scheduler = cleanup.manage(HeddleScheduledExecutor.builder("timers").build());
        WeakReference<ClassLoader> poolsStarter = startAWorker(pool, link);
        WeakReference<ClassLoader> schedulersStarter = startAWorker(scheduler, link);

        Garbage.collectUntil(
                "both loaders are collected", () -> poolsStarter.refersTo(null) && schedulersStarter.refersTo(null));

        assertThat(pool.getPoolSize()).isOne();
        assertThat(scheduler.getPoolSize()).isOne();
    }

    @OnBothKinds
    void aTaskDoesNotSeeTheInheritableThreadLocalsOfTheThreadsStarter(Kind kind) {
        var pool = cleanup.manage(Kind.build(kind.builder("orders")));
        INHERITED.set("the first user's session");
        try {
            assertThat(resultOf(pool.submit(INHERITED::get))).isNull();
        } finally {
            INHERITED.remove();
        }
    }

    @OnBothKinds
    void anUnreadFailureThatRefersToItsFutureDoesNotKeepItsLoader(Kind kind) throws Exception {
        List<Throwable> heard = new CopyOnWriteArrayList<>();
        var pool = pool(kind, 1, options -> options.onFailure(heard::add));

        Garbage.awaitCollection(failInAGuest(pool));

        eventually(() -> assertThat(heard).singleElement().hasToString(GuestFailure.class.getName() + ": planted"));
    }

    private static WeakReference<ClassLoader> failInAGuest(ExecutorService pool) throws Exception {
        var loader = new ThrowAwayLoader();
        var own = new CompletableFuture<Future<?>>();
        var constructor =
                loader.define(GuestFailure.class).asSubclass(Exception.class).getConstructor(Object.class);
        own.complete(pool.submit(() -> {
            throw constructor.newInstance(own.get());
        }));
        return new WeakReference<>(loader);
    }

    private static WeakReference<ClassLoader> startAWorker(ExecutorService pool, Link link) throws Exception {
        var loader = new ThrowAwayLoader();
        Executor caller = link == Link.CLASS_ON_THE_STACK ? loader.newGuest() : Runnable::run;
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        thread.setContextClassLoader(link == Link.CONTEXT_CLASS_LOADER ? loader : own);
        INHERITED.set(link == Link.INHERITABLE_THREAD_LOCAL ? loader : null);
        try {
            caller.execute(() -> resultOf(pool.submit(NOTHING)));
        } finally {
            thread.setContextClassLoader(own);
            INHERITED.remove();
        }
        return new WeakReference<>(loader);
    }

    private static final class ThrowAwayLoader extends ClassLoader {
        Executor newGuest() throws IOException, ReflectiveOperationException {
            return define(Guest.class)
                    .asSubclass(Executor.class)
                    .getConstructor()
                    .newInstance();
        }

        Class<?> define(Class<?> type) throws IOException {
            try (InputStream classFile = type.getResourceAsStream(type.getSimpleName() + ".class")) {
                byte[] code = classFile.readAllBytes();
                return defineClass(type.getName(), code, 0, code.length);
            }
        }
    }
}
