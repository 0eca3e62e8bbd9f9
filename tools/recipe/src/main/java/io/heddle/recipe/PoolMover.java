package io.heddle.recipe;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.openrewrite.ExecutionContext;
import org.openrewrite.java.JavaVisitor;
import org.openrewrite.java.JavadocVisitor;
import org.openrewrite.java.tree.Expression;
import org.openrewrite.java.tree.J;
import org.openrewrite.java.tree.JavaType;
import org.openrewrite.java.tree.TypeTree;

/** Makes the one-line changes in one file. It replaces names and keeps everything around them, so the formatting stays. */
final class PoolMover extends JavaVisitor<ExecutionContext> {
    private static final String HEDDLE_EXECUTORS = "io.heddle.HeddleExecutors";
    private static final String HEDDLE_QUEUE = "io.heddle.HeddleQueue";
    private static final int QUEUE_ARGUMENT = 4;

    private record Note(J place, String text) {}

    private final List<Note> leftAlone = new ArrayList<>();
    private final Set<String> replacedClasses = new TreeSet<>();
    private final J.CompilationUnit file;
    private final Map<String, String> typesByName;
    private final Subclasses subclasses;
    private final Variables variables;
    private final Obstacles obstacles;

    PoolMover(J.CompilationUnit file, Subclasses subclasses, QueueCasts casts) {
        this.file = file;
        this.subclasses = subclasses;
        typesByName = Trees.typesByName(file);
        variables = new Variables(file);
        obstacles = new Obstacles(file, casts, variables);
    }

    /** Returns a line for each place that was left alone, with the reason. */
    List<String> notes() {
        return leftAlone.stream()
                .map(note -> file.getSourcePath() + ":" + Texts.lineOf(note.place(), file) + ": " + note.text())
                .toList();
    }

    /** An import stays for as long as its name is anywhere in the file, since types may be missing from a tree. */
    @Override
    public J visitCompilationUnit(J.CompilationUnit original, ExecutionContext context) {
        var moved = (J.CompilationUnit) super.visitCompilationUnit(original, context);
        Set<String> names = Trees.find(moved.withImports(List.of()), J.Identifier.class).stream()
                .map(identifier -> identifier.<J.Identifier>getValue().getSimpleName())
                .collect(Collectors.toSet());
        replacedClasses.stream()
                .filter(name -> !names.contains(Trees.simpleName(name)))
                .forEach(this::removeImport);
        return moved;
    }

    /** A reference in a comment stays as it is. */
    @Override
    protected JavadocVisitor<ExecutionContext> getJavadocVisitor() {
        return new JavadocVisitor<>(new JavaVisitor<>());
    }

    @Override
    public J visitMethodInvocation(J.MethodInvocation original, ExecutionContext context) {
        var call = (J.MethodInvocation) super.visitMethodInvocation(original, context);
        JavaType.Method method = call.getMethodType();
        if (method != null && Trees.isFactory(method) && mayMoveFactory(method)) {
            removeImport(Trees.EXECUTORS + "." + method.getName());
            JavaType.Method twin = twinOf(method);
            return call.withSelect((Expression) rename(Trees.EXECUTORS, HEDDLE_EXECUTORS, call.getSelect()))
                    .withMethodType(twin)
                    .withName(call.getName().withType(twin));
        }
        Twin built = Twin.builtBy(call);
        if (method != null
                && built != null
                && isUnhindered(
                        built.original, method.getParameterTypes().isEmpty() ? null : "the builder is given its class")
                && mayMove(built, null)) {
            J.NewClass pool = Trees.newInstance(name(built.replacement, null));
            J.MethodInvocation configured = call.withName(call.getName().withSimpleName("configure"))
                    .withMethodType(method.withName("configure"))
                    .withArguments(List.of(pool));
            return keepTypeIfNeeded(configured, built, null);
        }
        boolean callsMovedSuperclass =
                call.getSimpleName().equals("super") && getCursor().<Boolean>getNearestMessage("moves", false);
        return callsMovedSuperclass ? call.withArguments(replaceQueue(call.getArguments())) : call;
    }

    @Override
    public J visitMemberReference(J.MemberReference original, ExecutionContext context) {
        var reference = (J.MemberReference) super.visitMemberReference(original, context);
        JavaType.Method method = reference.getMethodType();
        Expression owner = reference.getContaining();
        if (method != null && Trees.isFactory(method) && mayMoveFactory(method)) {
            return reference
                    .withContaining((Expression) rename(Trees.EXECUTORS, HEDDLE_EXECUTORS, owner))
                    .withMethodType(twinOf(method));
        }
        Twin twin = reference.getReference().getSimpleName().equals("new") ? Twin.of(owner.getType()) : null;
        if (twin == null) {
            return reference;
        }
        boolean isInferred = Inference.dependsOnTypeOf(getCursor(), variables);
        return isUnhindered(
                        twin.original,
                        isInferred ? "the compiler infers a type from it" : obstacles.toClass(twin, getCursor()))
                ? reference
                        .withContaining((Expression) rename(twin.original, twin.replacement, owner))
                        .withMethodType(null)
                : reference;
    }

