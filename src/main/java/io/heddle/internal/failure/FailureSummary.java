package io.heddle.internal.failure;

import org.jspecify.annotations.Nullable;

/** How many failures nobody has read, and one of them if any is still at hand. */
record FailureSummary(long count, @Nullable Throwable example) {}
