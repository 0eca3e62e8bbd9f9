package io.heddle.internal.failure;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Estimates what a throwable, with its causes and suppressed exceptions, keeps in memory. It goes by the declared types
 * of fields, since their values may be inaccessible and may change. Whatever it cannot examine is assumed to be able to
 * refer to any object.
 */
final class FailureShape {
    private static final int MOST_THROWABLES = 64;
    private static final int MOST_CLASSES_PER_THROWABLE = 32;
    private static final int BYTES_PER_THROWABLE = 128;
    private static final int BYTES_PER_FRAME = 80;

    private final Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
    private int classesLeft;
    private long bytes;
    private boolean mayLeadAnywhere;
    private boolean hasUnmeasuredData;
    private boolean hasUnloadableClasses;

    FailureShape(Throwable failure) {
        try {
            examine(failure);
        } catch (Exception | LinkageError | AssertionError | StackOverflowError brokenThrowable) {
            mayLeadAnywhere = true;
        }
    }

    /** Returns an estimate for the messages and stack traces. */
    long bytes() {
        return bytes;
    }

    /** Whether a field could refer to any object, such as the failure's own future. */
    boolean mayLeadAnywhere() {
        return mayLeadAnywhere;
    }

    /** Whether {@link #bytes} covers everything. */
    boolean isFullyMeasured() {
        return !mayLeadAnywhere && !hasUnmeasuredData;
    }

    /**
     * Whether it keeps a custom class loader alive. A throwable refers to the class of each frame of its stack trace.
     */
    boolean hasUnloadableClasses() {
        return hasUnloadableClasses;
    }

    private void examine(@Nullable Throwable failure) {
        if (failure == null || seen.contains(failure)) {
            return;
        }
        if (seen.size() == MOST_THROWABLES) {
            mayLeadAnywhere = true;
            return;
        }
        seen.add(failure);
        ClassLoader loader = failure.getClass().getClassLoader();
        hasUnloadableClasses |= loader != null && !isBuiltIn(loader.getName());
        classesLeft = MOST_CLASSES_PER_THROWABLE;
        examineFields(failure.getClass());
        String message = failure.getMessage();
        bytes += BYTES_PER_THROWABLE + (message == null ? 0 : (long) Character.BYTES * message.length());
        for (StackTraceElement frame : failure.getStackTrace()) {
            bytes += BYTES_PER_FRAME;
            hasUnloadableClasses |= !isBuiltIn(frame.getClassLoaderName()) && !isOfTheJdk(frame.getModuleName());
        }
        examine(failure.getCause());
        for (Throwable suppressed : failure.getSuppressed()) {
            examine(suppressed);
        }
    }

    private static boolean isBuiltIn(@Nullable String loaderName) {
        return "app".equals(loaderName) || "platform".equals(loaderName);
    }

    private static boolean isOfTheJdk(@Nullable String moduleName) {
        return moduleName != null && (moduleName.startsWith("java.") || moduleName.startsWith("jdk."));
    }

    private void examineFields(Class<?> type) {
        for (Class<?> owner = type; owner != null && owner != Throwable.class; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                // A NullPointerException keeps its message, which is measured, in a field of its own.
                if (!Modifier.isStatic(field.getModifiers()) && owner != NullPointerException.class) {
                    examineFieldType(field.getType());
                }
            }
        }
    }

    private void examineFieldType(Class<?> type) {
        if (type.isPrimitive() || type.isEnum() || mayLeadAnywhere) {
            return;
        }
        if (type == String.class || type == BigDecimal.class || type == BigInteger.class) {
            hasUnmeasuredData = true;
        } else if (type.isArray()) {
            hasUnmeasuredData = true;
            examineFieldType(type.getComponentType());
        } else if (Modifier.isFinal(type.getModifiers())
                && !Throwable.class.isAssignableFrom(type)
                && type != Class.class
                && classesLeft-- > 0) {
            examineFields(type);
        } else {
            mayLeadAnywhere = true;
        }
    }
}
