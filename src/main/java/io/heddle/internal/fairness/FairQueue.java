package io.heddle.internal.fairness;

import io.heddle.internal.util.Chain;
import io.heddle.internal.util.Heap;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides which task starts next: the highest priority, within that the tenant with the least {@link Usage}, and within
 * that the task that was ready first.
 *
 * <p>A <em>line</em> holds one tenant's ready tasks of one priority, and a <em>level</em> holds the lines of one priority.
 * A line that is not empty is in its level's heap, unless it was set aside because its tenant had all the threads that it
 * may. Such a tenant gets its best line back as soon as it may start another task.
 *
 * <p>So that no task is starved, the lines are also visited in turn, one for each start. If the visited line's first task
 * has waited too long, it goes next. Only one start in four may be given away like that, or a pool in which every task
 * waits long would lose its priorities when it most needs them.
 *
 * <p>It is not thread-safe and reads no clock. Only {@link #join} needs memory.
 *
 * @param <T> the class of the tasks
 */
public final class FairQueue<T> {
    private static final int STARTS_PER_OVERDUE_TASK = 4;

    /** Usage grows while tasks run, so the heap's order is corrected at its top, by this many steps for each start. */
    private static final int MOST_CORRECTIONS = 8;

    private static final int MOST_LEVELS_COUNTED = 32;
    private static final int TASKS_IN_EXPECTED_LENGTH = 8;
    private static final long FIRST_EXPECTED_NANOS = 1_000_000;

    /** What the queue knows of one tenant. */
    public static final class Member<T> {
        private final int weight;
        private final int maxRunning;
        private final Heap<Line<T>> setAside = new Heap<>((one, other) -> Level.ORDER.compare(one.level, other.level));
        private int ready;
        private int running;

        /** Negative until a task has ended. */
        private long expectedNanos = -1;

        /** The latest line to have lost its last task. It is kept, so that a pause does not wipe out its usage. */
        private @Nullable Line<T> idleLine;

        public Member(int weight, int maxRunning) {
            this.weight = weight;
            this.maxRunning = maxRunning;
        }

        /** Returns how many more tasks could be ready and yet not have to wait for the tenant's own. It may be negative. */
        public int spareThreads() {
            return maxRunning - running - ready;
        }

        /** Returns how long its tasks have lately run, or 0 if none has ended. */
        public long expectedNanos() {
            return Math.max(expectedNanos, 0);
        }

        private long chargeNanos() {
            return expectedNanos < 0 ? FIRST_EXPECTED_NANOS : expectedNanos;
        }

        private boolean isAtItsLimit() {
            return running >= maxRunning;
        }

        private int startable() {
            return Math.max(Math.min(ready, maxRunning - running), 0);
        }
    }

    /** One task, from {@link #join} until {@link #leave} or {@link #finish}. */
    public static final class Entry<T> extends Chain.Link<Entry<T>> {
        public final T task;
        private final Line<T> line;
        private final long joined;
        private long started;
        private long expectedNanos;

        private Entry(T task, Line<T> line, long joined) {
            this.task = task;
            this.line = line;
            this.joined = joined;
        }

        public boolean isReady() {
            return line.ready.contains(this);
        }
    }

    private static final class Line<T> extends Heap.Node<Line<T>> {
        final Member<T> member;
        final Level<T> level;
        final Usage usage;
        final Chain<Entry<T>> ready = new Chain<>();
        final Visit<T> visit = new Visit<>(this);
        int entries;
        boolean isSetAside;

        /** Whether the tenant has only just begun to compete, and has started nothing since. */
        boolean isNewcomer;

        // Its place in the level's heap: the usage when it was last looked at, and then the order of arrival, with
        // newcomers first.
        double rank;
        long arrival;

        Line(Member<T> member, Level<T> level) {
            this.member = member;
            this.level = level;
            usage = new Usage(member.weight);
        }
    }

    private static final class Visit<T> extends Chain.Link<Visit<T>> {
        final Line<T> line;

        Visit(Line<T> line) {
            this.line = line;
        }
    }

    private static final class Level<T> extends Heap.Node<Level<T>> {
        static final Comparator<Level<?>> ORDER = (one, other) -> other.priority.compareTo(one.priority);

        /** Boxed, so that taking the level out of its map needs no memory. */
        final Integer priority;

        final Map<Member<T>, Line<T>> lines = new HashMap<>();
        final Heap<Line<T>> competing = new Heap<>((one, other) -> one.rank != other.rank
                ? Double.compare(one.rank, other.rank)
                : Long.compare(one.arrival, other.arrival));
        int entries;
        int ready;
        long readyNanos;
        long competingWeight;
        long newcomersInARow;

        /** The most that a tenant had spent when it got its turn. */
        double clock;

        Level(Integer priority) {
            this.priority = priority;
        }

        double tasksOf(long nanosEach) {
            return nanosEach == 0 ? ready : (double) readyNanos / nanosEach;
        }
    }

    private final long overdueNanos;
    private final NavigableMap<Integer, Level<T>> levels = new TreeMap<>();
    private final Heap<Level<T>> competingLevels = new Heap<Level<T>>(Level.ORDER);
    private final Chain<Visit<T>> visits = new Chain<>();

    /** The latest level to have lost its last task. It is kept, so that a light load does not make one for each task. */
    private @Nullable Level<T> idleLevel;

    private int ready;
    private int startable;
    private long arrivals;
    private int startsUntilOverdueTask;

    /** Priorities are strict for tasks that have waited for less than {@code overdueNanos}. */
    public FairQueue(long overdueNanos) {
        this.overdueNanos = overdueNanos;
    }

    public int ready() {
        return ready;
    }

    /** Returns how many of the ready tasks could start now, within their tenants' limits on threads. */
    public int startable() {
        return startable;
    }

    /** Adds a task that is not ready yet. */
    public Entry<T> join(T task, Member<T> member, int priority, long since) {
        Level<T> level = levels.computeIfAbsent(priority, Level::new);
        Line<T> line = level.lines.get(member);
        if (line == null) {
            line = new Line<>(member, level);
            level.lines.put(member, line);
        }
        var entry = new Entry<>(task, line, since);
        level.entries++;
        line.entries++;
        return entry;
    }

    /** Lets a task compete. {@code hasWaited} says whether it was held back, so that its tenant has not been idle. */
    public void makeReady(Entry<T> entry, boolean hasWaited, long now) {
        Line<T> line = entry.line;
        line.ready.addLast(entry);
        entry.expectedNanos = line.member.chargeNanos();
        line.level.readyNanos += entry.expectedNanos;
        count(line, 1, 0);
        if (line.ready.size() == 1) {
            visits.addLast(line.visit);
            compete(line, hasWaited, now);
        }
    }

    /** Chooses the next task and starts it. There must be a {@linkplain #startable startable} one. */
    public Entry<T> startNext(long now) {
        Line<T> best = bestLine(now);
        Line<T> overdue = overdueLineInPlaceOf(best, now);
        if (overdue == null) {
            best.level.newcomersInARow = best.isNewcomer ? best.level.newcomersInARow + 1 : 0;
            best.level.clock = Math.max(best.level.clock, best.usage.spent(now));
        }
        Entry<T> entry = Objects.requireNonNull((overdue == null ? best : overdue).ready.first());
        start(entry, now);
        return entry;
    }

    /** Starts a task out of turn, even beyond its tenant's limit. */
    public void start(Entry<T> entry, long now) {
        Line<T> line = entry.line;
        takeOut(entry);
        entry.started = now;
        entry.expectedNanos = line.member.chargeNanos();
        line.usage.started(now, entry.expectedNanos);
        line.isNewcomer = false;
        count(line, 0, 1);
        afterChange(line, now);
    }

    /** Returns for how long the task ran. */
    public long finish(Entry<T> entry, long now) {
        Line<T> line = entry.line;
        Member<T> member = line.member;
        long nanos = now - entry.started;
        member.expectedNanos = member.expectedNanos < 0
                ? nanos
                : member.expectedNanos + (nanos - member.expectedNanos) / TASKS_IN_EXPECTED_LENGTH;
        line.usage.ended(entry.started, entry.expectedNanos, now);
        if (line.level.competing.first() == null) {
            // Nobody else wanted the time, so it is not held against the tenant.
            line.level.clock = Math.max(line.level.clock, line.usage.spent(now));
        }
        count(line, 0, -1);
        leave(entry, now);
        return nanos;
    }

    /** Removes a task that will not start. */
    public void leave(Entry<T> entry, long now) {
        Line<T> line = entry.line;
        takeOut(entry);
        afterChange(line, now);
        if (--line.entries == 0 && line.member.idleLine != line) {
            forget(line.member);
            line.member.idleLine = line;
        }
        if (--line.level.entries == 0 && idleLevel != line.level) {
            if (idleLevel != null && idleLevel.entries == 0) {
                levels.remove(idleLevel.priority);
            }
            idleLevel = line.level;
        }
    }

    /** Drops what is kept of the tenant's past. */
    public void forget(Member<T> member) {
        Line<T> line = member.idleLine;
        if (line != null && line.entries == 0) {
            line.level.lines.remove(member);
        }
        member.idleLine = null;
    }

    private void takeOut(Entry<T> entry) {
        if (!entry.isReady()) {
            return;
        }
        Line<T> line = entry.line;
        line.ready.remove(entry);
        line.level.readyNanos -= entry.expectedNanos;
        count(line, -1, 0);
        if (line.ready.size() == 0) {
            visits.remove(line.visit);
            withdraw(line);
        }
    }

    private void count(Line<T> line, int moreReady, int moreRunning) {
        Member<T> member = line.member;
        startable -= member.startable();
        member.ready += moreReady;
        member.running += moreRunning;
        startable += member.startable();
        line.level.ready += moreReady;
        ready += moreReady;
    }

    private void afterChange(Line<T> line, long now) {
        if (!line.isSetAside && line.ready.size() > 0) {
            rerank(line, line.usage.charged(now));
        }
        Line<T> returning = line.member.setAside.first();
        if (returning != null && !line.member.isAtItsLimit()) {
            withdraw(returning);
            compete(returning, true, now);
        }
    }

    /** A tenant that has been idle starts no lower than the one that is next. One that was held back keeps a task's credit. */
    private void compete(Line<T> line, boolean hasWaited, long now) {
        Level<T> level = line.level;
        Line<T> next = hasWaited ? level.competing.first() : correctedFirst(level, now);
        if (next == null) {
            level.clock = hasWaited ? level.clock : Math.max(level.clock, line.usage.spent(now));
            competingLevels.add(level);
        }
        double floor = next == null || hasWaited ? level.clock : next.usage.spent(now);
        line.isNewcomer = !hasWaited && line.usage.spent(now) <= floor;
        line.usage.raiseTo(floor, now);
        line.rank = line.usage.charged(now);
        line.arrival = arrivals++ + (line.isNewcomer ? Long.MIN_VALUE : 0);
        level.competing.add(line);
        level.competingWeight += line.member.weight;
    }

    /** Takes the line out of whichever heap it is in. */
    private void withdraw(Line<T> line) {
        Level<T> level = line.level;
        if (line.isSetAside) {
            line.member.setAside.remove(line);
            line.isSetAside = false;
            return;
        }
        level.competing.remove(line);
        level.competingWeight -= line.member.weight;
        if (level.competing.first() == null) {
            competingLevels.remove(level);
        }
    }

    private @Nullable Line<T> correctedFirst(Level<T> level, long now) {
        Line<T> line = level.competing.first();
        for (int corrections = 0;
                line != null && corrections < MOST_CORRECTIONS && line.usage.charged(now) > line.rank;
                corrections++) {
            rerank(line, line.usage.charged(now));
            line = level.competing.first();
        }
        return line;
    }

    private void rerank(Line<T> line, double rank) {
        line.level.competing.remove(line);
        line.rank = rank;
        line.level.competing.add(line);
    }

    private Line<T> bestLine(long now) {
        while (true) {
            Line<T> line = Objects.requireNonNull(correctedFirst(Objects.requireNonNull(competingLevels.first()), now));
            if (!line.member.isAtItsLimit()) {
                return line;
            }
            withdraw(line);
            line.isSetAside = true;
            line.member.setAside.add(line);
        }
    }

    /** Besides a higher priority, an endless stream of new tenants could starve a line, since each starts at the front. */
    private @Nullable Line<T> overdueLineInPlaceOf(Line<T> best, long now) {
        Visit<T> visit = Objects.requireNonNull(visits.first());
        Line<T> line = visit.line;
        boolean isStarved = line != best
                && (line.level != best.level
                        || (best.level.newcomersInARow > STARTS_PER_OVERDUE_TASK && !line.isNewcomer))
                && !line.member.isAtItsLimit()
                && now - Objects.requireNonNull(line.ready.first()).joined >= overdueNanos;
        startsUntilOverdueTask = Math.max(startsUntilOverdueTask - 1, 0);
        if (isStarved && startsUntilOverdueTask > 0) {
            return null;
        }
        visits.remove(visit);
        visits.addLast(visit);
        if (!isStarved) {
            return null;
        }
        startsUntilOverdueTask = STARTS_PER_OVERDUE_TASK;
        return line;
    }

    /**
     * Estimates how many of the ready tasks would start before a new one. Given a length, it counts their work as so many tasks
     * of that length.
     */
    public long tasksAhead(Member<T> member, int priority, long nanosEach) {
        double ahead = 0;
        int counted = 0;
        for (Level<T> higher : levels.tailMap(priority, false).values()) {
            if (++counted > MOST_LEVELS_COUNTED) {
                return ready;
            }
            ahead += higher.tasksOf(nanosEach);
        }
        Level<T> level = levels.get(priority);
        Line<T> line = level == null ? null : level.lines.get(member);
        if (line != null) {
            // A newcomer goes next. After that, the others get their shares for each task of this tenant's.
            double own = line.ready.size();
            double withOthers = own * Math.max(line.level.competingWeight, member.weight) / member.weight;
            ahead += Math.max(own, Math.min(withOthers, line.level.tasksOf(nanosEach)));
        }
        return (long) ahead;
    }

    /** Returns how long the first task of a line has waited, or 0 if it has none. */
    public long longestWait(Member<T> member, int priority, long now) {
        Entry<T> first = firstOf(member, levels.get(priority));
        return first == null ? 0 : now - first.joined;
    }

    private @Nullable Entry<T> firstOf(Member<T> member, @Nullable Level<T> level) {
        Line<T> line = level == null ? null : level.lines.get(member);
        return line == null ? null : line.ready.first();
    }

    /** Returns a ready task that is next, or nearly so. */
    public @Nullable T first() {
        Level<T> level = competingLevels.first();
        Visit<T> visit = visits.first();
        Line<T> line = level != null ? level.competing.first() : visit != null ? visit.line : null;
        return line == null ? null : Objects.requireNonNull(line.ready.first()).task;
    }

    /** Returns the tenant's oldest ready task that passes the test, from the lowest priority that has one. */
    public @Nullable T leastUrgent(Member<T> member, Predicate<? super T> test) {
        for (Level<T> level : levels.values()) {
            for (Entry<T> entry = firstOf(member, level); entry != null; entry = entry.next()) {
                if (test.test(entry.task)) {
                    return entry.task;
                }
            }
        }
        return null;
    }

    /** Returns a ready task that passes the test. Within a line, it tries the newest first. */
    public @Nullable T find(Predicate<? super T> test) {
        for (Visit<T> visit = visits.first(); visit != null; visit = visit.next()) {
            for (Entry<T> entry = visit.line.ready.last(); entry != null; entry = entry.previous()) {
                if (test.test(entry.task)) {
                    return entry.task;
                }
            }
        }
        return null;
    }
}
