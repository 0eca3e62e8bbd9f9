package io.heddle.agent;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** The JDK's pools, under the names that class files use. */
final class Jdk {
    static final String PACKAGE = "java/util/concurrent/";
    static final String EXECUTORS = PACKAGE + "Executors";
    static final String POOL = PACKAGE + "ThreadPoolExecutor";
    static final String SCHEDULER = PACKAGE + "ScheduledThreadPoolExecutor";
    static final String CONSTRUCTOR = "<init>";

    /** What a plain pool can be held as. */
    static final Set<String> TYPES_OF_POOL = Set.of(
            "java/lang/AutoCloseable",
            "java/lang/Object",
            PACKAGE + "Executor",
            PACKAGE + "ExecutorService",
            PACKAGE + "AbstractExecutorService",
            POOL);

    private static final int UTF8_TAG = 1;

    private Jdk() {}

    static boolean isPool(@Nullable String className) {
        return POOL.equals(className) || SCHEDULER.equals(className);
    }

    static boolean createsPool(String owner, String method) {
        return owner.equals(EXECUTORS) ? method.startsWith("new") : isPool(owner) && method.equals(CONSTRUCTOR);
    }

    /** This runs for every class, so it decodes none of the constants. */
    static boolean isMentionedIn(ClassReader file) {
        for (int item = 1; item < file.getItemCount(); item++) {
            int offset = file.getItem(item);
            if (offset > 0
                    && file.readByte(offset - 1) == UTF8_TAG
                    && (isAt(file, offset, EXECUTORS) || isAt(file, offset, POOL) || isAt(file, offset, SCHEDULER))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isAt(ClassReader file, int offset, String text) {
        if (file.readUnsignedShort(offset) != text.length()) {
            return false;
        }
        for (int index = 0; index < text.length(); index++) {
            if (file.readByte(offset + 2 + index) != text.charAt(index)) {
                return false;
            }
        }
        return true;
    }
}
