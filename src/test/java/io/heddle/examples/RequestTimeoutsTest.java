package io.heddle.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleScheduledExecutor;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class RequestTimeoutsTest {
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    @Test
    void onlyTheUnansweredRequestsTimeOut() throws InterruptedException {
        run(new HeddleScheduledExecutor(1), Duration.ofSeconds(1), 20_500);

        assertThat(output.toString(UTF_8))
                .containsPattern("answered +\\d+ timed out")
                .containsPattern("20\\D?497 requests were answered and 3 timed out");
    }

    @Test
    void failsWhenATimeoutNeverFires() {
        ScheduledThreadPoolExecutor forgetful = new HeddleScheduledExecutor(1) {
            @Override
            public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
                return super.schedule(task, 1, TimeUnit.DAYS);
            }
        };

        assertThatThrownBy(() -> run(forgetful, Duration.ofMillis(1), 10)).hasMessage("Requests left open: 1");
    }

    @Test
    void failsWhenATimerStaysInTheQueue() {
        ScheduledThreadPoolExecutor scheduler = new HeddleScheduledExecutor(1);
        scheduler.schedule(() -> {}, 1, TimeUnit.DAYS);

        assertThatThrownBy(() -> run(scheduler, Duration.ofMillis(1), 10))
                .hasMessageStartingWith("Timers left in the queue: 1");
    }

    private void run(ScheduledThreadPoolExecutor scheduler, Duration timeout, int requests)
            throws InterruptedException {
        scheduler.setRemoveOnCancelPolicy(true);
        try {
            new RequestTimeouts(scheduler, timeout, new PrintStream(output, true, UTF_8)).run(requests);
        } finally {
            scheduler.shutdownNow();
        }
    }
}
