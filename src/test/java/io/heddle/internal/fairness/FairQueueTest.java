package io.heddle.internal.fairness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the queue for some workers on a simulated clock. */
class FairQueueTest {
    private static final long MILLISECOND = 1_000_000;
    private static final long SECOND = 1_000 * MILLISECOND;

    /** A tenant, and what it does. */
    private final class Client {
        final FairQueue.Member<Task> member;
        final long meanNanos;
        final Queue<FairQueue.Entry<Task>> held = new ArrayDeque<>();
        int priority;
        boolean resubmits = true;
        boolean isSerial;
        long workerNanos;
        int starts;
        int running;
        int mostRunning;
        long longestWait;

        Client(int weight, int maxRunning, long meanNanos) {
            member = new FairQueue.Member<>(weight, maxRunning);
            this.meanNanos = meanNanos;
        }

        Client submit(int tasks) {
            for (int number = 0; number < tasks; number++) {
                FairQueue.Entry<Task> entry = queue.join(new Task(this, now), member, priority, now);
                if (isSerial && (number > 0 || running > 0)) {
                    held.add(entry);
                } else {
                    queue.makeReady(entry, false, now);
                }
            }
            return this;
        }
    }

    private record Task(Client client, long submitted) {}

    private record Run(FairQueue.Entry<Task> entry, long end) {}

    private final FairQueue<Task> queue = new FairQueue<>(2 * SECOND);
    private final Queue<Run> runs = new PriorityQueue<>(Comparator.comparingLong(Run::end));
    private final Random random = new Random(1);

    /** So large that a sum of start times overflows. */
    private long now = Long.MAX_VALUE / 3;

    private int workers = 1;

    private Client client(int weight, long meanNanos) {
        return new Client(weight, Integer.MAX_VALUE, meanNanos);
    }

    private void runFor(long nanos) {
        long end = now + nanos;
        while (true) {
            while (runs.size() < workers && queue.startable() > 0) {
                start(queue.startNext(now));
            }
            if (runs.isEmpty() || runs.peek().end() > end) {
                now = end;
                return;
            }
            now = runs.peek().end();
            finish(runs.remove().entry());
        }
    }

    private void start(FairQueue.Entry<Task> entry) {
        Client client = entry.task.client();
        client.starts++;
        client.mostRunning = Math.max(client.mostRunning, ++client.running);
        client.longestWait = Math.max(client.longestWait, now - entry.task.submitted());
        runs.add(new Run(entry, now + (long) (client.meanNanos * (0.5 + random.nextDouble()))));
    }

    private void finish(FairQueue.Entry<Task> entry) {
        Client client = entry.task.client();
        client.workerNanos += queue.finish(entry, now);
        if (client.resubmits) {
            client.submit(1);
        }
        client.running--;
        if (client.isSerial) {
            queue.makeReady(client.held.remove(), true, now);
        }
    }

