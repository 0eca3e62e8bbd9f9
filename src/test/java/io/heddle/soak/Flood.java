package io.heddle.soak;

import io.heddle.soak.Subject.Route;
import java.util.SplittableRandom;

/**
 * One producer's share of a flood of empty tasks. It fills a page and then audits the page before, so the pool is never
 * short of work, memory is bounded, and a stranded task stops the flood.
 */
record Flood(Subject subject, int size, SplittableRandom random) implements Runnable {
    private static final int LARGEST_PAGE = 8_192;

    /** Bounds the threads of a cached pool, which may start one for every task that is outstanding. */
    private static final int HAND_OFF_PAGE = 32;

    @Override
    public void run() {
        var tally = new Tally();
        int pageSize = subject.plan.kind() == Kind.CACHED ? HAND_OFF_PAGE : LARGEST_PAGE >> random.nextInt(3);
        Task[] previous = {};
        for (int left = size; left > 0; left -= pageSize) {
            Task[] page = submitPage(Math.min(left, pageSize));
            if (subject.plan.has(Hazard.RESIZES)) {
                new Resizer(subject, random).change();
            }
            audit(previous, tally);
            previous = page;
        }
        audit(previous, tally);
        subject.ledger.addFlood(tally);
    }

    private Task[] submitPage(int length) {
        Route route = subject.plainRoute();
        var page = new Task[length];
        for (int index = 0; index < length; index++) {
            LaneRoute lane = subject.lanes.nextRoute(random);
            page[index] =
                    lane == null ? Task.immediate(subject.faults, () -> {}) : subject.lanes.taskFor(lane, () -> {});
            subject.send(page[index], lane == null ? route : lane);
        }
        return page;
    }

    /** Newest first, since once that has run there is rarely another to wait for. */
    private void audit(Task[] page, Tally tally) {
        for (int index = page.length - 1; index >= 0; index--) {
            Task task = page[index];
            if (!task.isSettled()) {
                subject.patience.await(task::isSettled, () -> "Stranded in a flood: " + task);
            }
            tally.add(subject.auditor.fateOf(task));
        }
    }
}
