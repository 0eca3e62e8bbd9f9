/** Gives each task of a pool a deadline: refuses those that cannot meet it, and ends those that miss it. */
@NullMarked
package io.heddle.internal.deadline;

import org.jspecify.annotations.NullMarked;
