package io.heddle.frameworks;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.function.Executable;
import org.slf4j.LoggerFactory;

/** Stops what a test has started, last first, and checks that its pools terminate. */
abstract class FrameworkFixture {
    private final Deque<Executable> cleanups = new ConcurrentLinkedDeque<>();

    @BeforeAll
    static void logOnlyWarnings() {
        ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).setLevel(Level.WARN);
    }

    @AfterEach
    final void cleanUp() {
        Assertions.assertAll(cleanups);
    }

    final void afterwards(Executable cleanup) {
        cleanups.push(cleanup);
    }

    final <P extends ExecutorService> P stoppedAfterwards(P pool) {
        afterwards(() -> {
            pool.shutdownNow();
            assertTerminates(pool);
        });
        return pool;
    }

    static void assertTerminates(ExecutorService pool) throws InterruptedException {
        assertThat(pool.awaitTermination(10, SECONDS)).as("%s terminates", pool).isTrue();
    }

    /** Keeps one worker busy until it is interrupted. */
    static void occupyWorker(ExecutorService pool) throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        pool.execute(() -> {
            started.countDown();
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException stopped) {
                Thread.currentThread().interrupt();
            }
        });
        started.await();
    }
}
