/**
 * Micrometer meters for Heddle's pools. See {@link io.heddle.micrometer.HeddleMetrics}.
 *
 * <p>This package needs {@code io.micrometer:micrometer-core}, which Heddle does not bring with it. A named module that
 * uses it must itself require {@code micrometer.core}.
 */
@NullMarked
package io.heddle.micrometer;

import org.jspecify.annotations.NullMarked;
