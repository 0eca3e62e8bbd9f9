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
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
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
    void aShutdownBetweenAttemptsFailsTheNextOne() {
        RetryPolicy<String> retries = RetryPolicy.builder(manualsPolicy().getConfig())
                .onRetry(event -> pool.shutdown())
                .build();

        assertThatThrownBy(asTasks(pool.lane(), retries, "a")::get)
                .hasCauseInstanceOf(RejectedExecutionException.class);

        assertThat(calls).containsExactly("a");
    }

    @Test
    void anAttemptThatIsHandedBackCancelsTheResult() throws Exception {
        occupyWorker(pool);
        var submitted = new Semaphore(0);
        CompletableFuture<String> receipt = announcingAttempts(pool.lane(), manualsPolicy(), submitted);
        submitted.acquire();

        assertThat(pool.shutdownNow()).hasSize(1);

        assertThatThrownBy(receipt::get).isInstanceOf(CancellationException.class);
        assertThat(calls).isEmpty();
    }

    @Test
    void aFullPoolEndsTheRetries() throws Exception {
        pool.resize(1, 1, 0);
        occupyWorker(pool);

        assertThatThrownBy(asTasks(pool.lane(), manualsPolicy(), "a")::get)
                .hasCauseInstanceOf(RejectedExecutionException.class);

        assertThat(pool.stats().rejected()).isEqualTo(1);
    }

    @Test
    void aPolicyThatHandlesRejectionsTriesAFullPoolAgain() throws Exception {
        pool.resize(1, 1, 0);
        occupyWorker(pool);
        RetryPolicy<String> retries = RetryPolicy.builder(manualsPolicy().getConfig())
                .handle(RejectedExecutionException.class)
                .onRetry(event -> pool.resize(2, 2, 10))
                .build();

        assertThat(asTasks(pool.lane(), retries, "a").get()).isEqualTo("receipt for a");

        assertThat(pool.stats().rejected()).isEqualTo(1);
    }

    @Test
    void aRetryKeepsTheLanesPriority() throws Exception {
        HeddleExecutor strict = stoppedAfterwards(HeddleExecutor.builder("strict")
                .threads(1)
                .strictPriorityFor(Duration.ofHours(1))
                .build());
        failuresLeft.set(1);
        var occupied = new CountDownLatch(1);
        var gate = new CountDownLatch(1);
        RetryPolicy<String> retries = RetryPolicy.builder(manualsPolicy().getConfig())
                .onRetry(event -> {
                    strict.submit(() -> {
                        occupied.countDown();
                        gate.await();
                        return null;
                    });
                    occupied.await();
                    strict.execute(() -> calls.add("queued before the retry"));
                })
                .build();
        var submitted = new Semaphore(0);
        announcingAttempts(strict.lane().priority(10), retries, submitted);

        submitted.acquire(2);
        gate.countDown();

        assertThat(strict.awaitIdle(Duration.ofSeconds(10))).isTrue();
        assertThat(calls).containsExactly("a", "a", "queued before the retry");
    }

    /** Releases a permit once each attempt is in the pool. */
    private CompletableFuture<String> announcingAttempts(Lane lane, RetryPolicy<String> retries, Semaphore submitted) {
        return Failsafe.with(retries).getStageAsync(() -> {
            CompletableFuture<String> attempt = lane.call(() -> charge("a"));
            submitted.release();
            return attempt;
        });
    }

    @Test
    void givingFailsafeTheLaneAsItsExecutorLosesTheResultAndTheRetries() throws Exception {
        BlockingQueue<Throwable> unseen = new LinkedBlockingQueue<>();
        HeddleExecutor watched = stoppedAfterwards(
                HeddleExecutor.builder("watched").onFailure(unseen::add).build());

        assertThat(Failsafe.with(manualsPolicy())
                        .with(watched.lane())
                        .getAsync(() -> charge("a"))
                        .get())
                .isNull();

        assertThat(unseen.take()).hasRootCauseMessage("try again");
        assertThat(calls).containsExactly("a");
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
    void retriesInsideATaskGoOnAfterAShutdown() throws Exception {
        RetryPolicy<String> retries = RetryPolicy.builder(manualsPolicy().getConfig())
                .onRetry(event -> pool.shutdown())
                .build();

        assertThat(inOneTask(pool.lane(), retries, "a").get()).isEqualTo("receipt for a");

        assertThatThrownBy(() -> inOneTask(pool.lane(), retries, "b")).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void shutdownNowEndsABackOffInsideATask() throws Exception {
        var scheduled = new CountDownLatch(1);
        CompletableFuture<String> receipt = inOneTask(pool.lane(), afterAnHour(scheduled), "a");
        scheduled.await();

        pool.shutdownNow();

        assertThatThrownBy(receipt::get).hasRootCauseInstanceOf(InterruptedException.class);
        assertThat(calls).containsExactly("a");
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
