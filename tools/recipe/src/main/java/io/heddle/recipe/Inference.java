package io.heddle.recipe;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.openrewrite.Cursor;
import org.openrewrite.java.tree.Expression;
import org.openrewrite.java.tree.J;
import org.openrewrite.java.tree.JavaType;

/**
 * Tells where the compiler infers something from an expression's type. There a subclass can break the build: a {@code List} of Heddle's
 * pools is no {@code List} of the JDK's.
 */
final class Inference {
    private static final Set<String> INFERRED_TYPES = Set.of("var", "val", "lombok.var", "lombok.val");

    private Inference() {}

    static boolean dependsOnTypeOf(Cursor expression, Variables variables) {
        return dependsOnTypeOf(expression, variables, new HashSet<>());
    }

    private static boolean dependsOnTypeOf(Cursor expression, Variables variables, Set<String> visited) {
        Cursor outer = expression.getParentTreeCursor();
        Object parent = outer.getValue();
        if (parent instanceof J.Parentheses || parent instanceof J.Ternary || parent instanceof J.Lambda) {
            return dependsOnTypeOf(outer, variables, visited);
        }
        if (parent instanceof J.Return || parent instanceof J.Yield || parent instanceof J.Case) {
            Cursor owner = outer.dropParentUntil(node -> node instanceof J.Lambda
                    || node instanceof J.MethodDeclaration
                    || node instanceof J.SwitchExpression
                    || node instanceof J.CompilationUnit);
            return owner.getValue() instanceof Expression && dependsOnTypeOf(owner, variables, visited);
        }
        if (parent instanceof J.MethodInvocation call) {
            return call.getSelect() != expression.getValue() && mayBeGeneric(call.getMethodType());
        }
        if (parent instanceof J.NewClass created) {
            return created.getClazz() instanceof J.ParameterizedType;
        }
        String key = Variables.targetOf(expression);
        if (key == null
                || !(parent instanceof J.VariableDeclarations.NamedVariable)
                || !isVar(outer.getParentTreeCursor().getValue())) {
            return false;
        }
        return visited.add(key)
                && (variables.writes(key).stream().anyMatch(write -> write.getValue() instanceof J.Assignment)
                        || variables.reads(key).stream().anyMatch(read -> dependsOnTypeOf(read, variables, visited)));
    }

    private static boolean isVar(J.VariableDeclarations declaration) {
        return INFERRED_TYPES.contains(String.valueOf(declaration.getTypeExpression()));
    }

    private static boolean mayBeGeneric(JavaType.@Nullable Method called) {
        return called == null
                || called.getDeclaringType().getMethods().stream()
                        .anyMatch(method -> method.getName().equals(called.getName())
                                && !method.getDeclaredFormalTypeNames().isEmpty());
    }
}
