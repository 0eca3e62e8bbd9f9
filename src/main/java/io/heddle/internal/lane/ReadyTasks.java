package io.heddle.internal.lane;

import io.heddle.internal.deadline.DeadlineTask;
import io.heddle.internal.lane.SortedTasks.Standing;
import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.queue.Slot;
import io.heddle.internal.sync.BriefLock;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.WrappedTask;
import io.heddle.internal.util.MemoryShortage;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that no key holds back. At first they wait in the pool's own queue, and workers take them without a lock.
 * From the first task that has a tenant, a priority or a deadline, they are <em>sorted</em>. They then wait in {@link
 * SortedTasks}, and the pool's queue holds a <em>ticket</em> for each that could start. A worker that takes a ticket
 * exchanges it for the task that is best at that moment.
 *
 * <p>So in both cases the pool's queue has one element for each task that a free worker could run, and all that wakes
 * workers, grows the pool and sizes it works as it does without lanes.
 *
 * <p>Each change under the lock ends with as many tickets as there are startable tasks. If one too many is already in a
 * worker's hand, that worker gets nothing for it. A follower that slips into the pool's queue as the sorting begins
 * runs when a worker reaches it.
 *
 * <p>The backlog may be what has filled the heap, so a hand-over must not wait for memory. If the pool's queue cannot grow,
 * the task stays <em>unqueued</em> here, where workers look before they look in the queue.
 */
final class ReadyTasks {
    /** A wrapper, like every element of a lane, around nothing. It is never run. */
    static final Runnable TICKET = new WrappedTask(() -> {}, () -> {}, null);

    /** The lanes' lock. Submitters take it to be admitted, and workers only once the tasks are sorted. */
    final BriefLock lock = new BriefLock();

    final SortedTasks<LaneTask> sorted;

    private final SegmentQueue<Runnable> queue;
    private final SideLines sideLines;

    private final UnqueuedTasks unqueued = new UnqueuedTasks();

    /** In the queue, or in a worker's hand. Guarded by the lock. */
    private int tickets;

    // Written under the lock.
    private volatile boolean isSorted;
    private volatile int outsideQueue;
    private volatile boolean hasUnqueued;

    ReadyTasks(SegmentQueue<Runnable> queue, LaneSettings settings, SideLines sideLines) {
        this.queue = queue;
        this.sideLines = sideLines;
        sorted = new SortedTasks<>(settings);
    }

    boolean isSorted() {
        return isSorted;
    }

    /** Returns how many tasks have nothing in the pool's queue, mostly because their tenants have all their threads. */
    int outsideQueue() {
        return outsideQueue;
    }

    /** Exchanges the tasks in the pool's queue for tickets. The caller holds the lock, and then wakes a worker. */
    void startSorting() {
        isSorted = true;
        try {
            Object[] entries = queue.toArray();
            for (int index = 0; index < entries.length; index++) {
                Runnable entry = (Runnable) entries[index];
                sort(
                        entry,
                        index - entries.length,
                        () -> queue.withdrawFirstIf(any -> true, first -> first == entry) != null);
            }
        } finally {
            takeBackSpareTickets();
        }
    }

    /** Sorts a plain entry whose submitter had not yet noticed the lanes. The caller holds the lock, and then wakes a worker. */
    void sortLate(Runnable entry) {
        try {
            sort(entry, -1, () -> queue.withdraw(entry));
        } finally {
            takeBackSpareTickets();
        }
    }

    /** The ticket comes first, so that the queue is never empty, and the task stays where it is if memory runs out. */
    private void sort(Runnable entry, int sequenceIfPlain, BooleanSupplier withdrawal) {
        long now = Parker.system.nanoTime();
        LaneTask task = LaneTask.in(entry);
        if (task == null) {
            task = new LaneTask(entry, true, null, Route.PLAIN);
            long waited = queue.longestWaitNanos();
            task.sequence = sequenceIfPlain;
            task.since = now - waited;
            task.sampleWeight = waited > 0 ? 1 : 0;
        }
        issueTicket();
        Standing<LaneTask> standing = join(task, now);
        boolean isTaken = false;
        try {
            isTaken = withdrawal.getAsBoolean();
        } finally {
            if (isTaken) {
                task.standing = standing;
                sorted.makeReady(standing, false, now);
            } else {
                sorted.leave(standing, now);
            }
        }
    }

