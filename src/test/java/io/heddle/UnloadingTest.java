package io.heddle;

import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.internal.failure.FailureSweeper;
import io.heddle.internal.util.SharedCleaner;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

/** A container that unloads an application must be able to unload the copy of Heddle inside it. */
class UnloadingTest {
    private static final InheritableThreadLocal<Object> INHERITED = new InheritableThreadLocal<>();

    /** Uses everything that starts a thread or registers itself somewhere. It runs in a loader of its own. */
    public static final class Application implements Callable<AutoCloseable> {
        @Override
        public AutoCloseable call() throws Exception {
            var pool = HeddleExecutor.builder("unloaded")
                    .jmx()
                    .taskDecorator(task -> task)
                    .onFailure(failure -> {})
                    .onStuckTask(Duration.ofHours(1), stuck -> {})
                    .build();
            var scheduler = HeddleScheduledExecutor.builder("unloaded").jmx().build();
            List<ExecutorService> pools = List.of(pool, scheduler, HeddleExecutors.newSingleThreadExecutor());
            pool.submit(() -> Integer.parseInt("unread"));
            scheduler.schedule(() -> {}, 1, TimeUnit.HOURS).cancel(false);
            for (ExecutorService each : pools) {
                each.execute(() -> {});
                each.invokeAll(List.of(() -> "done"));
            }
            pool.diagnose();
            return () -> {
                for (ExecutorService each : pools) {
                    each.shutdown();
                    if (!each.awaitTermination(10, TimeUnit.SECONDS)) {
                        throw new IllegalStateException(each + " did not terminate");
                    }
                }
            };
        }
    }

    @Test
    void terminatedPoolsLeaveNoThreadBeanOrReferenceBehind() throws Exception {
        Set<Thread> threadsBefore = Thread.getAllStackTraces().keySet();

        WeakReference<ClassLoader> loader = runApplication();

        assertThat(beans()).isEmpty();
        eventually(() -> {
            System.gc();
            assertThat(loader.get()).as("the application's class loader").isNull();
            Set<Thread> added = new HashSet<>(Thread.getAllStackTraces().keySet());
            added.removeAll(threadsBefore);
            assertThat(added)
                    .extracting(Thread::getName)
                    .noneMatch(name -> name.matches(".*(unloaded|Cleaner|pool-).*"));
        });
    }

    /** Keeps a future that has failed where only its own class leads to it. */
    public static final class Hoarder implements Callable<Object> {
        static final List<Future<?>> KEPT = new ArrayList<>();

        @Override
        public Object call() {
            throw new IllegalStateException("planted: the task fails");
        }

        public static void submitTo(ExecutorService pool) {
            KEPT.add(pool.submit(new Hoarder()));
        }
    }

    @Test
    void anApplicationThatKeepsAFailedFutureOfASharedPoolIsUnloadedInTheEnd() throws Exception {
        List<Throwable> heard = new CopyOnWriteArrayList<>();
        var pool = HeddleExecutor.builder("shared").onFailure(heard::add).build();
        try {
            WeakReference<ClassLoader> loader = runHoarder(pool);

            eventually(() -> {
                collectAsIfAnHourHadPassed();
                assertThat(loader.get()).as("the application's class loader").isNull();
                assertThat(heard)
                        .singleElement()
                        .hasToString("java.lang.IllegalStateException: planted: the task fails");
            });
        } finally {
            pool.shutdownNow();
        }
    }

    private static WeakReference<ClassLoader> runHoarder(ExecutorService pool) throws Exception {
        try (var loader =
                new URLClassLoader(new URL[] {locationOf(Hoarder.class)}, ClassLoader.getPlatformClassLoader())) {
            loader.loadClass(Hoarder.class.getName())
                    .getMethod("submitTo", ExecutorService.class)
                    .invoke(null, pool);
            return new WeakReference<>(loader);
        }
    }

    @Test
    void theListenerOfATerminatedPoolIsLetGoInTheEndEvenIfItLeadsToAFailedFuture() {
        WeakReference<?> listenersState = terminateWithAListenerThatKeepsAFuture();

        eventually(() -> {
            collectAsIfAnHourHadPassed();
            assertThat(listenersState.refersTo(null)).isTrue();
        });
    }

    private static WeakReference<?> terminateWithAListenerThatKeepsAFuture() {
        List<Object> state = new CopyOnWriteArrayList<>();
        var pool = HeddleExecutor.builder("terminated").onFailure(state::add).build();
        state.add(pool.submit(new Hoarder()));
        shutDownAndAwait(pool);
        return new WeakReference<>(state);
    }

    private static void collectAsIfAnHourHadPassed() {
        FailureSweeper.sweepAll(System.nanoTime() + TimeUnit.HOURS.toNanos(1));
        System.gc();
    }

    @Test
    @SuppressWarnings("ReachabilityFenceUsage") // The fence only keeps an object alive until that line.
    void theCleanersThreadTakesNothingFromTheCallerThatStartsIt() throws Exception {
        URL[] path = {locationOf(HeddleExecutor.class)};
        try (var library = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
            WeakReference<ClassLoader> callers = startTheCleaner(library);

            eventually(() -> {
                System.gc();
                assertThat(callers.get()).as("the caller's class loader").isNull();
            });
            Reference.reachabilityFence(library);
        }
    }

    private static WeakReference<ClassLoader> startTheCleaner(ClassLoader library) throws Exception {
        Method start = library.loadClass(SharedCleaner.class.getName()).getDeclaredMethod("cleaner");
        start.setAccessible(true);
        ClassLoader callers = new ClassLoader() {};
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        thread.setContextClassLoader(callers);
        INHERITED.set(callers);
        try {
            start.invoke(null);
        } finally {
            thread.setContextClassLoader(own);
            INHERITED.remove();
        }
        return new WeakReference<>(callers);
    }

    private static WeakReference<ClassLoader> runApplication() throws Exception {
        URL[] path = {locationOf(HeddleExecutor.class), locationOf(Application.class)};
        try (var loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
            Class<?> application = loader.loadClass(Application.class.getName());
            assertThat(application).isNotEqualTo(Application.class);
            var shutdown =
                    (AutoCloseable) ((Callable<?>) application.getConstructor().newInstance()).call();
            assertThat(beans()).hasSize(2);
            shutdown.close();
            return new WeakReference<>(loader);
        }
    }

    private static URL locationOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }

    private static Set<ObjectName> beans() throws Exception {
        return ManagementFactory.getPlatformMBeanServer().queryNames(new ObjectName("io.heddle:name=unloaded,*"), null);
    }
}
