package io.heddle.recipe;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.openrewrite.ExecutionContext;
import org.openrewrite.SourceFile;
import org.openrewrite.java.marker.JavaProject;
import org.openrewrite.java.marker.JavaSourceSet;
import org.openrewrite.java.tree.J;
import org.openrewrite.maven.tree.MavenResolutionResult;
import org.openrewrite.text.PlainText;
import org.openrewrite.tree.ParseError;

/** What the recipe learns of a whole project before it changes anything. */
public final class Project {
    private static final Pattern POOL_IN_TEXT = Pattern.compile("Executors|ThreadPool");

    private final List<Path> unreadFiles = new ArrayList<>();
    private final Subclasses subclasses = new Subclasses();
    private final QueueCasts casts = new QueueCasts();
    private final List<J.CompilationUnit> filesWithPools = new ArrayList<>();
    private final Set<JavaProject> mavenModules = new HashSet<>();

    /** The scope in which each module needs Heddle. */
    private final Map<JavaProject, String> scopes = new HashMap<>();

    void scan(SourceFile source) {
        if (source instanceof J.CompilationUnit file) {
            subclasses.scan(file);
            casts.scan(file);
            if (mentionsPool(file)) {
                filesWithPools.add(file);
            }
        } else if (isPom(source)) {
            moduleOf(source).ifPresent(mavenModules::add);
        } else if (source instanceof ParseError unread
                && source.getSourcePath().toString().endsWith(".java")
                && POOL_IN_TEXT.matcher(unread.getText()).find()) {
            unreadFiles.add(source.getSourcePath());
        }
    }

    static boolean mentionsPool(J.CompilationUnit file) {
        return file.getTypesInUse().getTypesInUse().stream().anyMatch(type -> Twin.of(type) != null)
                || file.getTypesInUse().getUsedMethods().stream()
                        .anyMatch(method -> Trees.isFactory(method) || Twin.of(method.getReturnType()) != null);
    }

    static boolean isPom(SourceFile source) {
        return source.getMarkers().findFirst(MavenResolutionResult.class).isPresent();
    }

    private static Optional<JavaProject> moduleOf(SourceFile source) {
        return source.getMarkers().findFirst(JavaProject.class);
    }

    PoolMover moverFor(J.CompilationUnit file) {
        return new PoolMover(file, subclasses, casts);
    }

    /** Tries the changes out, to learn which modules need Heddle. It returns their changed {@code module-info.java} files. */
    Collection<PlainText> plan(ExecutionContext context, Consumer<String> notes) {
        Map<Path, PlainText> declarations = new HashMap<>();
        boolean needsOtherBuildChanged = false;
        for (J.CompilationUnit file : filesWithPools) {
            PoolMover mover = moverFor(file);
            if (mover.visit(file, context) != file) {
                boolean isTest = file.getMarkers()
                        .findFirst(JavaSourceSet.class)
                        .filter(set -> set.getName().equals("test"))
                        .isPresent();
                moduleOf(file)
                        .ifPresent(module -> scopes.merge(
                                module,
                                isTest ? "test" : "compile",
                                (one, other) -> one.equals(other) ? one : "compile"));
                needsOtherBuildChanged |=
                        moduleOf(file).filter(mavenModules::contains).isEmpty();
                ModuleDeclarations.requireHeddleFor(file)
                        .ifPresent(text -> declarations.put(text.getSourcePath(), text));
            }
            mover.notes().forEach(notes);
        }
        unreadFiles.forEach(file -> notes.accept(file + ": any pool stays, because OpenRewrite cannot parse the file"));
        if (needsOtherBuildChanged) {
            notes.accept("Add the dependency io.heddle:heddle to the build. The recipe can do that only for Maven.");
        }
        return declarations.values();
    }

    Optional<String> scopeNeededBy(SourceFile pom) {
        return moduleOf(pom).map(scopes::get);
    }
}
