package io.heddle.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.Bean;

/** What becomes of a pool's tasks when the application closes. */
class DrainTest extends BootFixture {
    /** A bean that tasks use. */
    static class Database implements AutoCloseable {
        volatile boolean isClosed;

        @Override
        public void close() {
            isClosed = true;
        }
    }

    static class SharedPool {
        @Bean(destroyMethod = "")
        HeddleExecutor shared() {
            return HeddleExecutor.builder("shared").build();
        }
    }

    @Test
    void tasksAndTheirFollowUpsFinishAfterTheServerStopsAndBeforeBeansClose() throws Exception {
        serve("heddle.pools.first.threads=1 heddle.pools.second.threads=1", Database.class);
        int port = context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
        Database database = context.getBean(Database.class);
        HeddleExecutor first = pool("first");
        HeddleExecutor second = pool("second");
        var gate = new Gate();
        var sawOpenDatabase = new CompletableFuture<Boolean>();
        second.execute(gate);
        second.execute(() -> first.execute(() -> sawOpenDatabase.complete(!database.isClosed)));

        var closing = new Thread(context::close);
        closing.start();
        Waits.untilWaitingIn("awaitIdle", closing);
        assertThatThrownBy(fetch(port, "/plain")::get).hasCauseInstanceOf(IOException.class);
        gate.open();
        closing.join();

        assertThat(sawOpenDatabase).isCompletedWithValue(true);
        assertThat(List.of(first.isTerminated(), second.isTerminated(), database.isClosed))
                .containsOnly(true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"heddle.pools.mail.shutdown-timeout=200ms", "spring.lifecycle.timeout-per-shutdown-phase=200ms"})
    void whatIsLeftAfterTheTimeoutIsLogged(String timeout) throws Exception {
        start("heddle.pools.mail.threads=1 " + timeout);
        var gate = new Gate();
        HeddleExecutor mail = pool("mail");
        IntStream.range(0, 4).forEach(task -> mail.execute(gate));
        gate.nextArrival();

        context.close();

        assertThat(log())
                .contains("Pool mail did not finish within 200 ms: 3 tasks never ran [" + Gate.class.getName()
                        + "], 1 were interrupted");
    }

    @Test
    void aStopKeepsThePoolsAndACloseAfterItDrainsThem() throws Exception {
        start("heddle.pools.mail.threads=1");

        context.stop();
        context.start();
        assertThat(pool("mail").submit(() -> "sent").get()).isEqualTo("sent");
        context.stop();
        HeddleExecutor mail = pool("mail");
        var gate = new Gate();
        mail.execute(gate);
        Future<String> last = mail.submit(() -> "sent");
        var closing = new Thread(context::close);
        closing.start();
        Waits.untilWaitingIn("awaitIdle", closing);
        gate.open();

        assertThat(last.get()).isEqualTo("sent");
        closing.join();
    }

    @Test
    void aPoolThatIsNotTheContextsToCloseIsLeftRunning() {
        start("heddle.enabled=true", SharedPool.class);
        HeddleExecutor shared = pool("shared");

        context.close();

        assertThat(shared.isShutdown()).isFalse();
        shared.shutdown();
    }
}
