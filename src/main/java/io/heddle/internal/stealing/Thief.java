package io.heddle.internal.stealing;

import io.heddle.internal.queue.Bookmark;
import io.heddle.internal.queue.Consumers;
import io.heddle.internal.queue.OwnSubmissions;
import io.heddle.internal.queue.Search;
import io.heddle.internal.queue.SegmentList;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sync.Parker;
import org.jspecify.annotations.Nullable;

/**
 * How one worker of a work-stealing pool chooses its tasks. Only that worker's thread uses it.
 *
 * <p>It serves two queues: its own, and the one that it is <em>visiting</em>. They take {@linkplain Turn turns} to come first, and
 * the visits go round all the other queues. So tasks that resubmit themselves starve no queue, not even a blocked worker's. A visit's
 * turn ends early with a task that submits another, since work that has begun is best finished while it is in the cache.
 *
 * <p>A <em>lone</em> task in another worker's queue is most often the next step of what that worker is doing, and is better off
 * in its cache. So it is taken only after it has been seen to wait: for a microsecond, or since the queue's last visit.
 */
final class Thief implements WorkQueue.Taker, Search<Runnable> {
    private static final long LONE_TASK_NANOS = 1_000;

    private final LocalQueues queues;
    private final Consumers<Runnable> idle;
    private final Parker parker;
    private final Turn turn;

    private final Bookmark visitBookmark = Bookmark.padded();

    /** Null before the first wait, and if it got none. Its submissions then go where an outsider's do. */
    private @Nullable OwnQueue own;

    private boolean hasWaited;
    private @Nullable LocalQueue visited;
    private int visitedIndex;
    /** Where the round of visits has got to. Stealing must not move it, or some queue might never be reached. */
    private int roundIndex;

    private boolean visitComesFirst;
    private boolean takesLoneTask;

    /** Where it has just lost a race. */
    private @Nullable LocalQueue contested;

    /** Where it has just left a lone task to the owner, and the front of that queue then. */
    private @Nullable LocalQueue watched;

    private long watchedFront;

    Thief(LocalQueues queues, Consumers<Runnable> idle, Parker parker) {
        this.queues = queues;
        this.idle = idle;
        this.parker = parker;
        turn = new Turn(parker);
    }

    @Override
    public @Nullable Runnable pollNow() {
        OwnQueue queue = own;
        long submitted = queue == null ? 0 : queue.taskEnded();
        boolean wasVisiting = visitComesFirst;
        if (wasVisiting && submitted > 0) {
            visitComesFirst = false;
            if (queue != null && submitted > 1) {
                queue.visitBranched();
            }
        }
        if (turn.isOver()) {
            changeTurn(wasVisiting);
        }
        Runnable task = visitComesFirst ? pollVisited() : null;
        if (task == null && queue != null) {
            task = queue.poll(submitted);
        }
        // The first task has to come through a wait, since a worker that ends a wait sees to it that the pool grows.
        return task != null || !hasWaited ? task : steal();
    }

    private void changeTurn(boolean wasVisiting) {
        boolean mayVisit = own == null ? hasWaited : own.turnEnded();
        visitComesFirst = mayVisit && (queues.keepsOrder ? visitOldestQueue() : !wasVisiting && visitNeglectedQueue());
    }

    private boolean visitOldestQueue() {
        LocalQueue oldest = queues.oldest();
        if (oldest == null || servesAsOwn(oldest)) {
            return false;
        }
        visit(oldest);
        takesLoneTask = true;
        return true;
    }

    private boolean servesAsOwn(LocalQueue queue) {
        return own != null && own.queue == queue && own.expectsTasks();
    }

    /** Looking at a queue that another worker is serving slows both down, so this gives up at the first of those. */
    private boolean visitNeglectedQueue() {
        LocalQueue[] all = queues.all();
        for (int left = all.length; left > 0; left--) {
            visitedIndex = roundIndex;
            LocalQueue queue = visitNext(all);
            roundIndex = visitedIndex;
            if (!servesAsOwn(queue) && !queue.list.isEmpty()) {
                takesLoneTask = queue.isForWorkers && !queue.hasMovedSinceLastVisit();
                return takesLoneTask || !queue.isForWorkers;
            }
        }
        return false;
    }

    private LocalQueue visitNext(LocalQueue[] all) {
        visitedIndex = visitedIndex + 1 < all.length ? visitedIndex + 1 : 0;
        LocalQueue queue = all[visitedIndex];
        visit(queue);
        return queue;
    }

