/** The order in which waiting tasks start, by priority and by their tenants' shares. It knows nothing of threads. */
@NullMarked
package io.heddle.internal.fairness;

import org.jspecify.annotations.NullMarked;
