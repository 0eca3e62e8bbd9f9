/** Statistics, reports, JMX and the Flight Recorder. They listen to a pool, and decide no task's fate. */
@NullMarked
package io.heddle.internal.monitor;

import org.jspecify.annotations.NullMarked;
