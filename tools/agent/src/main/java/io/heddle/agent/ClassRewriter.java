package io.heddle.agent;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * Moves the pools that one class creates. Heddle's pools extend the JDK's and the added code has no branch, so the class's stack map
 * frames stay true.
 */
final class ClassRewriter {
    /** The methods that Heddle's pools have and the JDK's do not. */
    static final Set<String> ADDED_METHODS = Set.of(
            "awaitIdle", "diagnose", "lane", "resize", "setTiming", "shutdownAndDrain", "shutdownGracefully", "stats");

    private final ClassNode type;
    private final Library library;
    private final DataFlows flows = new DataFlows();
    private final QueueChoice queues;
    private final MethodReferences references;

    ClassRewriter(ClassNode type, Library library, Options.Queue queue, ClassFiles files) {
        this.type = type;
        this.library = library;
        queues = new QueueChoice(queue, type, files, flows);
        references = new MethodReferences(library, queue, files.loader);
    }

    /** Returns the outcomes in the order of the sites. */
    List<Outcome> rewrite(List<Site> sites) throws AnalyzerException {
        String clash = clashingMethod();
        List<Outcome> outcomes = new ArrayList<>();
        for (Site site : sites) {
            outcomes.add(
                    site.instruction() instanceof MethodInsnNode call
                            ? rewrite(site.method(), call, clash)
                            : references.rewrite(site));
        }
        if (Jdk.isPool(type.superName) && clash == null) {
            String twin = library.twinOf(type.superName);
            // In a generic signature, the superclass is followed by the interfaces and preceded by the type parameters.
            if (type.signature != null) {
                type.signature = type.signature.replaceFirst("(^|>)L" + type.superName + ";", "$1L" + twin + ";");
            }
            type.superName = twin;
        }
        return outcomes;
    }

    /** Whoever took such a pool for one of Heddle's would call this method for Heddle's. */
    private @Nullable String clashingMethod() {
        for (MethodNode method : type.methods) {
            if (ADDED_METHODS.contains(method.name)
                    && (method.access & (ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC)) == 0) {
                return method.name;
            }
        }
        return null;
    }

    private Outcome rewrite(MethodNode method, MethodInsnNode call, @Nullable String clash) throws AnalyzerException {
        return call.owner.equals(Jdk.EXECUTORS)
                ? rewriteFactory(method, call)
                : rewriteConstructor(method, call, clash);
    }

    private Outcome rewriteFactory(MethodNode method, MethodInsnNode call) throws AnalyzerException {
        if (!Factories.hasTwin(call.name)) {
            return Factories.noTwin(call.name);
        }
        if (Factories.showsQueue(call.name) && !queues.mayReplaceQueueOfFactory(method, call)) {
            new Snippets(library, method).spellOutFactory(call);
            return Outcome.WITH_JDKS_QUEUE;
        }
        call.owner = library.twinOf(call.owner);
        return Outcome.WITH_HEDDLES_QUEUE;
    }

    private Outcome rewriteConstructor(MethodNode method, MethodInsnNode call, @Nullable String clash)
            throws AnalyzerException {
        // Without an allocation, this is a subclass's call of its superclass's constructor.
        TypeInsnNode allocation = flows.of(type, method).allocationOf(call, 0);
        if (allocation == null && clash != null) {
            return Outcome.leftAlone("the subclass has a method " + clash + " of its own, as Heddle's pools do");
        }
        boolean isScheduler = call.owner.equals(Jdk.SCHEDULER);
        boolean replacesQueue = !isScheduler && queues.mayReplaceQueueOfConstructor(method, call, allocation);
        if (replacesQueue) {
            new Snippets(library, method).replaceQueue(call);
        }
        call.owner = library.twinOf(call.owner);
        if (allocation != null) {
            allocation.desc = call.owner;
        }
        return isScheduler || replacesQueue ? Outcome.WITH_HEDDLES_QUEUE : Outcome.WITH_OWN_QUEUE;
    }
}
