package io.heddle.micrometer;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.heddle.HeddleExecutor;
import io.heddle.testing.builder.BuilderFixture;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HeddlePoolsMetricsTest extends BuilderFixture {
    private final MeterRegistry registry = new SimpleMeterRegistry();
    private final HeddlePoolsMetrics binder = new HeddlePoolsMetrics(Tags.of("region", "north"));

    @Override
    protected String name() {
        return "followed";
    }

    /** Pools that other tests have dropped would use up the names. */
    @BeforeEach
    void collect() {
        System.gc();
    }

    @AfterEach
    void close() {
        binder.close();
    }

    private Optional<Double> value(String meter, String... tags) {
        return registry
                .find("heddle.executor." + meter)
                .tags("name", name(), "region", "north")
                .tags(tags)
                .meters()
                .stream()
                .findFirst()
                .map(found -> found.measure().iterator().next().getValue());
    }

    @Test
    void poolsOfOneNameAddUpAndTheirMetersGoWithTheLast() {
        var first = pool(options -> options.threads(1));
        binder.bindTo(registry);
        assertThat(value("pool.max")).contains(1.0);
        var second = pool(options -> options.threads(2));
        List.of(first, first, second).forEach(pool -> pool.execute(NOTHING));
        eventually(() -> assertThat(value("completed")).contains(3.0));
        assertThat(value("pool.max")).contains(3.0);

        shutDownAndAwait(first);
        eventually(() -> assertThat(value("pool.max")).contains(2.0));
        assertThat(value("completed")).contains(3.0);

        shutDownAndAwait(second);
        eventually(() -> assertThat(registry.getMeters())
                .noneMatch(meter -> name().equals(meter.getId().getTag("name"))));
    }

    @Test
    void findingsAndTheOldestWaitHaveGauges() {
        var pool = pool(options -> options.threads(1).queueCapacity(1));
        occupy(pool);
        acceptedUntilFull(pool, NOTHING);

        binder.bindTo(registry);

        assertThat(value("findings", "kind", "REJECTING")).contains(1.0);
        assertThat(value("findings", "kind", "STALLED")).contains(0.0);
        assertThat(value("oldest.wait").orElseThrow()).isGreaterThanOrEqualTo(0.2);
    }

    @Test
    void aThousandNamesGetBoundedMetersAndAreStillCounted() {
        IntStream.range(0, 1_000)
                .forEach(number -> cleanup.manage(
                        HeddleExecutor.builder("pool-" + number).threads(1).build()));

        binder.bindTo(registry);

        assertThat(registry.getMeters().stream()
                        .map(meter -> meter.getId().getTag("name"))
                        .distinct())
                .hasSize(101);
        assertThat(registry.get("heddle.executor.pool.max")
                        .tag("name", "(others)")
                        .gauge()
                        .value())
                .isGreaterThanOrEqualTo(900);
    }

    @Test
    void theMetersKeepNoPoolAlive() {
        HeddleExecutor[] pool = {HeddleExecutor.builder(name()).build()};
        binder.bindTo(registry);
        assertThat(value("findings", "kind", "STALLED")).contains(0.0);

        pool[0] = null;

        eventually(() -> {
            System.gc();
            assertThat(value("pool.max")).isEmpty();
        });
    }

    @Test
    void closingRemovesOnlyItsOwnMeters() {
        var pool = pool(options -> {});
        new HeddleMetrics(pool, name(), Tags.of("region", "north")).bindTo(registry);
        List<Meter> others = registry.getMeters();
        binder.bindTo(registry);

        binder.close();

        assertThat(registry.getMeters()).containsExactlyInAnyOrderElementsOf(others);
        assertThatIllegalStateException()
                .isThrownBy(() -> binder.bindTo(registry))
                .withMessageContaining("closed");
    }
}
