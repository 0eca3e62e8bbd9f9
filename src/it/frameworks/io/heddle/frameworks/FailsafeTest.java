package io.heddle.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import io.heddle.HeddleExecutor;
import io.heddle.Lane;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class FailsafeTest extends FrameworkFixture {
    private final HeddleExecutor pool =
            stoppedAfterwards(HeddleExecutor.builder("payments").threads(1).build());
    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final AtomicInteger failuresLeft = new AtomicInteger(2);

    private static RetryPolicy<String> manualsPolicy() {
        RetryPolicy<String> retries = RetryPolicy.<String>builder()
                .handle(IOException.class)
                .withBackoff(Duration.ofMillis(10), Duration.ofSeconds(1))
                .withMaxAttempts(5)
                .build();
        return retries;
    }

    private static RetryPolicy<String> afterAnHour(CountDownLatch scheduled) {
        return RetryPolicy.<String>builder()
                .handle(IOException.class)
                .withDelay(Duration.ofHours(1))
                .onRetryScheduled(event -> scheduled.countDown())
                .build();
    }

    private String charge(String order) throws IOException {
        calls.add(order);
        if (failuresLeft.getAndDecrement() > 0) {
            throw new IOException("try again");
        }
        return "receipt for " + order;
    }

    private CompletableFuture<String> asTasks(Lane lane, RetryPolicy<String> retries, String order) {
        CompletableFuture<String> receipt = Failsafe.with(retries).getStageAsync(() -> lane.call(() -> charge(order)));
        return receipt;
    }

    private CompletableFuture<String> inOneTask(Lane lane, RetryPolicy<String> retries, String order) {
        String account = "account";
        CompletableFuture<String> receipt =
                lane.inOrder(account).call(() -> Failsafe.with(retries).get(() -> charge(order)));
        return receipt;
    }

    @Test
    void eachAttemptIsATaskOfTheLane() throws Exception {
        assertThat(asTasks(pool.lane().tenant("acme"), manualsPolicy(), "a").get())
                .isEqualTo("receipt for a");

        assertThat(pool.awaitIdle(Duration.ofSeconds(10))).isTrue();
        assertThat(pool.stats().tenants().get(0).completed()).isEqualTo(3);
        assertThat(pool.stats().failed()).isEqualTo(2);
    }

    @Test
    void theLastFailureIsTheResult() {
        failuresLeft.set(100);

        assertThatThrownBy(asTasks(pool.lane(), manualsPolicy(), "a")::get).hasRootCauseMessage("try again");

        assertThat(calls).hasSize(5);
    }

    @Test
    void theBackOffHoldsNoWorker() throws Exception {
        var scheduled = new CountDownLatch(1);
        CompletableFuture<String> receipt = asTasks(pool.lane(), afterAnHour(scheduled), "a");
        scheduled.await();

        assertThat(pool.awaitIdle(Duration.ofSeconds(10))).isTrue();

        assertThat(receipt.cancel(true)).isTrue();
    }

    @Test
    void aPoolThatIsShutDownEndsTheRetries() {
        pool.shutdown();

        assertThatThrownBy(asTasks(pool.lane(), manualsPolicy(), "a")::get)
                .hasCauseInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void retriesInsideATaskKeepTheKeysOrder() throws Exception {
        pool.resize(4, 4);
        CompletableFuture<String> first = inOneTask(pool.lane(), manualsPolicy(), "a");

        assertThat(inOneTask(pool.lane(), manualsPolicy(), "b").get()).isEqualTo("receipt for b");

        assertThat(first).isCompletedWithValue("receipt for a");
        assertThat(calls).containsExactly("a", "a", "a", "b");
    }

    @Test
    void cancellingEndsABackOffInsideATask() throws Exception {
        var scheduled = new CountDownLatch(1);
        CompletableFuture<String> receipt = inOneTask(pool.lane(), afterAnHour(scheduled), "a");
        scheduled.await();

        receipt.cancel(true);

        assertThat(pool.awaitIdle(Duration.ofSeconds(10))).isTrue();
        assertThat(calls).containsExactly("a");
    }
}
