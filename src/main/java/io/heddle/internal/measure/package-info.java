/** The raw figures behind a pool's statistics: histograms, and how often to sample. */
@NullMarked
package io.heddle.internal.measure;

import org.jspecify.annotations.NullMarked;
