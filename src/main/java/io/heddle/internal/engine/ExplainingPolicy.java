package io.heddle.internal.engine;

import java.util.concurrent.ThreadPoolExecutor;

/**
 * The default handler of a pool from a builder. The {@link Rejector}, which knows the reason, throws in its place. When
 * another handler delegates to it, it is an ordinary {@code AbortPolicy}.
 */
public final class ExplainingPolicy extends ThreadPoolExecutor.AbortPolicy {}
