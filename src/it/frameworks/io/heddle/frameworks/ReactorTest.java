package io.heddle.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleScheduledExecutor;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

class ReactorTest extends FrameworkFixture {
    private final HeddleExecutor pool =
            stoppedAfterwards(HeddleExecutor.builder("blocking").threads(4).build());
    private final HeddleScheduledExecutor scheduler =
            stoppedAfterwards(HeddleScheduledExecutor.builder("timers").build());

    @Test
    void callsAndDelaysRunOnWorkersUntilTheSchedulersAreDisposed() throws Exception {
        Scheduler blocking = Schedulers.fromExecutorService(pool);
        Scheduler timers = Schedulers.fromExecutorService(scheduler);

        assertThat(Mono.fromCallable(Place::here).subscribeOn(blocking).block())
                .matches(place -> place.isWorkerOf("blocking"));
        assertThat(Flux.interval(Duration.ofMillis(1), timers)
                        .map(tick -> Place.here())
                        .take(3, false)
                        .collectList()
                        .block())
                .hasSize(3)
                .allMatch(place -> place.isWorkerOf("timers"));

        blocking.dispose();
        timers.dispose();
        assertTerminates(pool);
        assertTerminates(scheduler);
    }

    @Test
    void publishOnKeepsTheOrderAcrossWorkers() {
        List<Integer> onWorkers = Flux.range(0, 2_000)
                .hide()
                .publishOn(Schedulers.fromExecutorService(pool), 4)
                .hide()
                .filter(number -> Place.here().isWorkerOf("blocking"))
                .collectList()
                .block();

        assertThat(onWorkers).isEqualTo(IntStream.range(0, 2_000).boxed().toList());
    }

    @Test
    void timeoutThatIsNoLongerNeededLeavesNoTimer() {
        Disposable subscription = Mono.never()
                .timeout(Duration.ofHours(1), Schedulers.fromExecutorService(scheduler))
                .subscribe();
        assertThat(scheduler.getQueue()).hasSize(1);

        subscription.dispose();

        assertThat(scheduler.getQueue()).isEmpty();
    }

    @Test
    void plainPoolCannotDelay() {
        Mono<Long> delay = Mono.delay(Duration.ofMillis(1), Schedulers.fromExecutorService(pool));

        assertThatThrownBy(delay::block).isInstanceOf(RejectedExecutionException.class);
    }
}
