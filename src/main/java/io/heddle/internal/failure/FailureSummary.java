package io.heddle.internal.failure;

import org.jspecify.annotations.Nullable;

/** How many failures nobody has read, and one of them as an example, if any was kept. */
record FailureSummary(long count, @Nullable Throwable example) {}
