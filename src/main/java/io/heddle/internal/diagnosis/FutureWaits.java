package io.heddle.internal.diagnosis;

import io.heddle.Finding;
import io.heddle.Finding.Kind;
import io.heddle.internal.engine.Worker;
import io.heddle.internal.task.PoolFuture;
import io.heddle.internal.task.PoolTask;
import io.heddle.internal.task.StageFeeder;
import io.heddle.internal.util.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds pools that are deadlocked on futures. A pool is <em>blocked</em> if each of its workers waits for a future. It is
 * deadlocked if each of those futures needs a worker of a pool that is deadlocked too, which may be the same one.
 */
final class FutureWaits {
    private static final int THREADS_NAMED = 8;

    /** {@code stagePool} is where the worker's task last sent a stage of a {@code CompletableFuture}. */
    private record Wait(
            Thread thread, Object blocker, @Nullable Object stagePool) {}

    private record Blocked(List<Wait> waits, long completed) {}

    /** Each deadlocked pool, and those that its workers wait for. */
    private final Map<WatchedPool, Set<WatchedPool>> awaited = new LinkedHashMap<>();

    private final Map<WatchedPool, Blocked> blocked = new LinkedHashMap<>();

    /** Notes which pools are blocked. It looks at all others only if one of these is. */
    FutureWaits(List<WatchedPool> pools) {
        if (pools.stream().anyMatch(pool -> blockedStateOf(pool) != null)) {
            Stream.concat(
                            pools.stream(),
                            PoolRegistry.all().stream().flatMap(member -> Stream.ofNullable(member.watched)))
                    .forEach(pool -> blocked.computeIfAbsent(pool, FutureWaits::blockedStateOf));
        }
    }

    boolean hasBlockedPool() {
        return !blocked.isEmpty();
    }

    private static @Nullable Blocked blockedStateOf(WatchedPool pool) {
        long completed = pool.workerList.counts().completed();
        List<Wait> waits = new ArrayList<>();
        for (Worker worker : pool.workerList.members()) {
            Thread thread = worker.thread();
            Object blocker = thread == null ? null : LockSupport.getBlocker(thread);
            if (thread == null
                    || !(blocker instanceof Future<?>)
                    || worker.runner().runningTask() < 0) {
                return null;
            }
            waits.add(new Wait(thread, blocker, worker.runner().stagePool()));
        }
        return waits.isEmpty() ? null : new Blocked(waits, completed);
    }

    /** Call this after the watch. Only the pools that have not moved since it began can be deadlocked. */
    void settle() {
        blocked.entrySet().removeIf(entry -> {
            Blocked now = blockedStateOf(entry.getKey());
            return now == null
                    || now.completed != entry.getValue().completed
                    || now.waits.size() != entry.getValue().waits.size();
        });
        var owners = ownersOfAwaitedTasks();
        blocked.forEach((pool, state) -> {
            List<Optional<WatchedPool>> targets = state.waits.stream()
                    .map(wait -> poolAwaitedBy(wait, pool, owners))
                    .toList();
            if (targets.stream().allMatch(Optional::isPresent)) {
                awaited.put(
                        pool,
                        targets.stream()
                                .flatMap(Optional::stream)
                                .collect(Collectors.toCollection(LinkedHashSet::new)));
            }
        });
        boolean hasDropped = true;
        while (hasDropped) {
            hasDropped = awaited.values().removeIf(targets -> !awaited.keySet().containsAll(targets));
        }
    }

    /** Maps each awaited future that is queued to its pool. A pool's state maps to it too, if it has a stage queued. */
    private IdentityHashMap<Object, WatchedPool> ownersOfAwaitedTasks() {
        Set<Object> blockers = Collections.newSetFromMap(new IdentityHashMap<>());
        blocked.values().forEach(state -> state.waits.forEach(wait -> blockers.add(wait.blocker)));
        var owners = new IdentityHashMap<Object, WatchedPool>();
        for (WatchedPool pool : blocked.keySet()) {
            for (Object entry : pool.queue.view().toArray()) {
                Runnable task = PoolTask.innermostOf((Runnable) entry);
                if (blockers.contains(task)) {
                    owners.put(task, pool);
                } else if (task instanceof CompletableFuture.AsynchronousCompletionTask
                        || task instanceof StageFeeder) {
                    owners.put(pool.state, pool);
                }
            }
        }
        return owners;
    }

