package io.heddle.examples.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ExperimentTest {
    private final Experiment experiment = new Experiment(4, Duration.ofMillis(30), 1);

    @Test
    void samplesEachPhaseAndStopsThePool() throws Exception {
        HeddleExecutor pool = HeddleExecutor.builder("test").selfSizing(4).build();
        List<Sample> reported = new ArrayList<>();

        Run run = experiment.run(new Contender("Heddle", "", () -> pool), reported::add);

        assertThat(run.samples()).isEqualTo(reported).extracting(Sample::phase).containsExactly(Phase.values());
        assertThat(run.samples())
                .allSatisfy(sample -> assertThat(sample.size().reason()).isPresent());
        assertThat(pool.isShutdown()).isTrue();
    }

    @Test
    void theTableAndTheChartGiveTheSecondHalfOfEachPhase() {
        List<Sample> samples = new ArrayList<>();
        for (Phase phase : Phase.values()) {
            samples.add(secondOf(phase, samples.size(), 99, 5_000));
            samples.add(secondOf(phase, samples.size(), 7, 1_000));
        }
        List<Run> runs = List.of(new Run(new Contender("Pool", "", () -> null), samples));

        assertThat(new Summary(runs).toText())
                .containsPattern("CPU-bound +Pool +7 +1,000 +500 +990")
                .contains("CPU-bound: Pool chose 7. \"Because 7.\"");
        assertThat(new DemoChart(experiment, runs).toSvg()).contains(">Pool 7<", ">Pool 1,000/s<", ">Pool 990 ms<");
    }

    /** A second in which the requests took 1 ms, 2 ms and so on. */
    private static Sample secondOf(Phase phase, int second, int threads, int requests) {
        LongStream latencies = LongStream.rangeClosed(1, requests).map(millis -> millis * 1_000_000);
        return new Sample(
                phase,
                Duration.ofSeconds(second + 1L),
                new PoolSize(threads, Optional.of("Because " + threads + ".")),
                new Timings(latencies, 1_000_000_000));
    }
}
