package io.heddle.recipe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.openrewrite.Cursor;
import org.openrewrite.java.tree.Flag;
import org.openrewrite.java.tree.J;
import org.openrewrite.java.tree.JavaType;

/**
 * The local variables and private fields of one file, all of whose uses are in that file. Two locals of one method that have the same name
 * are taken as one, which can only make the answers more cautious.
 */
final class Variables {
    private final Map<String, List<Cursor>> mentions = new HashMap<>();

    Variables(J.CompilationUnit file) {
        for (Cursor cursor : Trees.find(file, J.Identifier.class)) {
            String key = keyOf(cursor.getValue());
            if (key != null) {
                Cursor parent = cursor.getParentTreeCursor();
                boolean isQualified =
                        parent.getValue() instanceof J.FieldAccess access && access.getName() == cursor.getValue();
                mentions.computeIfAbsent(key, any -> new ArrayList<>()).add(isQualified ? parent : cursor);
            }
        }
    }

    /** Returns null unless the node names such a variable. */
    static @Nullable String keyOf(@Nullable Object node) {
        Object name = node instanceof J.FieldAccess access ? access.getName() : node;
        JavaType.Variable variable = name instanceof J.Identifier identifier ? identifier.getFieldType() : null;
        if (variable == null
                || (variable.getOwner() instanceof JavaType.FullyQualified && !variable.hasFlags(Flag.Private))) {
            return null;
        }
        return variable.getOwner() + " " + variable.getName();
    }

    /** Returns the variable that an expression initializes or is assigned to, or null. */
    static @Nullable String targetOf(Cursor expression) {
        Object parent = expression.getParentTreeCursor().getValue();
        if (parent instanceof J.VariableDeclarations.NamedVariable variable) {
            return keyOf(variable.getName());
        }
        return parent instanceof J.Assignment assignment ? keyOf(assignment.getVariable()) : null;
    }

    List<Cursor> reads(String key) {
        return mentions.getOrDefault(key, List.of()).stream()
                .filter(mention -> !isWrite(mention))
                .toList();
    }

    /** Returns the declaration and the assignments. */
    List<Cursor> writes(String key) {
        return mentions.getOrDefault(key, List.of()).stream()
                .filter(Variables::isWrite)
                .map(Cursor::getParentTreeCursor)
                .toList();
    }

    private static boolean isWrite(Cursor mention) {
        Object parent = mention.getParentTreeCursor().getValue();
        return (parent instanceof J.VariableDeclarations.NamedVariable variable
                        && variable.getName() == mention.getValue())
                || (parent instanceof J.Assignment assignment && assignment.getVariable() == mention.getValue())
                || (parent instanceof J.InstanceOf test && test.getPattern() == mention.getValue());
    }
}
