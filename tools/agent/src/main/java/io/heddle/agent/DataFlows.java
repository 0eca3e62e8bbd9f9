package io.heddle.agent;

import java.util.IdentityHashMap;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Analyzes each method once. */
final class DataFlows {
    private final IdentityHashMap<MethodNode, DataFlow> byMethod = new IdentityHashMap<>();

    DataFlow of(ClassNode type, MethodNode method) throws AnalyzerException {
        DataFlow flow = byMethod.get(method);
        if (flow == null) {
            flow = new DataFlow(type, method);
            byMethod.put(method, flow);
        }
        return flow;
    }
}
