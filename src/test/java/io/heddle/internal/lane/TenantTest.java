package io.heddle.internal.lane;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.Lane;
import io.heddle.PoolStats;
import io.heddle.Rejections;
import io.heddle.Share;
import io.heddle.TenantStats;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.Reachability;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tenants on a real pool. How the time is divided is tested on a simulated clock, in {@code FairQueueTest}. */
class TenantTest extends LaneFixture {
    private static TenantStats statsOf(PoolStats stats, String name) {
        return stats.tenants().stream()
                .filter(tenant -> tenant.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aQuietTenantDoesNotWaitForAnothersBacklog(boolean busyOneIsATenant) {
        var pool = pool(options -> options.threads(1));
        Executor busy = busyOneIsATenant ? pool.lane().tenant("busy") : pool;
        Gate gate = occupy(busy);
        var done = new AtomicInteger();
        IntStream.range(0, 5_000).forEach(number -> busy.execute(done::incrementAndGet));
        CompletableFuture<Integer> doneBefore = pool.lane().tenant("quiet").call(done::get);

        gate.open();

        assertThat(resultOf(doneBefore)).isLessThanOrEqualTo(1);
    }

    @Test
    void oneTenantFillsMostOfTheQueueAndLeavesRoomForOthers() {
        var pool = pool(options -> options.threads(1).queueCapacity(700));
        Gate gate = occupy(pool);
        var runs = new AtomicInteger();

        assertThat(acceptedUntilFull(pool.lane().tenant("first"), runs::incrementAndGet))
                .isEqualTo(600);
        assertThat(acceptedUntilFull(pool.lane().tenant("second"), runs::incrementAndGet))
                .isEqualTo(85);
        pool.lane().tenant("third").execute(runs::incrementAndGet);

        assertThatThrownBy(() -> pool.lane().tenant("first").execute(NOTHING))
                .hasMessageContaining("\"first\" has more than its share");
        gate.open();
        awaitIdle(pool);
        assertThat(runs).hasValue(686);
    }

    @Test
    void aHeavierTenantMayHaveMoreOfTheQueue() {
        var pool = pool(options -> options.threads(1).queueCapacity(1_000).tenant("heavy", Share.ofWeight(9)));
        occupy(pool);
        int refusals = 0;
        while (refusals < 200) {
            for (String name : List.of("heavy", "light")) {
                refusals += catchThrowable(() -> pool.lane().tenant(name).execute(NOTHING)) == null ? 0 : 1;
            }
        }

        assertThat(statsOf(pool.stats(), "heavy").queued())
                .isGreaterThan(statsOf(pool.stats(), "light").queued());
    }

    @Test
    void aTenantKeepsToItsLimitsWhileOthersUseTheRest() {
        var pool = pool(options -> options.threads(0, 8)
                .tenant("acme", Share.ofWeight(1).withMaxThreads(2).withMaxQueued(3)));
        Lane acme = pool.lane().tenant("acme");
        Gate gate = cleanup.gate();

        assertThat(acceptedUntilFull(acme, gate)).isEqualTo(5);

        gate.awaitArrivals(2);
        assertThat(pool.getPoolSize()).isEqualTo(2);
        assertThat(pool.getQueue()).hasSize(3);
        assertThatThrownBy(() -> acme.execute(NOTHING)).hasMessageContaining("maxQueued");
        occupy(pool.lane().tenant("other"), 6);
        gate.open();
        gate.awaitArrivals(5);
    }

    @Test
    void aLimitOnThreadsHoldsUnderLoadAndAfterAShutdown() {
        var pool = pool(
                options -> options.threads(6).otherTenants(Share.ofWeight(1).withMaxThreads(2)));
        var running = List.of(new AtomicInteger(), new AtomicInteger());
        var most = new AtomicInteger();
        for (int number = 0; number < 6_000; number++) {
            AtomicInteger own = running.get(number % 2);
            pool.lane()
                    .tenant("tenant " + number % 2)
                    .priority(number % 5)
                    .inOrder(number % 50)
                    .execute(() -> {
                        most.accumulateAndGet(own.incrementAndGet(), Math::max);
                        LockSupport.parkNanos(1);
                        own.decrementAndGet();
                    });
        }

        shutDownAndAwait(pool);

        assertThat(most).hasValue(2);
        assertThat(pool.getCompletedTaskCount()).isEqualTo(6_000);
    }

    @Test
    void aTaskThatHasItsTenantsLastThreadCanWaitForAnotherOfItsTasks() {
        var pool = pool(
                options -> options.threads(4).otherTenants(Share.ofWeight(1).withMaxThreads(1)));
        Lane acme = pool.lane().tenant("acme");

        assertThat(resultOf(acme.call(
                        () -> acme.call(() -> acme.call(() -> 1).get()).join())))
                .isEqualTo(1);
        assertThat(resultOf(acme.call(
                        () -> acme.map(Stream.of(1, 2), 2, number -> number).toList())))
                .containsExactly(1, 2);
    }

    @Test
    void aSubmitterThatWaitsForItsShareHoldsUpNoOtherTenant() {
        var pool = pool(options -> options.threads(1)
                .tenant("busy", Share.ofWeight(1).withMaxQueued(1))
                .whenFull(Rejections.blockFor(AN_HOUR)));
        Gate gate = occupy(pool);
        Lane busy = pool.lane().tenant("busy");
        busy.execute(NOTHING);
        Caller<Object> blocked = blockedIn(() -> busy.execute(NOTHING));

        IntStream.range(0, 5_000).forEach(number -> pool.lane().tenant("quiet").execute(NOTHING));

        assertThat(blocked.outcome()).isNotDone();
        gate.open();
        blocked.result();
        assertThat(statsOf(pool.stats(), "busy").rejected()).isZero();
    }

    @Test
    void aLimitOnWaitingRefusesTheBusyTenantAndAdmitsTheQuietOneAndTheUrgent() {
        var pool = pool(options -> options.threads(1).maxQueueWait(Duration.ofMillis(20)));
        occupy(pool);
        Lane busy = pool.lane().tenant("busy");
        busy.execute(NOTHING);

        eventually(() -> assertThatThrownBy(() -> busy.execute(NOTHING)).hasMessageContaining("maxQueueWait"));

        pool.lane().tenant("quiet").execute(NOTHING);
        busy.priority(1).execute(NOTHING);
    }

    @Test
    void statisticsAreKeptByTenantAndSubtract() {
        var pool = pool(
                options -> options.threads(1).otherTenants(Share.ofWeight(1).withMaxQueued(2)));
        Lane acme = pool.lane().tenant("acme");
        Gate gate = occupy(acme);
        acceptedUntilFull(acme, NOTHING);
        PoolStats before = pool.stats();
        gate.open();
        awaitIdle(pool);

        assertThat(statsOf(before, "acme"))
                .extracting(TenantStats::queued, TenantStats::running, TenantStats::completed, TenantStats::rejected)
                .containsExactly(2, 1, 0L, 1L);
        TenantStats since = statsOf(pool.stats().minus(before), "acme");
        assertThat(since)
                .extracting(TenantStats::queued, TenantStats::running, TenantStats::completed, TenantStats::rejected)
                .containsExactly(0, 0, 3L, 0L);
        assertThat(since.workerTime()).isPositive();
        assertThat(since.waitTime()).isPositive();
    }

    @Test
    void manyTenantsTakeBoundedMemoryAndDoNotPushOutTheRegulars() {
        var pool = pool(
                options -> options.threads(2).queueCapacity(Integer.MAX_VALUE).tenant("named", Share.ofWeight(2)));
        Lane lane = pool.lane();
        resultOf(lane.tenant("named").run(NOTHING));
        Gate regular = occupy(lane.tenant("regular"));
        Gate other = occupy(pool);
        IntStream.range(0, 100_000)
                .forEach(number -> lane.tenant("passer-by " + number).execute(NOTHING));
        assertThat(pool.stats().tenants()).hasSize(Tenants.MOST_LISTED);

        regular.open();
        other.open();
        awaitIdle(pool);

        assertThat(pool.stats().tenants())
                .hasSize(Tenants.MOST_IDLE + 1)
                .map(TenantStats::name)
                .contains("named", "regular");
        assertThat(Reachability.objectsReachableFrom(pool)).hasSizeLessThan(20 * Tenants.MOST_IDLE);
    }

    @Test
    void aTenantsNameStaysText() {
        var pool = pool(
                options -> options.threads(1).otherTenants(Share.ofWeight(1).withMaxQueued(0)));
        Lane odd = pool.lane().tenant("a\"\n%s{0}");
        occupy(odd);

        assertThatThrownBy(() -> odd.execute(NOTHING)).hasMessageContaining("\"a\\\"\\u000a%s{0}\"");
        assertThat(pool.stats().toString().lines().filter(line -> line.contains("%s{0}")))
                .singleElement()
                .asString()
                .startsWith("  tenant      \"a");
    }

    @Test
    void aTimedWaitLendsNoThread() {
        var pool = pool(
                options -> options.threads(4).otherTenants(Share.ofWeight(1).withMaxThreads(1)));
        Lane acme = pool.lane().tenant("acme");

        assertThat(failureOf(acme.call(() -> acme.run(NOTHING).get(20, MILLISECONDS))))
                .isInstanceOf(TimeoutException.class);
    }

    @Test
    void mapsOfALimitedTenantNestOnOneThread() {
        var pool = pool(
                options -> options.threads(1).otherTenants(Share.ofWeight(1).withMaxThreads(1)));
        Lane acme = pool.lane().tenant("acme");

        Future<List<List<Integer>>> nested = pool.submit(() -> acme.map(
                        Stream.of(1, 2),
                        2,
                        outer -> acme.map(Stream.of(outer), 1, inner -> inner).toList())
                .toList());

        assertThat(resultOf(nested)).containsExactly(List.of(1), List.of(2));
    }

    @Test
    void aRescuedTaskLendsItsTenantsThreadToo() {
        var pool = pool(
                options -> options.threads(1).otherTenants(Share.ofWeight(1).withMaxThreads(1)));
        Lane acme = pool.lane().tenant("acme");

        Future<List<Integer>> nested = pool.submit(() -> acme.call(
                        () -> acme.map(Stream.of(1), 1, number -> number).toList())
                .join());

        assertThat(resultOf(nested)).containsExactly(1);
    }
}