    private Standing<LaneTask> join(LaneTask task, long now) {
        return sorted.join(task, task.route, DeadlineTask.in(task.body()), task.sampleWeight > 0 ? task.since : now);
    }

    /** Adds a new task, or throws and changes nothing. The caller holds the lock, and then wakes a worker. */
    void add(LaneTask task, boolean isFollower) {
        if (isSorted) {
            addSorted(task, isFollower);
        } else if (task.isPlain) {
            queue.addQuietly(task.body());
        } else if (!isFollower) {
            enqueue(task);
        }
    }

    private void addSorted(LaneTask task, boolean isFollower) {
        Standing<LaneTask> standing = join(task, task.since);
        if (!isFollower) {
            try {
                if (standing.tenant.member.spareThreads() > 0) {
                    issueTicket();
                }
            } catch (OutOfMemoryError heapIsFull) {
                sorted.leave(standing, task.since);
                throw heapIsFull;
            }
            sorted.makeReady(standing, false, task.since);
            takeBackSpareTickets();
        }
        task.standing = standing;
    }

    /** Adds a follower whose turn has come. Returns how many tasks that has made ready for workers, unannounced. */
    int release(LaneTask task) {
        if (!isSorted && tryToQueue(task)) {
            return 1;
        }
        lock.lock();
        try {
            long now = Parker.system.nanoTime();
            Standing<LaneTask> standing = isSorted ? standingIfMemoryAllows(task, now) : null;
            if (standing != null) {
                sorted.makeReady(standing, true, now);
                return balanceTickets();
            }
            unqueued.add(task);
            publishCounts();
            return 1;
        } finally {
            lock.unlock();
        }
    }

    private @Nullable Standing<LaneTask> standingIfMemoryAllows(LaneTask task, long now) {
        try {
            if (task.standing == null && MemoryShortage.isWorthAsking()) {
                task.standing = join(task, now);
            }
        } catch (OutOfMemoryError heapIsFull) {
            MemoryShortage.ranOut();
        }
        return task.standing;
    }

    private void enqueue(LaneTask task) {
        task.slot = new Slot();
        queue.addQuietlyUntimed(task, task.slot);
    }

    /** Queues the task, or a ticket if there is none, and tells whether there was memory for that. */
    private boolean tryToQueue(@Nullable LaneTask task) {
        try {
            if (MemoryShortage.isWorthAsking()) {
                if (task == null) {
                    issueTicket();
                } else {
                    enqueue(task);
                }
                return true;
            }
        } catch (OutOfMemoryError heapIsFull) {
            MemoryShortage.ranOut();
        }
        return false;
    }

    /** Tells whether a task could start that has nothing in the pool's queue, for want of memory. */
    boolean hasUnqueued() {
        return hasUnqueued;
    }

    /** Returns such a task for a worker, if there still is one. */
    @Nullable
    LaneTask takeUnqueued() {
        lock.lock();
        try {
            LaneTask task = unqueued.first();
            if (task != null) {
                unqueued.remove(task);
            } else if (tickets < sorted.order.startable()) {
                task = sorted.startNext(Parker.system.nanoTime());
            } else {
                return null;
            }
            queue.countArrivalElsewhere();
            publishCounts();
            return task;
        } finally {
            lock.unlock();
        }
    }

    /** Returns the task that a worker gets for a ticket, if there still is one. */
    @Nullable
    LaneTask redeemTicket() {
        lock.lock();
        try {
            tickets--;
            if (sorted.order.startable() > 0) {
                return sorted.startNext(Parker.system.nanoTime());
            }
            queue.countWithdrawal();
            return null;
        } finally {
            lock.unlock();
        }
    }

    /** Replaces a ticket that somebody other than a worker has taken. The caller then wakes a worker. */
    void replaceTicket() {
        lock.lock();
        try {
            tickets--;
            balanceTickets();
        } finally {
            lock.unlock();
        }
    }

    /** Returns how many tasks this has made ready for workers, unannounced. */
    int finish(LaneTask task) {
        Standing<LaneTask> standing = task.standing;
        if (standing == null) {
            return 0;
        }
        lock.lock();
        try {
            if (task.isSettled && standing.tenant.hasThreadLimit()) {
                standing.tenant.settled.decrementAndGet();
            }
            sorted.finish(standing, Parker.system.nanoTime());
            return balanceTickets();
        } finally {
            lock.unlock();
            sideLines.signal(standing.tenant);
        }
    }

