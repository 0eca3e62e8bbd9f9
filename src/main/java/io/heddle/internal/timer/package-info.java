/** The scheduler: its tasks, its queue, and its policies. */
@NullMarked
package io.heddle.internal.timer;

import org.jspecify.annotations.NullMarked;
