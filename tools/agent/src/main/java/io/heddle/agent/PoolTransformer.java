package io.heddle.agent;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * Sees every class as it loads, and decides which may be rewritten. Many threads call it at once. The JVM does not show it the classes that
 * load during one of its own calls, so a rewritten class must work whether or not any other was rewritten.
 */
final class PoolTransformer implements ClassFileTransformer {
    static final String SECURITY_MANAGER =
            "a security manager would deny Heddle's threads what it allows the JDK's. Add the agent's jar to -Xbootclasspath/a";

    private static final String HEDDLE = Library.USUAL_PACKAGE.replace('.', '/') + '/';

    private final ClassLoader platformLoader = ClassLoader.getPlatformClassLoader();
    private final Ancestry ancestry = new Ancestry();
    private final Instrumentation instrumentation;
    private final Options options;
    private final Places places;

    PoolTransformer(Instrumentation instrumentation, Options options, Places places) {
        this.instrumentation = instrumentation;
        this.options = options;
        this.places = places;
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (loader == null || loader == platformLoader || (name != null && name.startsWith(HEDDLE))) {
            return null;
        }
        ClassReader file;
        try {
            file = new ClassReader(bytes);
        } catch (RuntimeException unreadable) {
            places.add(
                    "Classes that the agent cannot read", Outcome.leftAlone(String.valueOf(unreadable.getMessage())));
            return null;
        }
        if (!ancestry.isPoolWithInterface(file, loader) && !Jdk.isCalledBy(file)) {
            return null;
        }
        // A class that has loaded as it was cannot be given another superclass later.
        if (redefined != null
                && redefined.getSuperclass() != null
                && Jdk.isPool(Type.getInternalName(redefined.getSuperclass()))) {
            return null;
        }
        var type = new ClassNode();
        file.accept(type, 0);
        List<Site> sites = Site.allIn(type);
        try {
            return rewrite(module, new ClassFiles(loader, type.name, bytes), type, sites);
        } catch (AnalyzerException | RuntimeException | LinkageError failure) {
            return leaveAlone(sites, "the agent could not rewrite its class: " + failure);
        }
    }

    private byte @Nullable [] rewrite(Module module, ClassFiles files, ClassNode type, List<Site> sites)
            throws AnalyzerException {

        boolean isChanged = DefaultMethods.keep(type, files);
        Library library = null;
        List<Outcome> outcomes = new ArrayList<>();
        if (!sites.isEmpty()) {
            String objection = objectionTo(files.loader, type);
            library = objection == null ? Library.visibleTo(files.loader) : null;
            if (library == null) {
                leaveAlone(sites, objection == null ? "its class loader cannot see Heddle" : objection);
            } else {
                outcomes = new ClassRewriter(type, library, options.queue(), files).rewrite(sites);
            }
        }

        for (Outcome outcome : outcomes) {
            isChanged |= outcome.isMoved();
        }

        byte[] rewritten = isChanged ? bytesOf(type) : null;
        if (library != null && !module.canRead(library.module())) {
            instrumentation.redefineModule(module, Set.of(library.module()), Map.of(), Map.of(), Set.of(), Map.of());
        }
        for (int index = 0; index < outcomes.size(); index++) {
            places.add(sites.get(index).place(), outcomes.get(index));
        }
        return rewritten;
    }

    /** The class's own stack map frames stay. To compute them would mean loading other classes. */
    private static byte[] bytesOf(ClassNode type) {
        var writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    @SuppressWarnings("removal") // Java 17 still has security managers.
    private @Nullable String objectionTo(ClassLoader loader, ClassNode type) {
        if (!options.includes(type.name)) {
            return "the options leave it out";
        }
        if (System.getSecurityManager() != null && PoolTransformer.class.getClassLoader() != null) {
            return SECURITY_MANAGER;
        }
        return belongsToAnotherAgent(loader) ? "it belongs to another agent" : null;
    }

    /** A JVM's first pool finds out what the other agents do to tasks, so it must not come before they have started. */
    private static boolean belongsToAnotherAgent(ClassLoader loader) {
        Class<?> loaderClass = loader.getClass();
        if (loaderClass.getClassLoader() == null && !loaderClass.getModule().isNamed()) {
            return true;
        }
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getClassName().startsWith("sun.instrument.")
                    && frame.getMethodName().equals("loadClassAndCallPremain")) {
                return true;
            }
        }
        return false;
    }

    private byte @Nullable [] leaveAlone(List<Site> sites, String reason) {
        for (Site site : sites) {
            places.add(site.place(), Outcome.leftAlone(reason));
        }
        return null;
    }
}
