package io.heddle.agent;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Reads other classes of a loader without loading them. */
final class ClassFiles {
    final ClassLoader loader;
    private final String ownName;
    private final byte[] ownBytes;

    /** Takes the class that is being loaded. */
    ClassFiles(ClassLoader loader, String ownName, byte[] ownBytes) {
        this.loader = loader;
        this.ownName = ownName;
        this.ownBytes = ownBytes;
    }

    /** A loader may define one version of a class, and offer its parent's as a file. */
    boolean areWhatIsLoaded() {
        return Arrays.equals(bytesOf(loader, ownName), ownBytes);
    }

    @Nullable
    ClassNode read(String name) {
        byte[] bytes = bytesOf(loader, name);
        if (bytes == null) {
            return null;
        }
        var type = new ClassNode();
        new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return type;
    }

    /** Returns null if there is no such file, as for a class that was generated. */
    static byte @Nullable [] bytesOf(ClassLoader loader, String name) {
        try (InputStream file = loader.getResourceAsStream(name + ".class")) {
            return file == null ? null : file.readAllBytes();
        } catch (IOException unreadable) {
            return null;
        }
    }
}
