package io.heddle.agent;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** An instruction that creates one of the JDK's pools, or that refers to a method which does. */
record Site(MethodNode method, AbstractInsnNode instruction, String place) {
    static List<Site> allIn(ClassNode type) {
        List<Site> sites = new ArrayList<>();
        for (MethodNode method : type.methods) {
            // This method repeats the class's serializable method references.
            if (method.name.equals("$deserializeLambda$")) {
                continue;
            }
            int line = -1;
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof LineNumberNode number) {
                    line = number.line;
                } else if (createsPool(instruction)) {
                    String place = Type.getObjectType(type.name).getClassName() + "." + method.name;
                    String source = type.sourceFile == null || line < 0 ? "" : "(" + type.sourceFile + ":" + line + ")";
                    sites.add(new Site(method, instruction, place + source));
                }
            }
        }
        return sites;
    }

    private static boolean createsPool(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return Jdk.createsPool(call.owner, call.name);
        }
        if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            for (Object argument : dynamic.bsmArgs) {
                if (isHandleThatCreatesPool(argument)) {
                    return true;
                }
            }
        }
        return instruction instanceof LdcInsnNode constant && isHandleThatCreatesPool(constant.cst);
    }

    private static boolean isHandleThatCreatesPool(Object constant) {
        return constant instanceof Handle handle && Jdk.createsPool(handle.getOwner(), handle.getName());
    }
}
