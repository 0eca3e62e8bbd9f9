package io.heddle.recipe;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openrewrite.Cursor;
import org.openrewrite.java.tree.J;
import org.openrewrite.java.tree.JavaType;
import org.openrewrite.java.tree.TypeUtils;

/** Knows which subclasses of pools would clash with Heddle's methods, by themselves or through a subclass of their own. */
final class Subclasses {
    /** For the name of a class that extends a pool directly, the method that clashes and where it is. */
    private final Map<String, String> clashes = new HashMap<>();

    void scan(J.CompilationUnit file) {
        for (Cursor cursor : Trees.find(file, J.ClassDeclaration.class)) {
            J.ClassDeclaration declaration = cursor.getValue();
            scan(file, declaration.getType(), declaration.getBody());
        }
        for (Cursor cursor : Trees.find(file, J.NewClass.class)) {
            J.NewClass created = cursor.getValue();
            if (created.getBody() != null && created.getClazz() != null) {
                scan(file, TypeUtils.asFullyQualified(created.getClazz().getType()), created.getBody());
            }
        }
    }

    private void scan(J.CompilationUnit file, JavaType.@Nullable FullyQualified type, J.Block body) {
        for (JavaType.FullyQualified next = type; next != null && Twin.of(next) == null; next = next.getSupertype()) {
            Twin twin = Twin.of(next.getSupertype());
            String clash = twin == null ? null : clash(twin, type, body);
            if (clash != null) {
                clashes.putIfAbsent(
                        next.getFullyQualifiedName(),
                        clash + " in " + file.getSourcePath().getFileName());
            }
        }
    }

    /** Returns the method that keeps this direct subclass from moving, or null. */
    @Nullable
    String clashOf(J.ClassDeclaration declaration) {
        return clashes.get(Trees.nameOf(declaration.getType()));
    }

    /** Returns a method that a class with this body has, or calls from an outer class, and that Heddle's class would displace. */
    static @Nullable String clash(Twin twin, JavaType.@Nullable FullyQualified type, J.Block body) {
        Stream<String> declared = body.getStatements().stream()
                .filter(J.MethodDeclaration.class::isInstance)
                .map(method -> ((J.MethodDeclaration) method).getSimpleName());
        Stream<String> called = Trees.find(body, J.MethodInvocation.class).stream()
                .map(Cursor::<J.MethodInvocation>getValue)
                .filter(call -> call.getSelect() == null && !twin.isSprings())
                .map(J.MethodInvocation::getSimpleName);
        return Stream.of(declared, called, methodsOf(type))
                .flatMap(names -> names)
                .filter(twin.reservedMethods()::contains)
                .findFirst()
                .orElse(null);
    }

    /** These include its interfaces' methods, and those that Lombok generates. */
    private static Stream<String> methodsOf(JavaType.@Nullable FullyQualified type) {
        return type == null
                ? Stream.empty()
                : Stream.concat(
                        type.getMethods().stream().map(JavaType.Method::getName),
                        type.getInterfaces().stream().flatMap(Subclasses::methodsOf));
    }
}
