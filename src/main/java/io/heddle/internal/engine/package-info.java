/** What every pool has: its run state, its workers, admission, rejection and shutdown. */
@NullMarked
package io.heddle.internal.engine;

import org.jspecify.annotations.NullMarked;
