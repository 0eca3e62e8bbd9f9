package io.heddle.agent;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.IRETURN;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Keeps a subclass of a pool on the default methods of its interfaces. A superclass's method wins over those, so Heddle's {@code resize}
 * would silently take the place of an interface's. Such a subclass gets a method that calls the interface's.
 */
final class DefaultMethods {
    private DefaultMethods() {}

    /** Call this before the superclass is changed. It tells whether it has added a method. */
    static boolean keep(ClassNode type, ClassFiles files) {
        List<ClassNode> lineage = lineageBelowPool(type, files);

        int before = type.methods.size();
        // A class file from before Java 8 may not call a default method.
        boolean mayForward = !lineage.isEmpty() && (type.version & 0xffff) >= Opcodes.V1_8;
        for (String direct : mayForward ? type.interfaces : List.<String>of()) {
            Map<String, Set<String>> offered = declarersFrom(List.of(direct), files);
            for (var method : offered.entrySet()) {
                if (isMostSpecific(method.getKey(), method.getValue(), lineage, files)) {
                    type.methods.add(forwarder(direct, method.getKey()));
                }
            }
        }
        return type.methods.size() > before;
    }

    /** Returns the class and its superclasses up to the JDK's pool, or nothing if it is no pool. */
    private static List<ClassNode> lineageBelowPool(ClassNode type, ClassFiles files) {
        List<ClassNode> lineage = new ArrayList<>();
        ClassNode next = type;
        while (next != null) {
            lineage.add(next);
            if (Jdk.isPool(next.superName)) {
                return lineage;
            }
            next = next.superName == null || next.superName.startsWith("java/") ? null : files.read(next.superName);
        }
        return List.of();
    }

    /** For the name and descriptor of each default method that Heddle might hide, returns the interfaces that declare it. */
    private static Map<String, Set<String>> declarersFrom(List<String> interfaces, ClassFiles files) {
        Map<String, Set<String>> declarers = new TreeMap<>();
        Set<String> seen = new HashSet<>();
        Deque<String> pending = new ArrayDeque<>(interfaces);
        while (!pending.isEmpty()) {
            String name = pending.pop();
            ClassNode type = name.startsWith("java/") || !seen.add(name) ? null : files.read(name);
            if (type == null) {
                continue;
            }
            pending.addAll(type.interfaces);
            for (MethodNode method : type.methods) {
                if (ClassRewriter.ADDED_METHODS.contains(method.name)
                        && (method.access & (ACC_ABSTRACT | ACC_PRIVATE | ACC_STATIC)) == 0) {
                    declarers
                            .computeIfAbsent(method.name + method.desc, any -> new HashSet<>())
                            .add(name);
                }
            }
        }
        return declarers;
    }

    /** Tells whether no class declares the method, and no interface but the given ones. */
    private static boolean isMostSpecific(
            String method, Set<String> declarers, List<ClassNode> lineage, ClassFiles files) {
        List<String> interfaces = new ArrayList<>();
        for (ClassNode type : lineage) {
            interfaces.addAll(type.interfaces);
            for (MethodNode declared : type.methods) {
                if (method.equals(declared.name + declared.desc)) {
                    return false;
                }
            }
        }
        return declarers.equals(declarersFrom(interfaces, files).get(method));
    }

    private static MethodNode forwarder(String anInterface, String method) {
        String name = method.substring(0, method.indexOf('('));
        String descriptor = method.substring(name.length());
        var forwarder = new MethodNode(ACC_PUBLIC | ACC_SYNTHETIC, name, descriptor, null, null);
        forwarder.visitVarInsn(ALOAD, forwarder.maxLocals++);
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            forwarder.visitVarInsn(parameter.getOpcode(ILOAD), forwarder.maxLocals);
            forwarder.maxLocals += parameter.getSize();
        }
        forwarder.visitMethodInsn(INVOKESPECIAL, anInterface, name, descriptor, true);
        forwarder.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
        forwarder.maxStack = forwarder.maxLocals + 1;
        return forwarder;
    }
}
