package io.heddle.agent;

import io.heddle.HeddlePools;
import org.jspecify.annotations.Nullable;

/**
 * One copy of Heddle: the application's or the agent's. Pools move to the application's wherever it has one, so that its own meters and
 * reports show them, and it keeps the release that it chose.
 */
record Library(String prefix, Module module) {
    /** Without a separator at its end, so that relocating the agent's copy leaves this text as it is. */
    static final String USUAL_PACKAGE = "io.heddle";

    /** Returns null if the loader can see no copy. This initializes no class, since the loader's lock may be held. */
    static @Nullable Library visibleTo(ClassLoader loader) {
        Class<?> entry = find(entryOf(USUAL_PACKAGE), loader);
        if (entry == null) {
            entry = find(HeddlePools.class.getName(), loader);
        }
        return entry == null ? null : new Library(entry.getPackageName().replace('.', '/') + '/', entry.getModule());
    }

    /** Returns the name of a copy's {@code HeddlePools}. Release 0.1.0 has none, and so is passed over. */
    static String entryOf(String packageName) {
        return String.join(".", packageName, "HeddlePools");
    }

    static @Nullable Class<?> find(String className, @Nullable ClassLoader loader) {
        try {
            return Class.forName(className, false, loader);
        } catch (ClassNotFoundException hidden) {
            return null;
        }
    }

    String twinOf(String jdkClass) {
        return prefix
                + switch (jdkClass) {
                    case Jdk.EXECUTORS -> "HeddleExecutors";
                    case Jdk.POOL -> "HeddleExecutor";
                    case Jdk.SCHEDULER -> "HeddleScheduledExecutor";
                    default -> throw new IllegalArgumentException(jdkClass + " has no twin");
                };
    }

    String queue() {
        return prefix + "HeddleQueue";
    }
}
