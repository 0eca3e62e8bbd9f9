package io.heddle.spring;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import io.heddle.HeddleExecutor;
import io.heddle.PoolStats;
import io.heddle.TenantStats;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Each way to write a pool's properties gives that pool, or a message that names the property. */
class PoolPropertiesTest extends BootFixture {
    @TempDir
    Path directory;

    /** It has only Heddle's configuration, and so starts quickly. */
    @ImportAutoConfiguration(HeddlePoolsAutoConfiguration.class)
    static class Bare {}

    private void startWith(String yaml, Map<String, Object> variables) throws IOException {
        Path file = Files.writeString(directory.resolve("application.yml"), yaml);
        var environment = new StandardEnvironment();
        String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        environment.getPropertySources().replace(name, new SystemEnvironmentPropertySource(name, variables));
        run(
                new SpringApplicationBuilder(Bare.class).environment(environment),
                "spring.main.web-application-type=none spring.main.lazy-initialization=true spring.config.location="
                        + file.toUri());
    }

    private static String messagesOf(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .map(Throwable::getMessage)
                .collect(Collectors.joining("\n"));
    }

    @Test
    void everyOptionReachesThePool() throws Exception {
        startWith("""
                heddle:
                  pools:
                    orders: { self-sizing: 200, min-threads: 2, deadline: 2s, max-queue-wait: 1s, jmx: true, stuck-after: 1ms }
                    mail:   { threads: 4, queue-capacity: 500, block-for: 10s, daemon: true, timing: false, virtual-threads: false }
                    shared:
                      threads: 1
                      keep-alive: 5m
                      when-full: discard
                      strict-priority-for: 3s
                      tenants: { acme: { weight: 3, max-queued: 1 } }
                      other-tenants.max-queued: 2
                    plain:
                """, Map.of());

        assertThat(pool("orders").stats()).returns(2, PoolStats::coreThreads).returns(200, PoolStats::maxThreads);
        assertThat(pool("orders").stats().chosenThreads()).isPresent();
        assertThatThrownBy(pool("orders").submit(new Gate())::get).hasMessageContaining("deadline of 2 s");
        assertThat(log()).contains("has been running one task");
        assertThat(ManagementFactory.getPlatformMBeanServer()
                        .isRegistered(new ObjectName("io.heddle:type=Pool,name=orders")))
                .isTrue();

        assertThat(pool("mail").submit(() -> Thread.currentThread().isDaemon()).get())
                .isTrue();
        assertThat(pool("mail").getRejectedExecutionHandler()).hasToString("Rejections.blockFor(PT10S)");
        assertThat(pool("mail").awaitIdle(Duration.ofSeconds(10))).isTrue();
        assertThat(pool("mail").stats())
                .returns(4, PoolStats::maxThreads)
                .returns(500, PoolStats::queueCapacity)
                .returns(Optional.empty(), PoolStats::runTime);

        var gate = new Gate();
        pool("shared").execute(gate);
        gate.nextArrival();
        Stream.of("acme", "other")
                .forEach(tenant -> IntStream.range(0, 5)
                        .forEach(task -> pool("shared").lane().tenant(tenant).execute(gate)));
        assertThat(pool("shared").stats().tenants())
                .extracting(TenantStats::name, TenantStats::queued)
                .containsOnly(tuple("acme", 1), tuple("other", 2));
        assertThat(pool("shared").getKeepAliveTime(SECONDS)).isEqualTo(300);
        gate.open();

        assertThat(pool("plain").getMaximumPoolSize())
                .isEqualTo(Runtime.getRuntime().availableProcessors());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"queue-capacity: 7", "queueCapacity: 7", "queue_capacity: '7'", "QUEUE_CAPACITY: ${size:7}"})
    void bootsSpellingsWork(String entry) throws Exception {
        startWith("heddle.pools.orderEvents:\n  " + entry, Map.of());

        assertThat(pool("orderEvents").stats().queueCapacity()).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HEDDLE_POOLS_ORDEREVENTS_QUEUECAPACITY",
                "HEDDLE_POOLS_ORDER_EVENTS_QUEUE_CAPACITY",
                "HEDDLE_POOLS_ORDEREVENTS_QUEUE_CAPACITY"
            })
    void aVariableChangesAPoolOfAFileAndMakesNoSecond(String variable) throws Exception {
        startWith("heddle.pools.order-events: { threads: 3, queue-capacity: 1 }", Map.of(variable, "7"));

        assertThat(context.getBeanNamesForType(HeddleExecutor.class)).containsExactly("order-events");
        assertThat(pool("order-events").stats())
                .returns(3, PoolStats::maxThreads)
                .returns(7, PoolStats::queueCapacity);
    }

    @Test
    void aProfileThatSpellsTheNameDifferentlyChangesTheSameBean() throws Exception {
        startWith("""
                heddle.pools.mailSender: { threads: 4, keep-alive: "10s " }
                heddle.pools[büro]: { threads: 1 }
                ---
                heddle.pools.mail-sender.threads: 8
                """, Map.of());

        assertThat(context.getBeanNamesForType(HeddleExecutor.class)).containsOnly("mailSender", "büro");
        assertThat(pool("mail-sender")).isSameAs(pool("mailSender")).returns(8, HeddleExecutor::getMaximumPoolSize);
    }

    @Test
    void variablesAloneDeclareAPool() throws Exception {
        startWith("other: 1", Map.of("HEDDLE_POOLS_MAIL_SELF_SIZING", "9", "HEDDLE_POOLS_MAIL_QUEUECAPACITY", "7"));

        assertThat(pool("mail").stats()).returns(9, PoolStats::maxThreads).returns(7, PoolStats::queueCapacity);
    }

    @Test
    void aMisspeltVariableIsNamed() {
        assertThat(messagesOf(catchThrowable(() -> startWith("other: 1", Map.of("HEDDLE_POOLS_MAIL_THREDS", "9")))))
                .contains("heddle.pools.mail.threds", "HEDDLE_POOLS_MAIL_THREDS");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        pools.mail: { threds: 4 }                              | heddle.pools.mail.threds
        pools.mail: { self: { sizing: 4 } }                    | heddle.pools.mail.self.sizing
        pools.mail: { tenants.acme.wieght: 4 }                 | heddle.pools.mail.tenants.acme.wieght
        pools.mail: 4                                          | heddle.pools.mail
        pools: { threads: 4 }                                  | heddle.pools.threads
        pools: [ { threads: 4 } ]                              | heddle.pools[0].threads
        pool.mail: { threads: 4 }                              | heddle.pool.mail.threads
        pools.mail: { threads: many }                          | heddle.pools.mail.threads
        pools.mail: { threads: 0 }                             | heddle.pools.mail.threads
        pools.mail: { queue-capacity: 10.000 }                 | heddle.pools.mail.queue-capacity
        pools.mail: { deadline: 2 seconds }                    | heddle.pools.mail.deadline
        pools.mail: { deadline: 0s }                           | heddle.pools.mail.deadline
        pools.mail: { shutdown-timeout: -1s }                  | heddle.pools.mail.shutdown-timeout
        pools.mail: { when-full: retry }                       | heddle.pools.mail.when-full
        pools.mail: { tenants.acme.weight: 0 }                 | heddle.pools.mail.tenants.acme.weight
        pools.mail: { min-threads: 5, threads: 4 }             | heddle.pools.mail.min-threads
        pools.mail: { work-stealing: true, strict-priority-for: 1s } | heddle.pools.mail.work-stealing heddle.pools.mail.strict-priority-for
        pools.mail: { virtual-threads: true }                  | heddle.pools.mail.virtual-threads heddle.pools.mail.threads
        pools.mail: { threads: 4, self-sizing: 9 }             | heddle.pools.mail.self-sizing heddle.pools.mail.threads
        pools.mail: { block-for: 1s, when-full: discard }      | heddle.pools.mail.when-full heddle.pools.mail.block-for
        pools.mail: { deadline: 1s, when-full: caller-runs }   | heddle.pools.mail.when-full deadline
        pools.büro: { threads: 4 }                             | heddle.pools.büro.threads brackets
        pools.environment: { threads: 4 }                      | heddle.pools.environment
        pools.taskExecutor: { threads: 4 }                     | heddle.pools.taskexecutor
        pools.heddlePoolDrain: { threads: 4 }                  | heddlePoolDrain
        """)
    void aFaultStopsStartUpAndIsNamed(String yaml, String names) {
        assertThat(messagesOf(catchThrowable(() -> startWith("heddle." + yaml, Map.of()))))
                .contains(names.split(" "));
    }
}
