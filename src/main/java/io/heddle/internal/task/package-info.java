/** What a task is while it is in a pool. The seam is {@link io.heddle.internal.task.PoolTask}. */
@NullMarked
package io.heddle.internal.task;

import org.jspecify.annotations.NullMarked;
