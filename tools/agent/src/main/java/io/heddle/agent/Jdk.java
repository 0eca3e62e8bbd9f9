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

    private static final int METHOD_TAG = 10;

    private Jdk() {}

    static boolean isPool(@Nullable String className) {
        return POOL.equals(className) || SCHEDULER.equals(className);
    }

    static boolean createsPool(String owner, String method) {
        return owner.equals(EXECUTORS) ? method.startsWith("new") : isPool(owner) && method.equals(CONSTRUCTOR);
    }

    /** Tells whether a class refers to a method that creates a pool. This runs for every class, so it decodes few of the constants. */
    static boolean isCalledBy(ClassReader file) {
        for (int item = 1; item < file.getItemCount(); item++) {
            int offset = file.getItem(item);
            if (offset > 0
                    && file.readByte(offset - 1) == METHOD_TAG
                    && mayNamePool(file, offset)
                    && createsPool(file, offset)) {
                return true;
            }
        }
        return false;
    }

    private static boolean mayNamePool(ClassReader file, int method) {
        int owner = file.getItem(file.readUnsignedShort(method));
        int length = file.readUnsignedShort(file.getItem(file.readUnsignedShort(owner)));
        return length == EXECUTORS.length() || length == POOL.length() || length == SCHEDULER.length();
    }

    private static boolean createsPool(ClassReader file, int method) {
        var buffer = new char[file.getMaxStringLength()];
        int nameAndType = file.getItem(file.readUnsignedShort(method + 2));
        return createsPool(file.readClass(method, buffer), file.readUTF8(nameAndType, buffer));
    }
}
