/**
 * Lets a pool find its own size. The controller is a pure function of samples, and {@link
 * io.heddle.internal.selfsizing.SizingPatrol} connects it to a pool.
 */
@NullMarked
package io.heddle.internal.selfsizing;

import org.jspecify.annotations.NullMarked;
