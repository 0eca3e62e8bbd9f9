package io.heddle;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A view of a pool that gives its tasks a key, a tenant, a priority or a deadline. Get one from {@link
 * HeddleExecutor#lane}. A lane is immutable, thread-safe and cheap to make, and needs no closing. Each option returns a
 * new lane, in which it replaces any earlier value, and the options combine.
 *
 * <p>A lane's tasks count toward the pool's capacity, statistics, decorator, deadline, size and shutdown like any other.
 * Of the tasks that their keys allow to start, the highest priority goes first, and within a priority the tenants take
 * turns.
 */
public interface Lane extends Executor {
    /**
     * Runs the tasks that have equal keys one at a time, in the order of their submission, whichever lane of the pool they
     * came through. Each happens-before the next. A task that fails, expires or is cancelled lets the next go on, once its
     * code has returned. No worker waits for a key, and a key that has no tasks takes no memory.
     *
     * <p>A refused task waits under {@link Rejections#blockFor}, is dropped under the JDK's {@code DiscardPolicy}, and under
     * any other handler makes its submission throw, since that handler could run it out of turn.
     *
     * @param key any object with {@code equals} and {@code hashCode}; if either throws, so does that submission
     * @return the new lane
     */
    Lane inOrder(Object key);

    /**
     * Gives the tasks a fair share of the workers' time. Tenants that have tasks waiting get time in proportion to their
     * {@linkplain Share weights}, and tasks without a tenant count together as one of weight 1. As the queue fills, the
     * tenant that has the most of it is refused first.
     *
     * @param name the tenant's name, which must not be blank
     * @return the new lane
     */
    Lane tenant(String name);

    /**
     * Starts the tasks before those of a lower priority. A running task is never interrupted for that. Tasks that have
     * waited {@linkplain HeddleExecutorBuilder#strictPriorityFor too long} get up to a quarter of the starts.
     *
     * @param priority any number; a higher one goes first, and the default is 0
     * @return the new lane
     */
    Lane priority(int priority);

    /**
     * Gives each task this long, from its submission, to finish. One whose deadline passes in the queue never runs, and one
     * whose deadline passes while it runs is interrupted. Its future fails with a {@link
     * java.util.concurrent.TimeoutException}, which for a task given to {@code execute} goes to the failure listener. If
     * the pool has a shorter {@linkplain HeddleExecutorBuilder#deadline deadline}, that applies.
     *
     * @param deadline positive
     * @return the new lane
     */
    Lane deadline(Duration deadline);

    /**
     * Submits a task, and returns a future that controls it. Completing the future in any way, as {@code cancel(true)} and
     * {@code orTimeout} do, frees the task's place in the queue, or interrupts it if it is running. Only {@code
     * cancel(false)} lets a running task finish.
     *
     * <p>An async stage that names no executor runs on this lane, without the key, with a fresh deadline, and in the
     * context that the pool's decorator finds when the stage is added. A failure that nobody reads is reported. A task that
     * waits for a later task of its own key makes that one fail as a deadlock.
     *
     * @param task the task
     * @param <T> the type of its result
     * @return the future, which is cancelled if the pool drops the task
     * @throws java.util.concurrent.RejectedExecutionException if the pool refuses the task, and its handler throws
     */
    <T extends @Nullable Object> CompletableFuture<T> call(Callable<T> task);

    /**
     * Like {@link #call}, for a task that has no result.
     *
     * @param task the task
     * @return the future
     */
    CompletableFuture<@Nullable Void> run(Runnable task);

    /**
     * Applies a function to the elements of a stream in parallel, each as a task of this lane, and returns the results in
     * the order of the input. Nothing starts until a result is asked for, and the input may be endless. When the pool is
     * full it waits for room. One of the pool's own tasks may call it, even in a pool of one thread.
     *
     * <p>The first failure cancels the other tasks, and the stream throws a {@link java.util.concurrent.CompletionException}
     * with that failure as its cause. So it does if the caller is interrupted, and the interrupt stays set. Closing the
     * stream cancels its tasks, and closes the input.
     *
     * @param input the elements, which are read on the thread that reads the results
     * @param maxInFlight the most elements that have been read and whose results have not been, at least 1
     * @param function what to do with each
     * @param <T> the type of the elements
     * @param <R> the type of the results
     * @return the results, as a stream to close
     */
    <T extends @Nullable Object, R extends @Nullable Object> Stream<R> map(
            Stream<T> input, int maxInFlight, Mapper<? super T, ? extends R> function);

    /**
     * A function for {@link #map}, which may throw a checked exception.
     *
     * @param <T> the type of its argument
     * @param <R> the type of its result
     */
    @FunctionalInterface
    interface Mapper<T extends @Nullable Object, R extends @Nullable Object> {
        /**
         * Works out one result.
         *
         * @param element an element of the input
         * @return its result
         * @throws Exception if there is none
         */
        R apply(T element) throws Exception;
    }
}
