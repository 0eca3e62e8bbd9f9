package io.heddle.internal.diagnosis;

import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.sync.Parker;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts the latest events of one sort, such as failures, by their causes. So even a first diagnosis can tell what is
 * happening now from what happened an hour ago. It keeps a fixed number of <em>slices</em>, each of which begins with an
 * event and lasts a quarter of a second at most.
 *
 * <p>Only starting a slice takes the monitor. An event that races with that is counted in the slice before.
 */
final class RecentEvents {
    static final String OTHER_CAUSES = "others";

    private static final long SLICE_NANOS = 250_000_000;
    private static final long PRECISION_NANOS = 1_000_000;
    private static final long MEMORY_NANOS = 60_000_000_000L;
    private static final int MOST_SLICES = 16;
    private static final int MOST_CAUSES = 16;

    private final WorkerList workerList;

    /** The newest first. Replaced under the monitor. */
    private volatile Slice[] slices = new Slice[0];

    /** The events of one cause in one slice. */
    static final class Tally {
        private final AtomicLong count = new AtomicLong();

        /** Weak, since a failure may refer to anything. */
        private volatile @Nullable WeakReference<Throwable> example;

        void keepExample(Throwable failure) {
            WeakReference<Throwable> known = example;
            if (known == null || known.refersTo(null)) {
                example = new WeakReference<>(failure);
            }
        }
    }

    private static final class Slice {
        final Map<String, Tally> causes = new ConcurrentHashMap<>();
        final long start;
        final long completedBefore;
        volatile long end;

        Slice(long start, long completedBefore) {
            this.start = start;
            this.completedBefore = completedBefore;
            end = start;
        }
    }

    /**
     * What has happened from the start of a slice until now.
     *
     * @param completed how many tasks the pool has completed meanwhile
     */
    record Window(long nanos, long completed, Map<String, Long> counts) {
        long events() {
            return counts.values().stream().mapToLong(Long::longValue).sum();
        }

        long count(String cause) {
            return counts.getOrDefault(cause, 0L);
        }

        /** Returns the causes, the commonest first. */
        List<String> causes() {
            return counts.keySet().stream()
                    .sorted(Comparator.comparing(this::count).reversed())
                    .toList();
        }
    }

    RecentEvents(WorkerList workerList) {
        this.workerList = workerList;
    }

    /** It may throw for want of memory. */
    Tally note(String cause) {
        long now = Parker.system.nanoTime();
        Slice[] known = slices;
        Slice slice = isCurrent(known, now) ? known[0] : startSlice(now);
        if (now - slice.end > PRECISION_NANOS) {
            slice.end = now;
        }
        Tally tally = slice.causes.get(cause);
        if (tally == null) {
            var fresh = new Tally();
            Tally first = slice.causes.putIfAbsent(slice.causes.size() < MOST_CAUSES ? cause : OTHER_CAUSES, fresh);
            tally = first == null ? fresh : first;
        }
        tally.count.incrementAndGet();
        return tally;
    }

    private static boolean isCurrent(Slice[] slices, long now) {
        return slices.length > 0 && now - slices[0].start < SLICE_NANOS;
    }

    private synchronized Slice startSlice(long now) {
        if (!isCurrent(slices, now)) {
            var more = new Slice[Math.min(slices.length + 1, MOST_SLICES)];
            more[0] = new Slice(now, workerList.counts().completed());
            System.arraycopy(slices, 0, more, 1, more.length - 1);
            slices = more;
        }
        return slices[0];
    }

    private List<Slice> recentSlices(long now) {
        return Stream.of(slices).filter(slice -> now - slice.end < MEMORY_NANOS).toList();
    }

    /** Tells whether the events are still going on: the silence is shorter than this, or than twice the longest before. */
    boolean areOngoing(long leastSilenceNanos) {
        long now = Parker.system.nanoTime();
        List<Slice> recent = recentSlices(now);
        long silence = leastSilenceNanos;
        for (int index = 1; index < recent.size(); index++) {
            silence = Math.max(silence, 2 * (recent.get(index - 1).start - recent.get(index).end));
        }
        return !recent.isEmpty() && now - recent.get(0).end < silence;
    }

    /** Returns a window for each slice of the last minute, the shortest first. */
    List<Window> windows() {
        long now = Parker.system.nanoTime();
        List<Slice> recent = recentSlices(now);
        long completed = recent.isEmpty() ? 0 : workerList.counts().completed();
        List<Window> windows = new ArrayList<>();
        Map<String, Long> counts = new TreeMap<>();
        for (Slice slice : recent) {
            slice.causes.forEach((cause, tally) -> counts.merge(cause, tally.count.get(), Long::sum));

            windows.add(new Window(
                    Math.max(now - slice.start, 1), completed - slice.completedBefore, new TreeMap<>(counts)));
        }
        return windows;
    }

    /** Returns a recent failure of this cause, if one is still in memory. */
    Optional<Throwable> exampleOf(String cause) {
        return Stream.of(slices)
                .flatMap(slice -> Stream.ofNullable(slice.causes.get(cause)))
                .flatMap(tally -> Stream.ofNullable(tally.example))
                .flatMap(example -> Stream.ofNullable(example.get()))
                .findFirst();
    }
}
