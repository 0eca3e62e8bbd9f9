package io.heddle.testing;

import io.heddle.HeddlePool;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what an object keeps alive, without depending on when the collector runs. */
public final class Reachability {
    private Reachability() {}

    /** Follows arrays, the JDK's collections and the instance fields of Heddle's own classes. */
    public static Set<Object> objectsReachableFrom(Object root) {
        Set<Object> found = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Object> pending = new ArrayDeque<>();
        pending.add(root);
        while (!pending.isEmpty()) {
            Object object = pending.remove();
            if (found.add(object)) {
                referencesOf(object).filter(Objects::nonNull).forEach(pending::add);
            }
        }
        return found;
    }

    private static Stream<?> referencesOf(Object object) {
        if (object instanceof Object[] array) {
            return Arrays.stream(array);
        }
        if (object instanceof Collection<?> collection && !isHeddles(object.getClass())) {
            return collection.stream();
        }
        return Stream.<Class<?>>iterate(object.getClass(), Reachability::isHeddles, Class::getSuperclass)
                .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
                .filter(field -> !Modifier.isStatic(field.getModifiers())
                        && !field.getType().isPrimitive())
                .map(field -> read(field, object));
    }

    private static boolean isHeddles(Class<?> type) {
        return HeddlePool.class.getProtectionDomain().equals(type.getProtectionDomain());
    }

    private static Object read(Field field, Object owner) {
        try {
            field.setAccessible(true);
            return field.get(owner);
        } catch (IllegalAccessException denied) {
            throw new LinkageError("Cannot read " + field, denied);
        }
    }
}
