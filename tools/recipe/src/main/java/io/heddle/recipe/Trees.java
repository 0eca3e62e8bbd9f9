package io.heddle.recipe;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openrewrite.Cursor;
import org.openrewrite.Tree;
import org.openrewrite.java.JavaIsoVisitor;
import org.openrewrite.java.tree.Expression;
import org.openrewrite.java.tree.J;
import org.openrewrite.java.tree.JContainer;
import org.openrewrite.java.tree.JRightPadded;
import org.openrewrite.java.tree.JavaType;
import org.openrewrite.java.tree.Space;
import org.openrewrite.java.tree.TypeTree;
import org.openrewrite.marker.Markers;

/** Small questions about OpenRewrite's trees, and small pieces of them. */
final class Trees {
    static final String EXECUTORS = "java.util.concurrent.Executors";

    private Trees() {}

    /** Returns a class's name without type arguments, or an empty string for any other type. */
    static String nameOf(@Nullable JavaType type) {
        return type instanceof JavaType.FullyQualified named ? named.getFullyQualifiedName() : "";
    }

    static String simpleName(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }

    static boolean isFactory(JavaType.@Nullable Method method) {
        return method != null
                && nameOf(method.getDeclaringType()).equals(EXECUTORS)
                && method.getName().startsWith("new");
    }

    /** Returns a cursor at each node of one kind. */
    static <T extends J> List<Cursor> find(J root, Class<T> kind) {
        List<Cursor> found = new ArrayList<>();
        new JavaIsoVisitor<List<Cursor>>() {
            @Override
            public J preVisit(J node, List<Cursor> cursors) {
                if (kind.isInstance(node)) {
                    cursors.add(getCursor());
                }
                return node;
            }
        }.visit(root, found);
        return found;
    }

    /** Returns the classes that a file declares or names, by their simple names. */
    static Map<String, String> typesByName(J.CompilationUnit file) {
        Stream<JavaType> declared = find(file, J.ClassDeclaration.class).stream()
                .map(own -> own.<J.ClassDeclaration>getValue().getType());
        return Stream.concat(declared, file.getTypesInUse().getTypesInUse().stream())
                .map(Trees::nameOf)
                .collect(Collectors.toMap(
                        name -> simpleName(name.replace('$', '.')), name -> name, (first, second) -> first));
    }

    /** Writes a text that stands for a class, in the place of another. */
    static TypeTree typeName(String text, String className, @Nullable J inPlaceOf) {
        TypeTree name = TypeTree.build(text);
        TypeTree typed = name.withType(JavaType.ShallowClass.build(className));
        return inPlaceOf == null ? typed : typed.withPrefix(inPlaceOf.getPrefix());
    }

    static J.NewClass newInstance(TypeTree type) {
        Expression nothing = new J.Empty(Tree.randomId(), Space.EMPTY, Markers.EMPTY);
        return new J.NewClass(
                Tree.randomId(),
                Space.EMPTY,
                Markers.EMPTY,
                null,
                Space.EMPTY,
                type.withPrefix(Space.SINGLE_SPACE),
                JContainer.build(List.of(JRightPadded.build(nothing))),
                null,
                null);
    }

    static J.TypeCast cast(TypeTree type, Expression value) {
        return new J.TypeCast(
                Tree.randomId(),
                value.getPrefix(),
                Markers.EMPTY,
                new J.ControlParentheses<>(
                        Tree.randomId(), Space.EMPTY, Markers.EMPTY, JRightPadded.build(type.withPrefix(Space.EMPTY))),
                value.withPrefix(Space.SINGLE_SPACE));
    }
}
