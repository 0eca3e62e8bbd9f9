package io.heddle.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;

/** Every task of one lifetime, from just before it is submitted. A flood audits its own, and adds only their tally. */
final class Ledger {
    private final Queue<Task> tasks = new ConcurrentLinkedQueue<>();
    private final Map<Object, Task> byFuture = new ConcurrentHashMap<>();
    private final Queue<Runnable> handedBack = new ConcurrentLinkedQueue<>();
    private final Tally flooded = new Tally();

    void open(Task task) {
        tasks.add(task);
    }

    void link(Future<?> future, Task task) {
        byFuture.put(future, task);
    }

    /** Returns the task behind an element of the queue, or null if its submitter has not been given that element. */
    Task find(Runnable element) {
        if (element instanceof Task task) {
            return task;
        }
        Task linked = byFuture.get(element);
        return linked != null ? linked : LaneWork.taskIn(element);
    }

    /** These are looked up only at the end, since their submitters may not have returned yet. */
    void handBack(List<Runnable> elements) {
        handedBack.addAll(elements);
    }

    synchronized void addFlood(Tally tally) {
        flooded.addAll(tally);
    }

    /** Returns the tasks that the pool should be getting on with. */
    List<Task> outstanding() {
        return tasks.stream().filter(task -> !task.isSettled() && !task.isFar()).toList();
    }

    List<Task> farTimers() {
        return tasks.stream().filter(Task::isFar).toList();
    }

    /** A worker counts a future that was cut short as completed if it gets to it first, hence the range. */
    synchronized boolean explainsCompleted(long completed) {
        long known = flooded.count(Fate.RAN);
        long possible = 0;
        for (Task task : tasks) {
            known += task.turns();
            possible += task.isCutShort() ? 1 : 0;
        }
        return known <= completed && completed <= known + possible;
    }

    /** Audits what is settled so far, while a shutdown is not yet an excuse for anything. */
    void auditSettled(Auditor auditor) {
        tasks.stream().filter(Task::isSettled).forEach(auditor::fateOf);
    }

    /** Audits everything. The pool has terminated, and every submitter has returned. */
    synchronized Tally close(Auditor auditor) {
        settleHandedBack(auditor.plan().kind().isScheduler());
        var tally = new Tally();
        tally.addAll(flooded);
        tasks.forEach(task -> tally.add(auditor.fateOf(task)));
        return tally;
    }

    /** A scheduler's {@code execute} makes a future that nobody is given. Those can only be matched by number. */
    private void settleHandedBack(boolean hidesFutures) {
        List<Runnable> strangers = new ArrayList<>();
        for (Runnable element : handedBack) {
            Task task = find(element);
            if (task == null) {
                strangers.add(element);
            } else {
                task.meet(Fate.HANDED_BACK);
            }
        }
        List<Task> hidden = tasks.stream()
                .filter(task -> hidesFutures && task.future() == null && !task.isSettled())
                .toList();
        if (strangers.size() > hidden.size()) {
            throw new AssertionError("Doubled: a shutdown handed back what had another fate, among " + strangers);
        }
        hidden.subList(0, strangers.size()).forEach(task -> task.meet(Fate.HANDED_BACK));
    }
}
