/**
 * The Java agent that moves an application's thread pools onto Heddle as its classes load.
 *
 * <p>The agent's jar has a copy of the library, relocated so that it never hides an application's own. Code that runs at start-up
 * or for every class has no lambdas, since a JVM's first lambda is slow to link. It also must not load the JDK's pools, which
 * another agent may have yet to instrument.
 */
@NullMarked
package io.heddle.agent;

import org.jspecify.annotations.NullMarked;
