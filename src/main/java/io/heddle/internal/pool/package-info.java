/** Picks the parts of a pool, by its profile, and wires them together for the public classes. */
@NullMarked
package io.heddle.internal.pool;

import org.jspecify.annotations.NullMarked;