    private static double shareOf(Client client, Client... others) {
        return (double) client.workerNanos
                / (client.workerNanos
                        + Stream.of(others)
                                .mapToLong(other -> other.workerNanos)
                                .sum());
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "2, 9, 1", "3, 1, 50", "8, 3, 100", "64, 5, 20"})
    void tenantsShareTimeByWeightHoweverLongTheirTasksAre(int threads, int weight, int lengthRatio) {
        workers = threads;
        Client heavy = client(weight, MILLISECOND).submit(200);
        Client slow = client(1, lengthRatio * MILLISECOND).submit(200);
        Client third = client(2, 5 * MILLISECOND).submit(200);

        runFor(10 * SECOND);

        double total = weight + 3;
        assertThat(shareOf(heavy, slow, third) * total / weight).isCloseTo(1, within(0.03));
        assertThat(shareOf(slow, heavy, third) * total).isCloseTo(1, within(0.03));
    }

    @Test
    void longTasksDoNotTakeEveryWorkerAtOnce() {
        workers = 8;
        Client slow = client(1, 100 * MILLISECOND).submit(100);
        client(1, MILLISECOND).submit(100);
        runFor(SECOND);
        slow.mostRunning = 0;

        runFor(10 * SECOND);

        assertThat(slow.mostRunning).isLessThan(8);
    }

    @Test
    void anUnusedShareGoesToTheOthersAndIsNotSavedUp() {
        workers = 4;
        Client busy = client(1, MILLISECOND).submit(100);
        Client absent = client(1, MILLISECOND);
        absent.resubmits = false;
        absent.submit(1);
        runFor(10 * SECOND);
        assertThat(busy.workerNanos).isGreaterThan(39 * SECOND);
        busy.workerNanos = 0;
        absent.resubmits = true;

        absent.submit(100);
        runFor(SECOND);

        assertThat(shareOf(absent, busy)).isCloseTo(0.5, within(0.02));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 32})
    void aQuietTenantWaitsAboutOneTaskEvenAfterSomebodysLongOne(int threads) {
        workers = threads;
        Client once = client(1, 3 * SECOND);
        once.resubmits = false;
        once.submit(1);
        client(1, MILLISECOND).submit(5_000);
        client(5, MILLISECOND).submit(5_000);
        runFor(5 * SECOND);
        Client quiet = client(1, MILLISECOND);
        quiet.resubmits = false;

        for (int round = 0; round < 100; round++) {
            quiet.submit(1);
            runFor(50 * MILLISECOND);
        }

        assertThat(quiet.starts).isEqualTo(100);
        assertThat(quiet.longestWait).isLessThan(3 * MILLISECOND);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aTenantWhoseTasksAllHaveOneKeyGetsItsShare(int threads) {
        workers = threads;
        Client serial = client(1, MILLISECOND);
        serial.isSerial = true;
        serial.submit(10);
        Client other = client(2, 10 * MILLISECOND).submit(100);

        runFor(10 * SECOND);

        assertThat(3 * shareOf(serial, other)).isCloseTo(1, within(0.1));
    }

    @Test
    void aLimitedTenantLeavesTheRestToOthersAndKeepsItsOwnPriorities() {
        workers = 8;
        Client limited = new Client(100, 2, MILLISECOND).submit(100);
        Client other = client(1, MILLISECOND).submit(100);
        runFor(SECOND);
        assertThat(limited.mostRunning).isEqualTo(2);
        assertThat(shareOf(limited, other)).isCloseTo(0.25, within(0.02));

        limited.priority = 1;
        limited.submit(1);
        limited.priority = 0;
        runFor(2 * MILLISECOND);

        assertThat(queue.longestWait(limited.member, 1, now)).isZero();
    }

    @Test
    void prioritiesAreStrictUntilATaskIsOverdueAndThenLoseAQuarterAtMost() {
        Client high = client(1, MILLISECOND);
        high.priority = 1;
        high.submit(5_000);
        Client low = client(1, MILLISECOND).submit(5_000);

        runFor(2 * SECOND - 1);
        assertThat(low.starts).isZero();

        high.starts = 0;
        runFor(4 * SECOND);
        assertThat((double) low.starts / (low.starts + high.starts)).isCloseTo(0.25, within(0.005));
    }

    @Test
    void noLevelIsStarvedByTheOverdueTasksOfAnother() {
        List<Client> clients = IntStream.range(0, 20)
                .mapToObj(priority -> {
                    Client client = client(1, MILLISECOND);
                    client.priority = priority;
                    return client.submit(1_000);
                })
                .toList();

        runFor(2 * SECOND + 200 * MILLISECOND);

        assertThat(clients).allMatch(client -> client.starts > 0);
    }

    @Test
    void anEndlessStreamOfNewTenantsDoesNotStarveAnOldOne() {
        Client old = client(1, MILLISECOND).submit(10);
        for (int round = 0; round < 4_000; round++) {
            for (int newcomer = 0; newcomer < (round < 20 ? 2 : 1); newcomer++) {
                Client passerBy = client(1, 1_100_000);
                passerBy.resubmits = false;
                passerBy.submit(1);
            }
            runFor(MILLISECOND);
        }

        assertThat(old.starts).isGreaterThanOrEqualTo(3);
    }

    @Test
    void theForecastCountsOnlyTheTasksThatWouldGoFirst() {
        Client busy = client(1, MILLISECOND).submit(1_000);
        Client modest = client(1, MILLISECOND).submit(10);
        Client urgent = client(1, MILLISECOND);
        urgent.priority = 1;
        urgent.submit(3);

        assertThat(queue.tasksAhead(busy.member, 0, 0)).isEqualTo(1_013);
        assertThat(queue.tasksAhead(modest.member, 0, 0)).isEqualTo(23);
        assertThat(queue.tasksAhead(urgent.member, 0, 0)).isEqualTo(3);
        assertThat(queue.tasksAhead(busy.member, 2, 0)).isZero();
    }

    @Test
    void theForecastCountsOthersWorkInTasksOfTheAskersLength() {
        Client slow = client(1, 100 * MILLISECOND).submit(3);
        Client quick = client(1, MILLISECOND).submit(100);
        runFor(10 * SECOND);

        // The quick tenant's whole backlog is about one of the slow one's tasks.
        assertThat(queue.tasksAhead(slow.member, 0, slow.member.expectedNanos()))
                .isBetween(2L, 4L);
        assertThat(queue.tasksAhead(quick.member, 0, quick.member.expectedNanos()))
                .isBetween(190L, 200L);
    }

    @Test
    void timeThatNobodyElseWantedIsNotHeldAgainstATenant() {
        Client early = client(1, 3 * SECOND);
        early.resubmits = false;
        early.submit(1);
        runFor(10 * SECOND);
        client(1, MILLISECOND).submit(5_000);
        runFor(10 * MILLISECOND);

        early.submit(1);
        runFor(3 * MILLISECOND);

        assertThat(early.starts).isEqualTo(2);
    }

    @Test
    void aNewcomerDoesNotInheritTheTimeOfATaskThatIsStillRunning() {
        client(1, 4 * SECOND).submit(2);
        client(1, MILLISECOND).submit(100);
        runFor(SECOND);
        Client quiet = client(1, MILLISECOND).submit(1);

        runFor(runs.element().end() - now + 3 * MILLISECOND);

        assertThat(quiet.starts).isPositive();
    }
}
