/** Ends the deadlock in which every worker waits for a task of its own pool. */
@NullMarked
package io.heddle.internal.deadlock;

import org.jspecify.annotations.NullMarked;
