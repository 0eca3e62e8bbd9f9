package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Tasks.NOTHING;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.testing.Decorator;
import io.heddle.testing.SchedulerFixture;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** What an operation costs does not grow with the number of timers. It is counted in comparisons and bytes, not timed. */
class CostTest extends SchedulerFixture {
    private static final int TIMERS = 4_096;

    private final AtomicLong comparisons = new AtomicLong();

    @Test
    void everyTimerOfABuilderIsFoundWithoutACopyOfTheQueue() {
        var scheduler = cleanup.manage(HeddleScheduledExecutor.builder("decorating")
                .threads(1)
                .threadFactory(threads)
                .taskDecorator(task -> () -> task.run())
                .build());
        occupy(scheduler);
        List<Form> forms = List.of(Form.values());
        for (int i = 0; i < TIMERS; i++) {
            forms.get(i % forms.size()).schedule(scheduler, NOTHING, i % 3, HOURS);
            scheduler.execute(NOTHING);
        }
        BlockingQueue<Runnable> queue = scheduler.getQueue();
        List<Runnable> entries = List.copyOf(queue);

        long before = allocatedBytes();
        long removed = entries.stream()
                .filter(entry -> queue.contains(entry) && queue.remove(entry) && !queue.contains(entry))
                .count();

        assertThat(allocatedBytes() - before).isLessThan(200L * entries.size());
        assertThat(removed).isEqualTo(2 * TIMERS);
    }

    @Test
    void decoratedTimersAreCancelledAndRemovedInLogarithmicTime() {
        var scheduler = scheduler(HEDDLE, 1)
                .decorateTask((task, future) -> counting(future))
                .build();
        scheduler.setRemoveOnCancelPolicy(true);
        occupy(scheduler);
        Random random = new Random(1);
        List<ScheduledFuture<?>> timers = new ArrayList<>();
        for (int i = 0; i < TIMERS; i++) {
            timers.add(scheduler.schedule(NOTHING, 1_000 + random.nextInt(100_000), SECONDS));
        }
        BlockingQueue<Runnable> queue = scheduler.getQueue();
        comparisons.set(0);

        long before = allocatedBytes();
        for (Runnable first = queue.peek(); first != null; first = queue.peek()) {
            queue.remove(first);
            timers.get(random.nextInt(TIMERS)).cancel(false);
        }

        assertThat(allocatedBytes() - before).isLessThan(200L * TIMERS);
        assertThat(comparisons).hasValueLessThan(3L * TIMERS * Integer.numberOfTrailingZeros(TIMERS));
    }

    private <V> RunnableScheduledFuture<V> counting(RunnableScheduledFuture<V> inner) {
        return new Decorator<>(inner) {
            @Override
            public int compareTo(Delayed other) {
                comparisons.incrementAndGet();
                return super.compareTo(other);
            }
        };
    }

    private static long allocatedBytes() {
        return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }
}
