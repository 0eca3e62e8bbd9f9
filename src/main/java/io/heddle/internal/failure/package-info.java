/** Finds and reports the failures in futures that nobody has read. */
@NullMarked
package io.heddle.internal.failure;

import org.jspecify.annotations.NullMarked;
