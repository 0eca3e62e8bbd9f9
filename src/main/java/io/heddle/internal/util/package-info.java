/** Argument checks, text, and what the library does when memory or stack runs out. */
@NullMarked
package io.heddle.internal.util;

import org.jspecify.annotations.NullMarked;
