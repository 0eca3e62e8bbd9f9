package io.heddle;

import static io.heddle.testing.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

/** A container that unloads an application must be able to unload the copy of Heddle inside it. */
class UnloadingTest {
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
