package io.heddle.internal.timer;

import static io.heddle.testing.Reachability.objectsReachableFrom;
import static io.heddle.testing.Tasks.NOTHING;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.Internals;
import io.heddle.testing.Cleanup;
import io.heddle.testing.Decorator;
import io.heddle.testing.ManualClock;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The timer queue against a sorted list. The scheduler has no workers, so the test is the only consumer. */
class TimerQueuePropertyTest {
    private record Expected(long deadline, long sequence, ScheduledFuture<?> future) {}

    private static final Comparator<Expected> ORDER =
            Comparator.comparingLong(Expected::deadline).thenComparingLong(Expected::sequence);

    @RegisterExtension
    final Cleanup cleanup = new Cleanup();

    private final ManualClock clock = new ManualClock(Long.MAX_VALUE - 1_000_000_000);
    private HeddleScheduledExecutor scheduler = cleanup.manage(clock.newScheduler(0, worker -> null));
    private BlockingQueue<Runnable> queue = scheduler.getQueue();
    private final List<Expected> model = new ArrayList<>();
    private long now;
    private long submissions;

    /** Plain and decorated timers with one deadline are in the order of submission only if the clock shows it. */
    private long nanosPerSubmission;

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {7, 8, 9, 10})
    void agreesWithASortedListWhenMostTimersAreDecorated(long seed) throws Exception {
        Random decorations = new Random(seed);
        scheduler = cleanup.manage(new Internals.SchedulerOnClock(0, worker -> null, clock) {
            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(Runnable task, RunnableScheduledFuture<V> future) {
                return decorations.nextInt(4) == 0 ? future : new Decorator<>(future);
            }
        });
        queue = scheduler.getQueue();
        nanosPerSubmission = 8;

        agreesWithASortedList(seed);
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void agreesWithASortedList(long seed) throws Exception {
        Random random = new Random(seed);
        scheduler.setRemoveOnCancelPolicy(true);
        // Each thread has its own buckets.
        List<ExecutorService> submitters = Stream.generate(() -> cleanup.manage(Executors.newSingleThreadExecutor()))
                .limit(3)
                .toList();
        for (int step = 0; step < 3_000; step++) {
            switch (random.nextInt(10)) {
                case 0, 1, 2 ->
                    submitters
                            .get(random.nextInt(3))
                            .submit(() -> scheduleSome(random))
                            .get();
                case 3, 4 -> removeOne(random);
                case 5 -> advance(randomNanos(random));
                case 6 -> advance(model.isEmpty() ? 0 : Math.max(model.get(0).deadline() - now - random.nextInt(2), 0));
                case 7 -> pollAll();
                case 8 -> poll();
                default -> {
                    // Only on some seeds, because a peek moves far timers to the heap.
                    if (seed % 2 == 0) {
                        assertThat((Object) queue.peek())
                                .isSameAs(model.isEmpty() ? null : model.get(0).future());
                    }
                }
            }
            assertThat(queue.size()).as("size at step %d", step).isEqualTo(model.size());
        }
        advance(1L << 50);
        pollAll();
        assertThat(queue).isEmpty();
    }

    /** Nothing, or any magnitude up to a day and a half, often round so that deadlines tie. */
    private static long randomNanos(Random random) {
        long magnitude = 1L << random.nextInt(47);
        return random.nextInt(8) == 0 ? 0 : random.nextBoolean() ? magnitude : random.nextLong(magnitude);
    }

    private void scheduleSome(Random random) {
        long base = randomNanos(random);
        int count = random.nextInt(30) == 0 ? 600 : 1;
        for (int i = 0; i < count; i++) {
            advance(nanosPerSubmission);
            long delay =
                    Math.max(base - i * nanosPerSubmission, 0) + random.nextLong(base / 16 + 1) * random.nextInt(2);
            var expected = new Expected(now + delay, submissions++, scheduler.schedule(NOTHING, delay, NANOSECONDS));
            model.add(-Collections.binarySearch(model, expected, ORDER) - 1, expected);
        }
        // These tie with each other. But a real clock moves while they are scheduled, and before another thread's turn.
        advance(8L * count + 8);
    }

    private void removeOne(Random random) {
        if (!model.isEmpty()) {
            ScheduledFuture<?> future =
                    model.remove(random.nextInt(model.size())).future();
            assertThat(random.nextBoolean() ? future.cancel(false) : queue.remove((Runnable) future))
                    .isTrue();
            assertThat(queue.contains((Runnable) future)).isFalse();
        }
    }

    private void advance(long nanos) {
        now += nanos;
        clock.advanceNanos(nanos);
    }

    private boolean poll() {
        boolean due = !model.isEmpty() && model.get(0).deadline() <= now;
        assertThat((Object) queue.poll()).isSameAs(due ? model.remove(0).future() : null);
        return due;
    }

    private void pollAll() {
        boolean more = true;
        while (more) {
            more = poll();
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2})
    void aLargeBucketReachesTheHeapInSmallPartsAndInOrder(long seed) {
        Random random = new Random(seed);
        scheduler.setRemoveOnCancelPolicy(true);
        long width = 1L << 27;
        for (int count = 0; count < 30_000; count++) {
            long delay = 8 * width + random.nextLong(2 * width);
            model.add(new Expected(delay, submissions++, scheduler.schedule(NOTHING, delay, NANOSECONDS)));
        }
        model.sort(ORDER);
        TimerHeap heap = objectsReachableFrom(queue).stream()
                .filter(TimerHeap.class::isInstance)
                .map(TimerHeap.class::cast)
                .findAny()
                .orElseThrow();
        advance(7 * width);

        while (!model.isEmpty()) {
            advance(random.nextLong(width / 200));
            removeOne(random);
            pollAll();
            assertThat(heap.size()).isLessThan(2_000);
            assertThat(queue.size()).isEqualTo(model.size());
        }
    }

    @Test
    void cancelledTimersWithoutADelayLingerOnlyUpToTheLimitAndThenMakeRoom() {
        for (int round = 0; round < 2; round++) {
            for (int count = 0; count < 2 * LingeringTimers.MOST; count++) {
                scheduler.submit(NOTHING).cancel(false);
            }

            assertThat(queue.drainTo(new ArrayList<>())).isEqualTo(LingeringTimers.MOST);
        }
    }

    /** A shutdown lists the timers after it has changed the run state, when it must not fail. */
    @Test
    void listingTheTimersNeedsNoMemory() {
        scheduler.execute(NOTHING);
        scheduler.schedule(NOTHING, 1, NANOSECONDS);
        scheduler.schedule(NOTHING, 1, HOURS);
        var timers = (TimerQueue) queue;
        List<ScheduledTask<?>> room = timers.roomForAll();
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        timers.copyTo(room);

        long before = threads.getCurrentThreadAllocatedBytes();
        timers.copyTo(room);
        long after = threads.getCurrentThreadAllocatedBytes();

        assertThat(after - before).isZero();
        assertThat(room).hasSize(6);
    }

    @Test
    void removesJustTheTimersThatAreNotDueWithinADelay() {
        var soon = (Runnable) scheduler.schedule(NOTHING, 1, NANOSECONDS);
        var onTheLimit = (Runnable) scheduler.schedule(NOTHING, 1, HOURS);
        ScheduledFuture<?> late = scheduler.schedule(NOTHING, HOURS.toNanos(1) + 1, NANOSECONDS);

        assertThat(((TimerQueue) queue).removeDueAfter(HOURS.toNanos(1))).containsExactly((Runnable) late);

        assertThat(late.isDone()).isFalse();
        assertThat(queue).containsExactlyInAnyOrder(soon, onTheLimit);
    }

    @Test
    void makesNoStoreButTheHeapUntilItIsNeeded() {
        assertThat(objectsReachableFrom(queue))
                .noneMatch(part -> part instanceof FarTimers || part instanceof TaskRelay)
                .filteredOn(ScheduledTask.Store.class::isInstance)
                .singleElement()
                .isInstanceOf(TimerHeap.class);
    }

    @Test
    void aFewSurvivorsDoNotKeepManyChunks() {
        scheduler.setRemoveOnCancelPolicy(true);
        List<ScheduledFuture<?>> futures = new ArrayList<>();
        for (int i = 0; i < 64_000; i++) {
            futures.add(scheduler.schedule(NOTHING, 1, HOURS));
        }
        Collections.shuffle(futures, new Random(1));

        futures.subList(640, futures.size()).forEach(future -> future.cancel(false));

        assertThat(queue).containsExactlyInAnyOrder(futures.subList(0, 640).toArray(Runnable[]::new));
        assertThat(objectsReachableFrom(queue))
                .filteredOn(TimerBucket.Chunk.class::isInstance)
                .hasSizeBetween(10, 25);
    }

    @Test
    void givesItsMemoryBackWhenTimersAreCancelled() {
        scheduler.setRemoveOnCancelPolicy(true);
        List<ScheduledFuture<?>> futures = new ArrayList<>();
        for (int i = 0; i < 50_000; i++) {
            futures.add(scheduler.schedule(NOTHING, i % 2, HOURS));
        }

        futures.forEach(future -> future.cancel(false));

        assertThat(objectsReachableFrom(queue))
                .noneMatch(Delayed.class::isInstance)
                .filteredOn(ScheduledTask[].class::isInstance)
                .isNotEmpty()
                .allSatisfy(array -> assertThat((Object[]) array).hasSizeLessThanOrEqualTo(TimerBucket.Chunk.LENGTH));
    }
}
