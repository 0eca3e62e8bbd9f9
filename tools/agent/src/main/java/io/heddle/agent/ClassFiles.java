package io.heddle.agent;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Reads other classes of a loader without loading them. */
final class ClassFiles {
    private final ClassLoader loader;

    ClassFiles(ClassLoader loader) {
        this.loader = loader;
    }

    /** Returns null if there is no such file, as for a class that was generated. */
    @Nullable
    ClassNode read(String name) {
        try (InputStream file = loader.getResourceAsStream(name + ".class")) {
            if (file == null) {
                return null;
            }
            var type = new ClassNode();
            new ClassReader(file).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            return type;
        } catch (IOException unreadable) {
            return null;
        }
    }
}