    private Optional<WatchedPool> poolAwaitedBy(
            Wait wait, WatchedPool own, IdentityHashMap<Object, WatchedPool> owners) {
        if (isStage(wait.blocker)) {
            return Optional.ofNullable(owners.get(wait.stagePool == null ? own.state : wait.stagePool));
        }
        return Optional.ofNullable(owners.get(wait.blocker))
                .or(() -> blocked.keySet().stream()
                        .filter(pool -> wait.blocker instanceof PoolFuture<?> future && future.belongsTo(pool.state))
                        .findFirst());
    }

    private static boolean isStage(Object blocker) {
        return blocker.getClass().getNestHost() == CompletableFuture.class;
    }

    Optional<Finding> findingFor(WatchedPool pool) {
        Set<WatchedPool> targets = awaited.get(pool);
        if (targets == null) {
            return Optional.empty();
        }
        List<WatchedPool> cycle = cycleThrough(pool);
        if (!cycle.isEmpty()) {
            return Optional.of(new Finding(
                    Kind.WAITING_ON_EACH_OTHER,
                    "Pools are deadlocked, as each one's workers wait for tasks in the queue of the next: "
                            + Stream.concat(cycle.stream(), Stream.of(pool))
                                    .map(member -> Text.quote(member.name))
                                    .collect(Collectors.joining(" -> "))
                            + ".",
                    "No task has completed in any of them."
                            + cycle.stream()
                                    .map(member -> Stacks.line(Text.title(member.name) + ": " + describe(member)))
                                    .collect(Collectors.joining()),
                    "Let the waiting go one way only: chain the tasks in place of waiting, or run the awaited ones on a"
                            + " further pool. More threads only put the deadlock off."));
        }
        return targets.contains(pool)
                ? Optional.of(
                        new Finding(
                                Kind.WAITING_ON_ITSELF,
                                "Every worker waits on a future of the same pool, so no thread is free to complete one.",
                                describe(pool),
                                "Run subtasks on another pool, or chain them in place of waiting. More threads only put the deadlock off."))
                : Optional.empty();
    }

    /** Returns the shortest cycle that leads through other pools back to this one, or nothing. */
    private List<WatchedPool> cycleThrough(WatchedPool start) {
        Map<WatchedPool, WatchedPool> reachedFrom = new HashMap<>();
        Deque<WatchedPool> toVisit = new ArrayDeque<>(List.of(start));
        while (!toVisit.isEmpty() && !reachedFrom.containsKey(start)) {
            WatchedPool pool = toVisit.remove();
            for (WatchedPool target : awaited.getOrDefault(pool, Set.of())) {
                if (target != pool && reachedFrom.putIfAbsent(target, pool) == null) {
                    toVisit.add(target);
                }
            }
        }
        Deque<WatchedPool> cycle = new ArrayDeque<>();
        for (WatchedPool pool = reachedFrom.get(start);
                pool != null && cycle.peekFirst() != start;
                pool = reachedFrom.get(pool)) {
            cycle.addFirst(pool);
        }
        return List.copyOf(cycle);
    }

    private String describe(WatchedPool pool) {
        List<Wait> waits = Objects.requireNonNull(blocked.get(pool)).waits;
        String caveat = waits.stream().anyMatch(wait -> isStage(wait.blocker))
                ? " This is inferred from queued stages, since a CompletableFuture does not say what will complete it."
                : "";
        return "All " + waits.size() + " threads "
                + waits.stream()
                        .limit(THREADS_NAMED)
                        .map(wait -> Text.quote(wait.thread.getName()))
                        .toList()
                + " are blocked on such a future, with " + pool.queue.sizeWithoutLocking() + " tasks queued." + caveat;
    }
}
