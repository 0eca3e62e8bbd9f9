package io.heddle.internal.engine;

import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.PATIENCE;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutorBuilder;
import io.heddle.Lane;
import io.heddle.ShutdownReport;
import io.heddle.testing.ChildProgram;
import io.heddle.testing.Gate;
import io.heddle.testing.builder.BuilderFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The builder's {@code virtualThreads}. */
class ThreadPerTaskTest extends BuilderFixture {
    private HeddleExecutor virtual(Consumer<HeddleExecutorBuilder> options) {
        var builder = HeddleExecutor.builder("calls").virtualThreads();
        options.accept(builder);
        return cleanup.manage(builder.build());
    }

    @Test
    @EnabledForJreRange(maxVersion = 20)
    void anOlderJavaIsToldWhatItNeeds() {
        assertThatThrownBy(() -> HeddleExecutor.builder("calls").virtualThreads())
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessage("virtualThreads needs Java 21 or later, but this is Java "
                        + Runtime.version().feature());
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void itNeedsALimitAndClashesWithOtherThreads() {
        assertThatIllegalStateException()
                .isThrownBy(() -> virtual(options -> {}))
                .withMessageContaining("threads(n) or selfSizing(max)");
        assertThatIllegalStateException()
                .isThrownBy(() -> virtual(options -> options.threadFactory(threads)))
                .withMessageContaining("virtualThreads");
        assertThatIllegalStateException()
                .isThrownBy(() -> virtual(options -> options.daemon(false)))
                .withMessageContaining("virtualThreads");
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void eachTaskHasAFreshVirtualThreadThatInheritsNothing() throws Exception {
        var pool = virtual(options -> options.threads(3));
        Set<Thread> seen = ConcurrentHashMap.newKeySet();
        var inherited = new AtomicInteger();

        for (int number = 0; number < 2_000; number++) {
            (number % 2 == 0 ? pool : pool.lane().inOrder(number % 5)).execute(() -> {
                seen.add(Thread.currentThread());
                inherited.addAndGet(INHERITABLE.get() == null ? 0 : 1);
                INHERITABLE.set("set by a task");
            });
        }

        assertThat(pool.awaitIdle(PATIENCE)).isTrue();
        assertThat(seen)
                .hasSize(2_000)
                .allMatch(thread -> thread.toString().startsWith("VirtualThread")
                        && thread.getName().startsWith("calls-"));
        assertThat(inherited).hasValue(0);
        assertThat(pool.getCompletedTaskCount()).isEqualTo(2_000);
        assertThat(pool.getLargestPoolSize()).isLessThanOrEqualTo(3);
    }

    private static final ThreadLocal<String> INHERITABLE = new InheritableThreadLocal<>();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @EnabledForJreRange(minVersion = 21)
    void asManyBlockAsTheLimitAllowsAndAStopAccountsForAll(boolean sizesItself) {
        var pool = virtual(
                options -> (sizesItself ? options.selfSizing(1_000) : options.threads(1_000)).queueCapacity(1_000));
        Gate gate = cleanup.gate();

        assertThat(acceptedUntilFull(pool, gate)).isEqualTo(2_000);

        gate.awaitArrivals(1_000);
        assertThat(pool.getPoolSize()).isEqualTo(1_000);
        ShutdownReport report = pool.shutdownGracefully(Duration.ZERO);
        assertThat(report.neverRan()).hasSize(1_000);
        assertThat(report.interrupted()).hasSize(1_000);
        awaitTermination(pool);
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void deadlinesCancellingFailuresAndWaitsForSubtasksWork() {
        var failures = new AtomicInteger();
        var pool = virtual(options -> options.threads(1).onFailure(failure -> failures.incrementAndGet()));
        Lane lane = pool.lane();
        pool.execute(throwing(new IOException("expected")));
        Gate cancelled = cleanup.gate();
        CompletableFuture<Void> future = lane.run(cancelled);
        cancelled.awaitArrival();
        future.cancel(true);
        Gate late = cleanup.gate();

        assertThatThrownBy(lane.deadline(Duration.ofMillis(300)).run(late)::join)
                .hasCauseInstanceOf(TimeoutException.class);

        late.awaitInterrupt();
        assertThat(resultOf(lane.call(() -> lane.call(() -> "child").join()))).isEqualTo("child");
        assertThat(resultOf(lane.call(() -> lane.map(Stream.of(1, 2, 3), 2, number -> Thread.currentThread())
                        .distinct()
                        .count())))
                .isEqualTo(3);
        assertThat(failures).hasValue(1);
    }

    @Test
    @EnabledForJreRange(minVersion = 25)
    void theManualsDecoratorCarriesAScopedValue(@TempDir Path directory) throws Exception {
        String snippet = Files.readString(Path.of("docs", "lanes.md"))
                .split("```java25", -1)[1]
                .split("```", -1)[0];

        List<String> output = ChildProgram.outputOfSource(directory, "import io.heddle.*;\n" + snippet + """
                void main() {
                    var future = ScopedValue.where(USER, "alice")
                            .call(() -> pool.lane().call(USER::get).thenApplyAsync(first -> first + " " + USER.get()));
                    IO.println(future.join() + " " + pool.lane().call(USER::isBound).join());
                }
                """);

        assertThat(output).containsExactly("alice alice false");
    }
}
