/**
 * Thread pools that stand in for those of {@code java.util.concurrent}.
 *
 * <p>Every pool keeps five promises:
 *
 * <ol>
 *   <li>A task has exactly one fate: it runs once, is rejected, or is handed back. If {@code execute} throws, the task
 *       does not run later.
 *   <li>While a worker is free, a queued task waits for at most one wake-up or one short park.
 *   <li>Tasks leave a first-in, first-out queue in order.
 *   <li>A pool with nothing queued or running wakes only for keep-alive.
 *   <li>What a thread did before it submitted a task happens before the task, and the task happens before a return
 *       from its future's {@code get} and before the pool is seen to have terminated.
 * </ol>
 */
@NullMarked
package io.heddle;

import org.jspecify.annotations.NullMarked;
