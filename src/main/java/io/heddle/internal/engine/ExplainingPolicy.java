package io.heddle.internal.engine;

import java.util.concurrent.ThreadPoolExecutor;

/**
 * The default handler of a pool from a builder. A handler is not told why a task was rejected, so the {@link Rejector}
 * recognises this class and throws the exception itself. When another handler delegates to it, it is an ordinary
 * {@code AbortPolicy}.
 */
public final class ExplainingPolicy extends ThreadPoolExecutor.AbortPolicy {}