    private void visit(LocalQueue queue) {
        visited = queue;
        visitBookmark.clear();
        takesLoneTask = false;
    }

    private @Nullable Runnable pollVisited() {
        LocalQueue queue = visited;
        if (queue == null || (queue.isForWorkers && !takesLoneTask && !queue.list.seemsToHoldSeveral())) {
            return null;
        }
        if (takesLoneTask) {
            takesLoneTask = false;
        }
        Object result = queue.list.tryPoll(visitBookmark);
        if (result == SegmentList.LOST_RACE) {
            contested = queue;
            return null;
        }
        return (Runnable) result;
    }

    /** Tries each queue once, from the one that it is visiting. It leaves lone tasks alone. */
    private @Nullable Runnable steal() {
        Runnable task = pollVisited();
        return task != null ? task : stealElsewhere();
    }

    private @Nullable Runnable stealElsewhere() {
        LocalQueue[] all = queues.all();
        Runnable task = null;
        for (int left = all.length; task == null && left > 0; left--) {
            visitNext(all);
            task = pollVisited();
        }
        return task;
    }

    @Override
    public @Nullable Object tryPoll() {
        Runnable task = own == null ? null : own.poll(own.taskEnded());
        if (task == null) {
            task = steal();
        }
        return task != null ? task : visitAnyTask() ? SegmentList.LOST_RACE : null;
    }

    /** The next attempt then takes that task, lone or not. */
    private boolean visitAnyTask() {
        LocalQueue[] all = queues.all();
        for (int left = all.length; left > 0; left--) {
            if (!visitNext(all).list.isEmpty()) {
                takesLoneTask = true;
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean isWorthMeasuring() {
        LocalQueue queue = contested;
        contested = null;
        return queue != null && !queue.isForWorkers && queue.saturation.isWorthMeasuring();
    }

    /** If a queue is not, the next attempt takes from it. */
    @Override
    public boolean isWellServed() {
        // A worker's queue is empty while its lone task runs.
        boolean isAnyServed = watched != null && watched.list.approximateFront() != watchedFront;
        watch(isAnyServed ? watched : null);
        LocalQueue[] all = queues.all();
        for (int left = all.length; left > 0; left--) {
            LocalQueue queue = visitNext(all);
            if (!queue.list.isEmpty()) {
                if (queue.isForWorkers ? !ownerKeepsUp(queue) : !queue.saturation.isWellServed()) {
                    takesLoneTask = true;
                    return false;
                }
                isAnyServed = true;
            }
        }
        return isAnyServed;
    }

    private boolean ownerKeepsUp(LocalQueue queue) {
        watch(queue);
        if (queue.list.seemsToHoldSeveral()) {
            return false;
        }
        parker.spinFor(LONE_TASK_NANOS);
        return queue.list.isEmpty()
                || (queue.list.approximateFront() != watchedFront && !queue.list.seemsToHoldSeveral());
    }

    private void watch(@Nullable LocalQueue queue) {
        watched = queue;
        watchedFront = queue == null ? 0 : queue.list.approximateFront();
    }

    @Override
    public @Nullable Runnable poll() {
        for (LocalQueue queue : queues.all()) {
            Runnable task = queue.list.poll();
            if (task != null) {
                return task;
            }
        }
        return null;
    }

    @Override
    public @Nullable Runnable poll(long nanos) throws InterruptedException {
        if (!hasWaited) {
            hasWaited = true;
            claimQueue();
        }
        watched = null;
        turn.readClockSoon();
        return idle.await(this, nanos);
    }

    private void claimQueue() {
        try {

            own = queues.claim();
        } catch (OutOfMemoryError heapIsFull) {
            // It does without.
        }
        if (own == null) {
            queues.hasWorkerWithoutQueue = true;
        }
    }

    @Override
    public @Nullable Runnable take() throws InterruptedException {
        return poll(Parker.FOREVER);
    }

    /** Another thread reads the field plainly, which pairs with nothing. It has seen this worker blocked in a task. */
    @Override
    public @Nullable OwnSubmissions ownSubmissions() {
        return own;
    }

    @Override
    public boolean seldomWaitsUnderLoad() {
        return true;
    }

    @Override
    public void close() {

        if (own != null) {
            queues.release(own);
            own = null;
        }
    }
}
