package io.heddle.internal.diagnosis;

import io.heddle.HeddlePool;
import io.heddle.internal.agent.Agents;
import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.util.StackRoom;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every pool that has not terminated, by the place that created it. It refers to pools weakly, and otherwise holds only
 * text, so it keeps no pool and no class loader alive. The class's monitor guards it, and no other code runs under that.
 */
public final class PoolRegistry {
    private static final Map<String, Place> PLACES = new HashMap<>();
    private static final ReferenceQueue<Member> COLLECTED = new ReferenceQueue<>();
    private static final @Nullable EndedPools ENDED = Agents.isHeddlesPresent() ? new EndedPools() : null;
    private static long added;

    private PoolRegistry() {}

    /** One pool. Only that pool refers to it strongly. */
    public static final class Member implements PoolListener {
        public final HeddlePool pool;

        /** The line that created the pool. */
        public final String place;

        /** Null until the pool is first used. */
        volatile @Nullable WatchedPool watched;

        private volatile @Nullable Entry entry;

        /** Call this from the pool's constructor. */
        public Member(HeddlePool pool) {
            this.pool = pool;
            // One line may create thousands of pools, which then share the text.
            place = CreationPlace.of(pool.getClass()).intern();
        }

        /** Call this at the end of the pool's constructor, since other threads can find the pool from then on. */
        public void register() {
            StackRoom.require();
            add(this);
        }

        public void attach(WatchedPool parts) {
            watched = parts;
        }

        @Override
        public void poolTerminated() {
            WatchedPool parts = watched;
            if (ENDED != null && parts != null) {
                try {
                    ENDED.terminated(parts.stats());
                } catch (VirtualMachineError | RuntimeException noStatistics) {
                    // The heap is full, or the user's queue has thrown. The pool must terminate all the same.
                }
            }
            remove(entry);
        }
    }

    private record Place(String name, Set<Entry> entries) {}

    private static final class Entry extends WeakReference<Member> {
        final Place place;
        final long number;

        Entry(Member member, Place place, long number) {
            super(member, COLLECTED);
            this.place = place;
            this.number = number;
        }
    }

    private static synchronized void add(Member member) {
        dropCollected();
        Place place = PLACES.get(member.place);
        if (place == null) {
            place = new Place(member.place, new HashSet<>());
            PLACES.put(place.name, place);
        }
        var entry = new Entry(member, place, added++);
        member.entry = entry;
        place.entries.add(entry);
    }

    private static synchronized boolean remove(@Nullable Entry entry) {
        if (entry == null || !entry.place.entries.remove(entry)) {
            return false;
        }
        if (entry.place.entries.isEmpty()) {
            PLACES.remove(entry.place.name);
        }
        return true;
    }

    private static void dropCollected() {
        for (Reference<?> entry = COLLECTED.poll(); entry != null; entry = COLLECTED.poll()) {
            if (remove((Entry) entry) && ENDED != null) {
                ENDED.collected(((Entry) entry).place.name);
            }
        }
    }

    /** Describes the pools that are gone. Only under Heddle's agent are they remembered. */
    public static String reportOfEnded() {
        return ENDED == null ? "" : ENDED.report();
    }

    /** Returns the pools, the oldest first. */
    public static List<Member> all() {
        List<Entry> entries = new ArrayList<>();
        synchronized (PoolRegistry.class) {
            dropCollected();
            for (Place place : PLACES.values()) {
                entries.addAll(place.entries);
            }
        }
        return membersOf(entries);
    }

    /** Returns the pools that one place has created, the oldest first. */
    static List<Member> from(String place) {
        List<Entry> entries;
        synchronized (PoolRegistry.class) {
            Place known = PLACES.get(place);
            entries = known == null ? List.of() : List.copyOf(known.entries);
        }
        return membersOf(entries);
    }

    private static List<Member> membersOf(List<Entry> entries) {
        return entries.stream()
                .sorted(Comparator.comparingLong(entry -> entry.number))
                .flatMap(entry -> Stream.ofNullable(entry.get()))
                .toList();
    }
}
