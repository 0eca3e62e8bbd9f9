package io.heddle.internal.queue;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.Arguments;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A view of a pool's queue, in which nothing announces an element or room. A thread that waits for either looks now and then. */
public abstract class PollingQueue extends AbstractQueue<Runnable> implements BlockingQueue<Runnable> {
    private static final long RECHECK_NANOS = 1_000_000;

    /** Offers for a thread that would wait. It has to succeed on an empty queue of capacity 0. */
    protected abstract boolean offerForWaiter(Runnable entry);

    @Override
    public boolean offer(Runnable entry, long timeout, TimeUnit unit) throws InterruptedException {
        Arguments.notNull(entry, "element");
        return await(() -> offerForWaiter(entry) ? entry : null, timeout, unit) != null;
    }

    @Override
    public final void put(Runnable entry) throws InterruptedException {
        boolean unused = offer(entry, Parker.FOREVER, TimeUnit.NANOSECONDS);
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        return await(this::poll, timeout, unit);
    }

    @Override
    public final Runnable take() throws InterruptedException {
        Runnable entry = null;
        while (entry == null) {
            entry = poll(Parker.FOREVER, TimeUnit.NANOSECONDS);
        }
        return entry;
    }

    private @Nullable Runnable await(Supplier<@Nullable Runnable> attempt, long timeout, TimeUnit unit)
            throws InterruptedException {
        long nanos = Arguments.notNull(unit, "unit").toNanos(timeout);
        long deadline = Parker.system.deadline(nanos);
        while (!Thread.interrupted()) {
            Runnable entry = attempt.get();
            long remaining = Parker.system.remaining(nanos, deadline);
            if (entry != null || remaining <= 0) {
                return entry;
            }
            Parker.system.park(this, Math.min(remaining, RECHECK_NANOS));
        }
        throw new InterruptedException();
    }

    @Override
    public final int drainTo(Collection<? super Runnable> target) {
        return drainTo(target, Integer.MAX_VALUE);
    }
}
