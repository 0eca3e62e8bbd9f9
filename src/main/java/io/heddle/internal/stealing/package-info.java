/** The queue of a pool whose workers each have a queue of their own, and steal from the others. */
@NullMarked
package io.heddle.internal.stealing;

import org.jspecify.annotations.NullMarked;
