package io.heddle.examples.server;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;

/** Takes a server on a new pool through all the phases, with no pause between them and no hint to the pool. */
record Experiment(int userCount, Duration sampleLength, int samplesPerPhase) {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** @throws IOException if an answer is wrong or does not come */
    Run run(Contender contender, Consumer<Sample> progress) throws IOException {
        ExecutorService pool = contender.newPool().get();
        try (Server server = new Server(pool, new Backend());
                Users users = new Users(userCount, server.address())) {
            List<Sample> samples = new ArrayList<>();
            long start = System.nanoTime();
            for (Phase phase : Phase.values()) {
                for (int i = 0; i < samplesPerPhase; i++) {
                    Duration end = sampleLength.multipliedBy(samples.size() + 1L);
                    Timings timings = users.askUntil(start + end.toNanos(), phase);
                    Sample sample = new Sample(phase, end, PoolSize.of(pool), timings);
                    samples.add(sample);
                    progress.accept(sample);
                }
            }
            users.awaitLastAnswers(PATIENCE);
            return new Run(contender, samples);
        }
    }
}
