package io.heddle.internal.monitor;

import static io.heddle.Finding.Kind.MAXIMUM_NOT_REACHED;
import static io.heddle.Finding.Kind.QUEUE_GROWING;
import static io.heddle.Finding.Kind.TOO_FEW_THREADS;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.eventually;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.Finding;
import io.heddle.HeddleQueue;
import io.heddle.testing.FactoryFault;
import io.heddle.testing.Gate;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

/** The findings about tasks that wait. */
class BacklogFindingsTest extends ObservationFixture {
    @Test
    void theClassicMisconfigurationIsNamedAndItsAdviceCuresIt() {
        var pool = construct(1, 100, new ArrayBlockingQueue<>(100));
        Gate gate = cleanup.gate();
        execute(pool, 11, gate);
        gate.awaitArrival();

        assertThat(pool.diagnose()).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(MAXIMUM_NOT_REACHED);
            assertThat(finding.evidence()).contains("10 tasks", "capacity 100", "core 1", "maximum 100");
            assertThat(finding.advice()).contains("resize(100, 100)");
            assertThat(finding.toString().lines())
                    .containsExactly(
                            finding.problem(), "  Evidence: " + finding.evidence(), "  Change: " + finding.advice());
        });

        pool.resize(100, 100);
        gate.awaitArrivals(11);
        assertThat(pool.diagnose()).isEmpty();
    }

    @Test
    void aPoolThatCannotStartThreadsIsNotToldToResize() {
        var pool = construct(2, 2, new HeddleQueue<>());
        occupy(pool);
        threads.failWith(FactoryFault.RETURNS_NULL);
        pool.execute(NOTHING);

        assertThat(pool.diagnose()).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(MAXIMUM_NOT_REACHED);
            assertThat(finding.advice()).contains("thread factory").doesNotContain("resize");
        });
    }

    @Test
    void aQueueWithoutBoundThatGrowsWhileItIsWatchedIsFound() {
        var pool = construct(1, 1, new LinkedBlockingQueue<>());
        occupy(pool);
        execute(pool, 200, NOTHING);

        var diagnosis = cleanup.inBackground(pool::diagnose);
        eventually("the diagnosis ends", () -> {
            pool.execute(NOTHING);
            return diagnosis.outcome().isDone();
        });

        assertThat(diagnosis.result()).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(QUEUE_GROWING);
            assertThat(finding.evidence()).matches("It grew from \\d+ to \\d+ tasks in .*, while 0 completed\\.");
            assertThat(finding.advice()).contains("Bound the queue");
        });
    }

    @Test
    void oneBurstIsNotGrowthButASecondOnTopOfItIs() {
        var pool = construct(1, 1, new HeddleQueue<>());
        occupy(pool);
        assertThat(pool.diagnose()).isEmpty();

        execute(pool, 200, NOTHING);
        assertThat(pool.diagnose()).isEmpty();

        execute(pool, 100, NOTHING);
        assertThat(pool.diagnose()).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(QUEUE_GROWING);
            assertThat(finding.evidence()).contains("from 200 to 300");
        });
    }

    @Test
    void aBacklogBehindBlockedThreadsGetsALargerThreadCount() {
        var pool = construct(1, 1, new HeddleQueue<>());
        execute(pool, 5_000, blocking(ofMillis(5)));
        eventually("a task completes", () -> pool.stats().completed() > 0);

        assertThat(pool.diagnose()).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(TOO_FEW_THREADS);
            assertThat(finding.evidence()).contains("1 busy thread", "A task takes");
            assertThat(Integer.parseInt(finding.advice().replaceAll("\\D", ""))).isEqualTo(2);
        });
    }

    @Test
    void anInterruptedCallerStillWatchesForTheWholeTimeAndKeepsItsInterrupt() {
        var pool = construct(1, 2, new HeddleQueue<>());
        occupy(pool);
        pool.execute(NOTHING);
        long start = System.nanoTime();

        Thread.currentThread().interrupt();
        List<Finding> findings = pool.diagnose();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(ofMillis(200));
        assertThat(findings).extracting(Finding::kind).containsExactly(MAXIMUM_NOT_REACHED);
    }
}
