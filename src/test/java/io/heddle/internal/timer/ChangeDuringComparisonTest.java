package io.heddle.internal.timer;

import static io.heddle.testing.Tasks.NOTHING;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleScheduledExecutor;
import io.heddle.testing.Decorator;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Other threads may add and remove decorated timers while two of them are being compared. These tests make such changes
 * from inside {@code compareTo}, on a scheduler that has no workers, so that each interleaving is exact.
 */
@Timeout(30)
class ChangeDuringComparisonTest {
    private Runnable duringComparison = NOTHING;
    private int comparisons;

    private final HeddleScheduledExecutor scheduler = new HeddleScheduledExecutor(1, task -> null) {
        @Override
        protected <V> RunnableScheduledFuture<V> decorateTask(Runnable task, RunnableScheduledFuture<V> timer) {
            return new Decorator<>(timer) {
                @Override
                public int compareTo(Delayed other) {
                    return afterComparing(super.compareTo(other));
                }
            };
        }
    };
    private final BlockingQueue<Runnable> queue = scheduler.getQueue();

    /** Is always due, and is ordered by its rank. */
    private final class Ranked extends FutureTask<Void> implements RunnableScheduledFuture<Void> {
        final int rank;

        Ranked(int rank) {
            super(NOTHING, null);
            this.rank = rank;
        }

        @Override
        public boolean isPeriodic() {
            return false;
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return -1;
        }

        @Override
        public int compareTo(Delayed other) {
            return afterComparing(Integer.compare(rank, ((Ranked) other).rank));
        }
    }

    @AfterEach
    void stop() {
        scheduler.shutdownNow();
    }

    private int afterComparing(int order) {
        comparisons++;
        duringComparison.run();
        return order;
    }

    private void duringNextComparison(Runnable change) {
        duringComparison = () -> {
            duringComparison = NOTHING;
            change.run();
        };
    }

    private Ranked add(int rank) {
        var entry = new Ranked(rank);
        queue.add(entry);
        return entry;
    }

    /** Unlike {@code remove}, this sorts nothing afterwards. */
    private void removeRanks(int from, int to) {
        queue.removeIf(entry -> ((Ranked) entry).rank >= from && ((Ranked) entry).rank < to);
    }

    @Test
    void schedulingAndCancellingDoNotRestartTheSortingForEver() {
        int limit = 1_000;
        Ranked first = add(0);
        for (int rank = 1; rank < 20; rank++) {
            add(rank);
        }
        duringNextComparison(() -> add(20));
        add(21);
        comparisons = 0;
        duringComparison = () -> {
            for (int round = 0; round < 64 && comparisons < limit; round++) {
                queue.remove(add(99));
            }
        };

        assertThat(queue.poll()).isSameAs(first);
        assertThat(comparisons).isLessThan(limit);
    }

    @Test
    void theArrayMayShrinkBelowTheIndexOfTheTimerThatIsBeingSortedIn() {
        List<Ranked> entries = new ArrayList<>();
        for (int rank = 0; rank < 70; rank++) {
            entries.add(add(rank));
        }
        removeRanks(23, 70);
        duringNextComparison(() -> {
            for (int count = 0; count < 30; count++) {
                add(100);
            }
        });
        add(200);
        removeRanks(100, 101);
        duringNextComparison(() -> {
            removeRanks(200, 201);
            removeRanks(0, 3);
        });

        List<Runnable> drained = new ArrayList<>();
        queue.drainTo(drained);

        assertThat(drained).containsExactlyElementsOf(entries.subList(3, 23));
    }

    @Test
    void aPeriodicTimerThatRunsWhileItIsBeingSortedInIsPlacedByItsNewDeadline() {
        scheduler.setRemoveOnCancelPolicy(true);
        ScheduledFuture<?> inTenHours = scheduler.schedule(NOTHING, 10, HOURS);
        List<Runnable> periodic = new ArrayList<>();
        duringNextComparison(() -> periodic.add((Runnable) scheduler.scheduleAtFixedRate(NOTHING, 1, 100, HOURS)));
        scheduler.schedule(NOTHING, 5, HOURS).cancel(false);
        duringNextComparison(periodic.get(0));

        assertThat(queue.peek()).isSameAs(inTenHours);
    }

    @Test
    void randomChangesLoseNoEntryAndKeepTheOrder() {
        for (int seed = 0; seed < 300; seed++) {
            new Script(seed).play();
        }
    }

    /** Random operations, checked against a list of what the queue should hold. */
    private final class Script {
        private final List<Ranked> expected = new ArrayList<>();
        private final Random random;
        private final String name;
        private int changesLeft = 60;

        Script(int seed) {
            random = new Random(seed);
            name = "seed " + seed;
        }

        void play() {
            duringComparison = this::changeSometimes;
            for (int phase = 0; phase < 4; phase++) {
                int percentAdded = 20 + random.nextInt(65);
                for (int steps = random.nextInt(120); steps > 0; steps--) {
                    if (random.nextInt(100) < percentAdded) {
                        expected.add(add(random.nextInt(40)));
                    } else if (random.nextInt(3) == 0) {
                        poll();
                    } else {
                        removeAny();
                    }
                    assertThat(queue.size()).as(name).isEqualTo(expected.size());
                }
            }
            while (!expected.isEmpty()) {
                poll();
            }
            assertThat(queue.poll()).as(name).isNull();
        }

        private void changeSometimes() {
            if (random.nextInt(6) == 0 && changesLeft-- > 0) {
                for (int steps = random.nextInt(6); steps >= 0; steps--) {
                    if (random.nextBoolean()) {
                        expected.add(add(random.nextInt(40)));
                    } else {
                        removeAny();
                    }
                }
            }
        }

        private void removeAny() {
            if (!expected.isEmpty()) {
                Ranked entry = expected.remove(random.nextInt(expected.size()));
                assertThat(queue.removeIf(entry::equals)).as(name).isTrue();
            }
        }

        /** An entry that is added during the poll may be passed over, but none that was there throughout. */
        private void poll() {
            List<Ranked> throughout = new ArrayList<>(expected);
            Ranked taken = (Ranked) queue.poll();
            throughout.retainAll(expected);
            assertThat(throughout).as(name).allMatch(entry -> taken != null && entry.rank >= taken.rank);
            assertThat(taken == null || expected.remove(taken)).as(name).isTrue();
        }
    }
}
