/** The pools' futures, {@code invokeAll} and {@code invokeAny}. */
@NullMarked
package io.heddle.internal.future;

import org.jspecify.annotations.NullMarked;