    @Override
    public J visitNewClass(J.NewClass original, ExecutionContext context) {
        var created = (J.NewClass) super.visitNewClass(original, context);
        TypeTree type = created.getClazz();
        Twin twin = type == null ? null : Twin.of(type.getType());
        J.Block body = created.getBody();
        if (twin == null || !mayMove(twin, body == null ? null : Subclasses.clash(twin, null, body))) {
            return created;
        }
        J.NewClass moved = created.withClazz(rename(twin.original, twin.replacement, type))
                .withConstructorType(null)
                .withArguments(replaceQueue(created.getArguments()));
        return body == null ? keepTypeIfNeeded(moved, twin, type) : moved;
    }

    @Override
    public J visitClassDeclaration(J.ClassDeclaration original, ExecutionContext context) {
        TypeTree parent = original.getExtends();
        Twin twin = parent == null ? null : Twin.of(parent.getType());
        boolean moves = twin != null && mayMove(twin, subclasses.clashOf(original));
        getCursor().putMessage("moves", moves);
        var declaration = (J.ClassDeclaration) super.visitClassDeclaration(original, context);
        return twin != null && moves
                ? declaration.withExtends(rename(twin.original, twin.replacement, parent))
                : declaration;
    }

    /** Replaces a plain queue that is made on the spot, since no other code holds that. */
    private List<Expression> replaceQueue(List<Expression> arguments) {
        if (arguments.size() <= QUEUE_ARGUMENT
                || !(arguments.get(QUEUE_ARGUMENT) instanceof J.NewClass queue)
                || !isPlainQueue(queue)
                || !isUnhindered(
                        Trees.nameOf(queue.getType()),
                        obstacles.toReplacing(Trees.nameOf(queue.getType()), getCursor()))) {
            return arguments;
        }
        String queueClass = Trees.nameOf(queue.getType());
        TypeTree type = queue.getClazz() instanceof J.ParameterizedType generic
                ? generic.withClazz(rename(queueClass, HEDDLE_QUEUE, generic.getClazz()))
                        .withType(JavaType.ShallowClass.build(HEDDLE_QUEUE))
                : rename(queueClass, HEDDLE_QUEUE, queue.getClazz());
        List<Expression> replaced = new ArrayList<>(arguments);
        replaced.set(QUEUE_ARGUMENT, queue.withClazz(type).withConstructorType(null));
        return replaced;
    }

    private static boolean isPlainQueue(J.NewClass queue) {
        JavaType.Method constructor = queue.getConstructorType();
        return Set.of(QueueCasts.LINKED, QueueCasts.ARRAY).contains(Trees.nameOf(queue.getType()))
                && queue.getBody() == null
                && constructor != null
                && (constructor.getParameterTypes().isEmpty()
                        || constructor.getParameterTypes().equals(List.of(JavaType.Primitive.Int)));
    }

    private Expression keepTypeIfNeeded(Expression moved, Twin twin, @Nullable J oldName) {
        return Inference.dependsOnTypeOf(getCursor(), variables)
                ? Trees.cast(name(twin.original, oldName), moved)
                : moved;
    }

    private boolean mayMoveFactory(JavaType.Method method) {
        return isUnhindered("Executors." + method.getName(), obstacles.toFactory(method.getName(), getCursor()));
    }

    private boolean mayMove(Twin twin, @Nullable String clash) {
        return isUnhindered(
                twin.original,
                clash == null
                        ? obstacles.toClass(twin, getCursor())
                        : "a subclass has or calls a method " + clash + ", which Heddle's class has too");
    }

    private boolean isUnhindered(String what, @Nullable String obstacle) {
        if (obstacle != null) {
            leftAlone.add(new Note(
                    getCursor().getValue(), what.replaceFirst("^([a-z]+\\.)+", "") + " stays, because " + obstacle));
        }
        return obstacle == null;
    }

    private static JavaType.Method twinOf(JavaType.Method factory) {
        return factory.withDeclaringType(JavaType.ShallowClass.build(HEDDLE_EXECUTORS));
    }

    private TypeTree rename(String oldClass, String newClass, @Nullable J oldName) {
        replacedClasses.add(oldClass);
        return name(newClass, oldName);
    }

    private TypeTree name(String className, @Nullable J inPlaceOf) {
        boolean isNameTaken = !typesByName
                .getOrDefault(Trees.simpleName(className), className)
                .equals(className);
        if (inPlaceOf instanceof J.FieldAccess || isNameTaken) {
            return Trees.typeName(className, className, inPlaceOf);
        }
        maybeAddImport(className, false);
        return Trees.typeName(Trees.simpleName(className), className, inPlaceOf);
    }

    /** OpenRewrite would also unfold an import with a star, so such a one is not mentioned to it. */
    private void removeImport(String name) {
        if (file.getImports().stream()
                .anyMatch(each -> each.getQualid().toString().equals(name))) {
            maybeRemoveImport(name);
        }
    }
}
