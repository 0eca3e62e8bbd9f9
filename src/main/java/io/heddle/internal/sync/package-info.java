/** Parking, spinning, locks and padding. Nothing here knows about tasks. */
@NullMarked
package io.heddle.internal.sync;

import org.jspecify.annotations.NullMarked;
