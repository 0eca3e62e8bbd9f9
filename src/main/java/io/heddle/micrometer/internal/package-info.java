/** The meters that {@code HeddleMetrics} and the Spring integration share. This package is no part of the API. */
@NullMarked
package io.heddle.micrometer.internal;

import org.jspecify.annotations.NullMarked;
