/** Lets Java agents that rewrite the JDK's pools carry context into Heddle's tasks too. */
@NullMarked
package io.heddle.internal.agent;

import org.jspecify.annotations.NullMarked;
