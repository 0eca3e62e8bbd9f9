/** Lanes: order by key, fair shares, priorities, and the futures that go with them. */
@NullMarked
package io.heddle.internal.lane;

import org.jspecify.annotations.NullMarked;
