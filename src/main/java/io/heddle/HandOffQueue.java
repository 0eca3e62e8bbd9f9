package io.heddle;

import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The cached pool's queue: a {@link SynchronousQueue} with a hatch in front, through which a submitter and a worker that
 * are both awake can meet without either of them parking.
 *
 * <p>One worker at a time opens the hatch, spins briefly, and closes it in one step that also takes whatever is in it.
 * A submitter can put a task only into an open hatch. So a task that was accepted is always that worker's, and no thread
 * ever parks on account of the hatch.
 *
 * <p>While it has lately paid, a submitter spins for a worker to come back before it wakes another or lets the pool
 * start one. That is what keeps a burst of short tasks on few threads.
 */
final class HandOffQueue extends SynchronousQueue<Runnable> {
    private static final long serialVersionUID = 1;
    private static final Runnable OPEN = () -> {};

    /** Null while closed. */
    private final transient AtomicReference<@Nullable Runnable> hatch = new AtomicReference<>();

    private final transient Spinner forWorker;
    private final transient Spinner forTask;

    HandOffQueue(Parker parker) {
        forWorker = new Spinner(parker);
        forTask = new Spinner(parker);
    }

    @Override
    public boolean offer(Runnable task) {
        Arguments.notNull(task, "task");
        forWorker.spin(this, HandOffQueue::isOpen, Parker.FOREVER);
        return (isOpen() && hatch.compareAndSet(OPEN, task)) || super.offer(task);
    }

    @Override
    public Runnable take() throws InterruptedException {
        Runnable task = waitAtHatch(Parker.FOREVER);
        return task != null ? task : super.take();
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        Runnable task = waitAtHatch(unit.toNanos(timeout));
        return task != null ? task : super.poll(timeout, unit);
    }

    private @Nullable Runnable waitAtHatch(long limitNanos) {
        if (hatch.get() != null || !hatch.compareAndSet(null, OPEN)) {
            return null;
        }
        forTask.spin(this, queue -> !queue.isOpen(), limitNanos);
        Runnable task = hatch.getAndSet(null);
        return task == OPEN ? null : task;
    }

    private boolean isOpen() {
        return hatch.get() == OPEN;
    }

    private Object writeReplace() {
        return new SynchronousQueue<>();
    }
}