    /** Takes out a task that is ready, to run it or to drop it, and tells whether it was there. */
    boolean remove(LaneTask task, boolean toRun) {
        Slot slot = task.slot;
        if (slot != null && queue.withdraw(task, slot)) {
            return true;
        }
        lock.lock();
        try {
            Standing<LaneTask> standing = task.standing;
            if (unqueued.remove(task)) {
                publishCounts();
                return true;
            }
            if (standing == null || !standing.isReady()) {
                return false;
            }
            if (toRun) {
                sorted.startOutOfTurn(standing, Parker.system.nanoTime());
            } else {
                sorted.leave(standing, Parker.system.nanoTime());
            }
            takeBackSpareTickets();
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Forgets a task that was removed while it was a follower. */
    void dropFollower(LaneTask task) {
        Standing<LaneTask> standing = task.standing;
        if (standing != null) {
            lock.lock();
            try {
                sorted.leave(standing, Parker.system.nanoTime());
            } finally {
                lock.unlock();
            }
        }
    }

    /** Returns a sorted or unqueued task that passes the test, which must not call the user's code. */
    @Nullable
    LaneTask find(Predicate<LaneTask> test) {
        lock.lock();
        try {
            LaneTask task = unqueued.find(test);
            return task != null ? task : taskOf(sorted.order.find(standing -> test.test(standing.task)));
        } finally {
            lock.unlock();
        }
    }

    /** Returns a sorted task that is next, or nearly so. */
    @Nullable
    LaneTask first() {
        lock.lock();
        try {
            return taskOf(sorted.order.first());
        } finally {
            lock.unlock();
        }
    }

    /** Returns the oldest sorted task of the lowest priority, among those that have no key and no tenant. */
    @Nullable
    LaneTask leastUrgent() {
        lock.lock();
        try {
            return taskOf(
                    sorted.order.leastUrgent(sorted.tenants.nobody.member, standing -> standing.task.key == null));
        } finally {
            lock.unlock();
        }
    }

    private static @Nullable LaneTask taskOf(@Nullable Standing<LaneTask> standing) {
        return standing == null ? null : standing.task;
    }

    /** Returns the task, ready or not, that has the earliest deadline. */
    @Nullable
    LaneTask firstDue() {
        lock.lock();
        try {
            return taskOf(sorted.firstDue());
        } finally {
            lock.unlock();
        }
    }

    /** Moves every task to the list, as a {@link LaneTask} if it has one. The list must have room for them. */
    void drainTo(List<Runnable> entries) {
        lock.lock();
        try {
            long now = Parker.system.nanoTime();
            for (LaneTask task = unqueued.first(); task != null; task = unqueued.first()) {
                entries.add(task);
                unqueued.remove(task);
            }
            while (sorted.order.ready() > 0) {
                Standing<LaneTask> standing = Objects.requireNonNull(sorted.order.first());
                entries.add(standing.task);
                sorted.leave(standing, now);
            }
            for (Runnable element = queue.poll(); element != null; element = queue.poll()) {
                if (element == TICKET) {
                    tickets--;
                } else {
                    entries.add(element);
                }
            }
        } finally {
            takeBackSpareTickets();
            lock.unlock();
        }
    }

    private void issueTicket() {
        queue.addQuietlyUntimed(TICKET, null);
        tickets++;
    }

    /** Returns how many more tasks workers can now take. */
    private int balanceTickets() {
        int owed = Math.max(sorted.order.startable() - tickets, 0);
        boolean hasMemory = true;
        while (hasMemory && tickets < sorted.order.startable()) {
            hasMemory = tryToQueue(null);
        }
        takeBackSpareTickets();
        return owed;
    }

    /** The counts come first, so that no task is ever missing both from them and from the pool's queue. */
    private void takeBackSpareTickets() {
        publishCounts();
        while (tickets > sorted.order.startable() && queue.withdraw(TICKET)) {
            tickets--;
        }
    }

    private void publishCounts() {
        int startable = sorted.order.startable();
        int outside = sorted.order.ready() - Math.min(startable, tickets) + unqueued.size();
        boolean isOwed = tickets < startable || unqueued.size() > 0;
        if (outside != outsideQueue || isOwed != hasUnqueued) {
            outsideQueue = outside;
            hasUnqueued = isOwed;
        }
    }
}
