package io.heddle.spring;

import org.springframework.core.env.Environment;

/**
 * The bean whose presence makes Tomcat's pools size themselves. It decides their lower bound: the default of ten spare
 * threads would hold a pool that only computes far above its best size, so only a number that someone chose counts.
 */
final class TomcatSelfSizing {
    /** Both Tomcat's and Boot's. */
    private static final int DEFAULT_MIN_SPARE = 10;

    private final int configuredMinSpare;

    TomcatSelfSizing(Environment environment) {
        configuredMinSpare = environment.getProperty("server.tomcat.threads.min-spare", Integer.class, 0);
    }

    /** Takes a connector's settings as it reports them, which is with no more spare threads than its maximum. */
    boolean isLeftAtDefault(int minSpare, int maximum) {
        return minSpare == Math.min(DEFAULT_MIN_SPARE, maximum) && minSpare != Math.min(configuredMinSpare, maximum);
    }
}
