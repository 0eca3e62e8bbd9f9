/** The list of all pools, and what is wrong with each. It only watches, and decides no task's fate. */
@NullMarked
package io.heddle.internal.diagnosis;

import org.jspecify.annotations.NullMarked;
