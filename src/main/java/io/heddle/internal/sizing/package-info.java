/** The rules for how many workers a pool has, each with the order in which it admits tasks. */
@NullMarked
package io.heddle.internal.sizing;

import org.jspecify.annotations.NullMarked;
