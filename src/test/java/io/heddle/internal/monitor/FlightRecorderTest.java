package io.heddle.internal.monitor;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.heddle.Distribution;
import io.heddle.HeddleExecutor;
import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.Waits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The events, as a real recording holds them. */
class FlightRecorderTest extends ObservationFixture {
    private final Recording recording = new Recording();

    @TempDir
    private Path directory;

    @AfterEach
    void closeRecording() {
        recording.close();
    }

    private HeddleExecutor recorded() {
        return cleanup.manage(HeddleExecutor.builder("recorded")
                .threads(1)
                .queueCapacity(2)
                .threadFactory(threads)
                .build());
    }

    private List<RecordedEvent> stopAndRead(String pool, String... types) throws IOException {
        recording.stop();
        Path file = directory.resolve("pool.jfr");
        recording.dump(file);
        return RecordingFile.readAllEvents(file).stream()
                .filter(event -> List.of(types).contains(event.getEventType().getName()))
                // Java 17 can lose a long string that an earlier recording had, such as the name of another test's
                // pool.
                .filter(event -> pool.equals(event.getString("pool")))
                .toList();
    }

    @Test
    void aRejectionHasItsReasonTaskAndSubmitter() throws IOException {
        recording.start();
        var pool = recorded();
        saturate(pool);

        assertThatThrownBy(() -> pool.execute(new Probe())).isInstanceOf(RejectedExecutionException.class);
        pool.shutdown();
        assertThatThrownBy(() -> pool.execute(new Probe())).isInstanceOf(RejectedExecutionException.class);

        List<RecordedEvent> events = stopAndRead("recorded", "io.heddle.Rejection");
        assertThat(events)
                .extracting(event -> event.getString("reason"))
                .containsExactlyInAnyOrder("FULL", "SHUT_DOWN");
        assertThat(events).allSatisfy(event -> {
            assertThat(event.getClass("taskClass").getName()).isEqualTo(Probe.class.getName());
            assertThat(event.getStackTrace().getFrames())
                    .extracting(frame -> frame.getMethod().getType().getName())
                    .contains(getClass().getName());
        });
    }

    @Test
    void aSlowTaskIsRecordedEvenByAPoolFromAConstructor() throws IOException {
        var pool = construct(1, 1, new LinkedBlockingQueue<>());
        resultOf(pool.submit(NOTHING));
        recording.enable("io.heddle.SlowTask").withThreshold(ofMillis(10));
        recording.start();

        Gate gate = occupy(pool);
        computing(ofMillis(20)).run();
        gate.open();
        shutDownAndAwait(pool);

        String label = pool.stats().name().orElseThrow();
        assertThat(stopAndRead(label, "io.heddle.SlowTask"))
                .filteredOn(event -> event.getClass("taskClass").getName().equals(Gate.class.getName()))
                .singleElement()
                .satisfies(event -> {
                    assertThat(event.getDuration()).isGreaterThanOrEqualTo(ofMillis(18));
                    assertThat(event.getThread().getJavaName()).isEqualTo("recorded-0");
                });
    }

    @Test
    void aTaskBelowTheThresholdIsNotRecorded() throws IOException {
        recording.enable("io.heddle.SlowTask").withThreshold(ofHours(1));
        recording.start();
        var pool = recorded();

        pool.execute(NOTHING);
        shutDownAndAwait(pool);

        assertThat(stopAndRead("recorded", "io.heddle.SlowTask")).isEmpty();
    }

    @Test
    void aWorkerRecordsItsStartAndItsStop() throws IOException {
        recording.start();
        var scheduler = create(Flavour.BUILT_SCHEDULER, 1);

        execute(scheduler, 3, NOTHING);
        shutDownAndAwait(scheduler);
        threads.made().forEach(Waits::awaitDeath);

        assertThat(stopAndRead("observed", "io.heddle.WorkerStart", "io.heddle.WorkerStop"))
                .extracting(
                        event -> event.getEventType().getName(),
                        event -> event.getThread().getJavaName(),
                        event -> event.hasField("completed") ? event.getLong("completed") : null)
                .containsExactlyInAnyOrder(
                        tuple("io.heddle.WorkerStart", "recorded-0", null),
                        tuple("io.heddle.WorkerStop", "recorded-0", 3L));
    }

    @Test
    void theStatisticsAreThoseOfThePool() throws IOException {
        var pool = recorded();
        assertFails(pool.submit(failing(failure)));
        resultOf(pool.submit(NOTHING));
        resultOf(pool.submit(NOTHING));
        statsAfter(3, pool);
        saturate(pool);
        for (int i = 0; i < 4; i++) {
            assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        }
        recordStatisticsAtTheEnd();

        Distribution waits = pool.stats().queueWait().orElseThrow();
        Distribution runs = pool.stats().runTime().orElseThrow();
        assertThat(stopAndRead("recorded", "io.heddle.Statistics"))
                .singleElement()
                .satisfies(event -> {
                    assertThat(Stream.of("threads", "activeThreads", "queueSize", "completed", "failed", "rejected")
                                    .map(event::getLong))
                            .containsExactly(1L, 1L, 2L, 3L, 1L, 4L);
                    assertThat(Stream.of("queueWaitP50", "queueWaitP99", "runTimeP50", "runTimeP99")
                                    .map(event::getDuration))
                            .containsExactly(
                                    waits.percentile(50),
                                    waits.percentile(99),
                                    runs.percentile(50),
                                    runs.percentile(99));
                });
    }

    @Test
    void aTerminatedPoolHasNoStatisticsWhileAnotherGoesOn() throws IOException {
        var terminated = recorded();
        terminated.execute(NOTHING);
        shutDownAndAwait(terminated);
        threads.made().forEach(Waits::awaitDeath);
        occupy(recorded());
        recordStatisticsAtTheEnd();

        assertThat(stopAndRead("recorded", "io.heddle.Statistics"))
                .singleElement()
                .satisfies(event -> {
                    assertThat(event.getInt("activeThreads")).isOne();
                    assertThat(event.getLong("runTimeP50"))
                            .as("the recorder's mark for what is not known")
                            .isEqualTo(Long.MIN_VALUE);
                });
    }

    private void recordStatisticsAtTheEnd() {
        recording.enable("io.heddle.Statistics").with("period", "endChunk");
        recording.start();
    }
}
