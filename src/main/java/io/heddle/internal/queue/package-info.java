/** Where tasks wait: the {@link io.heddle.internal.queue.WorkQueue} seam, and what a HeddleQueue is made of. */
@NullMarked
package io.heddle.internal.queue;

import org.jspecify.annotations.NullMarked;
