package io.heddle;

import io.heddle.Admission.Verdict;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The engine's dealings with queued tasks, other than running them.
 *
 * <p>Whoever takes a task out of the queue owns its fate, and the queue lets only one thread do so. Every way out but a
 * worker's is followed by an attempt to terminate, since it may have emptied the queue of a pool that is shut down.
 */
final class Backlog {
    /** Room for the tasks of submitters that have yet to notice a shutdown. */
    private static final int LATE_ARRIVALS = 64;

    private final BlockingQueue<Runnable> queue;
    private final Control control;
    private final WorkerSet workers;
    private final Vacancies vacancies;

    /** Null unless the queue orders tasks by their own {@code compareTo}. */
    private final @Nullable NaturalOrder order;

    Backlog(BlockingQueue<Runnable> queue, Control control, Demand demand, WorkerSet workers, Vacancies vacancies) {
        this.queue = queue;
        this.control = control;
        this.workers = workers;
        this.vacancies = vacancies;
        boolean natural =
                queue instanceof PriorityBlockingQueue<Runnable> priorities && priorities.comparator() == null;
        order = natural ? new NaturalOrder(queue, demand) : null;
    }

    boolean offer(Runnable task) {
        return order == null ? queue.offer(task) : order.offer(task);
    }

    /**
     * Settles the fate of a task that has just been queued: either the pool has a worker for it, or it is withdrawn.
     *
     * @param wantedWorkers how many workers the pool should have now
     */
    Verdict confirm(Runnable task, int wantedWorkers) {
        return confirm(task, null, wantedWorkers);
    }

    /** Likewise, for a task that may have its own way to be withdrawn. */
    <T extends Runnable> Verdict confirm(T task, @Nullable Predicate<? super T> withdrawal, int wantedWorkers) {
        if (!control.isRunning() && withdraw(task, withdrawal)) {
            return Verdict.SHUT_DOWN;
        }
        if (workers.roster().onDuty() >= wantedWorkers) {
            return Verdict.ADMITTED;
        }
        try {
            workers.ensure(wantedWorkers);
        } catch (Throwable failure) {
            if (withdraw(task, withdrawal)) {
                throw failure;
            }
            // The task has met another fate, so its submitter must not be told that it failed.
            Failures.report(failure);
        }
        return workers.refusesForWantOfThreads() && withdraw(task, withdrawal) ? Verdict.NO_THREAD : Verdict.ADMITTED;
    }

    private <T extends Runnable> boolean withdraw(T task, @Nullable Predicate<? super T> withdrawal) {
        return withdrawal == null ? withdraw(task) : withdrawal.test(task);
    }

    /** Takes this very task back, and not some other one that equals it. */
    boolean withdraw(Runnable task) {
        return afterRemoval(order == null ? Tasks.withdraw(queue, task) : order.withdraw(task));
    }

    boolean remove(Runnable task) {
        return afterRemoval(order == null ? queue.remove(task) : order.remove(task));
    }

    /** Removes a task that may be inside a carrier. */
    boolean removeOriginal(Runnable task) {
        for (Runnable queued : queue) {
            if ((queued == task || Carrier.original(queued).equals(task)) && withdraw(queued)) {
                return true;
            }
        }
        return false;
    }

    void purge() {
        try {
            queue.removeIf(Tasks::isCancelled);
        } catch (ConcurrentModificationException fragileIterator) {
            List.copyOf(queue).stream().filter(Tasks::isCancelled).forEach(queue::remove);
        }
        afterRemoval(true);
    }

    /** Empties the queue of a pool that is stopped. If there is no memory for the list, it takes nothing out. */
    List<Runnable> drain() {
        List<Runnable> tasks = new ArrayList<>(queue.size() + LATE_ARRIVALS);
        try {
            if (order == null) {
                Tasks.drain(queue, tasks);
            } else {
                order.drainTo(tasks);
            }
        } catch (Throwable failure) {
            if (tasks.isEmpty()) {
                throw failure;
            }
            // Throwing would lose the tasks that are out. The rest are there for another call.
            Failures.report(failure);
        }
        return tasks;
    }

    private boolean afterRemoval(boolean removed) {
        vacancies.signal();
        workers.workMayBeOver();
        return removed;
    }
}
