package io.heddle.agent;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Knows which classes descend from one of the JDK's pools. A class is seen before its superclass has loaded, so that may have to be read
 * from its file. The answers are kept by name, up to a bound. Many threads use this at once, and they share only a concurrent map.
 */
final class Ancestry {
    private static final int MOST_KEPT = 20_000;
    private static final int DEEPEST = 100;

    private final Map<String, Boolean> isPoolByName = new ConcurrentHashMap<>();

    /** This runs for every class, so it reads another's file only for one that has an interface from outside the JDK. */
    boolean isPoolWithInterface(ClassReader file, ClassLoader loader) {
        String parent = file.getSuperName();
        Boolean isPool = known(parent);
        if (isPool != null) {
            return remember(file, isPool) && hasForeignInterface(file);
        }
        return hasForeignInterface(file) && remember(file, isPool(parent, loader, 0));
    }

    private static boolean hasForeignInterface(ClassReader file) {
        for (String name : file.getInterfaces()) {
            if (!name.startsWith("java/")) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Boolean known(@Nullable String name) {
        if (name == null || name.startsWith("java/")) {
            return Jdk.isPool(name);
        }
        return isPoolByName.get(name);
    }

    private boolean isPool(String name, ClassLoader loader, int depth) {
        Boolean known = known(name);
        if (known != null) {
            return known;
        }
        byte[] bytes = depth < DEEPEST ? ClassFiles.bytesOf(loader, name) : null;
        if (bytes == null) {
            return false;
        }
        var file = new ClassReader(bytes);
        return remember(file, isPool(file.getSuperName(), loader, depth + 1));
    }

    private boolean remember(ClassReader file, boolean isPool) {
        if ((file.getAccess() & (ACC_FINAL | ACC_INTERFACE)) == 0) {
            if (isPoolByName.size() >= MOST_KEPT) {
                isPoolByName.clear();
            }
            isPoolByName.put(file.getClassName(), isPool);
        }
        return isPool;
    }
}
