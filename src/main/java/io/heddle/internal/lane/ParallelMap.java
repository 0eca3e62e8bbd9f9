package io.heddle.internal.lane;

import io.heddle.internal.sync.Parker;
import java.util.Deque;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The results of one call of {@code Lane.map}. The thread that reads them also reads the input and submits the tasks.
 *
 * <p>Any thread may end the map, by a failure or by closing it. It sets {@code ending} and then cancels the calls in the
 * window, while the reader adds a call to the window and then reads {@code ending}. So no call escapes.
 */
final class ParallelMap<T extends @Nullable Object, R extends @Nullable Object> implements Spliterator<R> {
    /** See {@link LaneSubmitter#offer}. */
    interface Entrance {
        boolean offer(LaneCall<?> call, boolean must);
    }

    private static final long SLOW_READ_NANOS = 1_000_000;

    private final Spliterator<T> input;
    private final int maxInFlight;
    private final Function<T, LaneCall<R>> calls;
    private final Entrance pool;

    /** The calls whose results have not been read, the oldest first. */
    private final Deque<LaneCall<R>> window = new ConcurrentLinkedDeque<>();

    /** The future that failed first, or a cancelled one. */
    private final AtomicReference<@Nullable CompletableFuture<R>> ending = new AtomicReference<>();

    // Only the reader uses these.
    private int inFlight;
    private boolean inputHasEnded;
    private boolean inputIsSlow;
    private boolean hasSeenTheEnd;

    /** The newest call in the window, while the pool has had no room for it. */
    private @Nullable LaneCall<R> unsubmitted;

    private ParallelMap(Spliterator<T> input, int maxInFlight, Function<T, LaneCall<R>> calls, Entrance pool) {
        this.input = input;
        this.maxInFlight = maxInFlight;
        this.calls = calls;
        this.pool = pool;
    }

    static <T extends @Nullable Object, R extends @Nullable Object> Stream<R> of(
            Stream<T> input, int maxInFlight, Function<T, LaneCall<R>> calls, Entrance pool) {
        var map = new ParallelMap<>(input.spliterator(), maxInFlight, calls, pool);
        return StreamSupport.stream(map, false).onClose(map::cancel).onClose(input::close);
    }

    @Override
    public boolean tryAdvance(Consumer<? super R> action) {
        try {
            fillWindow();
            LaneCall<R> next = window.peekFirst();
            if (next == null) {
                throwIfEnded();
                return false;
            }
            R result = resultOf(next);
            window.removeFirst();
            inFlight--;
            action.accept(result);
            return true;
        } catch (Throwable failure) {
            cancel();
            throw failure;
        }
    }

    /** It waits for room only if there is no result to wait for, and keeps no result waiting for a slow input. */
    private void fillWindow() {
        while (ending.get() == null) {
            if (unsubmitted != null) {
                if (!offer(unsubmitted)) {
                    return;
                }
                unsubmitted = null;
            } else if (inFlight == maxInFlight || inputHasEnded || (inputIsSlow && hasResult())) {
                return;
            } else {
                long start = Parker.system.nanoTime();
                inputHasEnded = !input.tryAdvance(this::addToWindow);
                inputIsSlow = Parker.system.nanoTime() - start > SLOW_READ_NANOS;
            }
        }
        if (!hasSeenTheEnd) {
            hasSeenTheEnd = true;
            cancelWindow();
        }
    }

    private boolean hasResult() {
        return inFlight > 0 && window.getFirst().future.isDone();
    }

    private boolean offer(LaneCall<R> call) {
        try {
            return pool.offer(call, inFlight == 1);
        } catch (RejectedExecutionException refusal) {
            throw Thread.currentThread().isInterrupted()
                    ? new CompletionException(new InterruptedException(refusal.getMessage()))
                    : refusal;
        }
    }

    private void addToWindow(T element) {
        LaneCall<R> call = calls.apply(element);
        CompletableFuture<R> future = call.future;
        call.future.whenDone(() -> {
            if (future.isCompletedExceptionally()) {
                endWith(future);
            }
        });
        window.addLast(call);
        inFlight++;
        unsubmitted = call;
    }

    private R resultOf(LaneCall<R> call) {
        call.help(call.future);
        try {
            if (call.future.isCompletedExceptionally()) {
                endWith(call.future);
                throwIfEnded();
            }
            return call.future.get();
        } catch (ExecutionException | CancellationException failed) {
            endWith(call.future);
            throwIfEnded();
            throw new AssertionError("A failed future gave a result", failed);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new CompletionException(interrupt);
        }
    }

    private void throwIfEnded() {
        CompletableFuture<R> failed = ending.get();
        if (failed != null) {
            R unused = failed.join();
        }
    }

    private void cancel() {
        endWith(CompletableFuture.failedFuture(new CancellationException("The stream was closed")));
    }

    private void endWith(CompletableFuture<R> failed) {
        if (ending.compareAndSet(null, failed)) {
            cancelWindow();
        }
    }

    /** The newest first, or interrupting one task would free its worker to start the next. */
    private void cancelWindow() {
        for (Iterator<LaneCall<R>> newestFirst = window.descendingIterator(); newestFirst.hasNext(); ) {
            CompletableFuture<R> future = newestFirst.next().future;
            if (!future.isDone()) {
                future.cancel(true);
            }
        }
    }

    @Override
    public @Nullable Spliterator<R> trySplit() {
        return null;
    }

    @Override
    public long estimateSize() {
        return Long.MAX_VALUE;
    }

    @Override
    public int characteristics() {
        return ORDERED;
    }
}
