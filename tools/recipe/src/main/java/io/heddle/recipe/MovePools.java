package io.heddle.recipe;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.openrewrite.ExecutionContext;
import org.openrewrite.Option;
import org.openrewrite.ScanningRecipe;
import org.openrewrite.SourceFile;
import org.openrewrite.Tree;
import org.openrewrite.TreeVisitor;
import org.openrewrite.java.tree.J;
import org.openrewrite.maven.AddDependencyVisitor;
import org.openrewrite.maven.tree.MavenResolutionResult;

/** Replaces the JDK's and Spring's pools with Heddle's, and adds Heddle to each module that it has changed. */
public final class MovePools extends ScanningRecipe<Project> {
    private static final String GROUP = "io.heddle";
    private static final String ARTIFACT = "heddle";

    @Option(displayName = "Version", description = "The version of Heddle to depend on.", example = "0.1.0")
    private final String version;

    /**
     * Called by OpenRewrite.
     *
     * @param version the version of Heddle to depend on
     */
    public MovePools(String version) {
        this.version = version;
    }

    @Override
    public String getDisplayName() {
        return "Move thread pools onto Heddle";
    }

    @Override
    public String getDescription() {
        return "Replaces the JDK's and Spring's thread pools with Heddle's drop-ins, and adds the dependency.";
    }

    @Override
    public Project getInitialValue(ExecutionContext context) {
        return new Project();
    }

    @Override
    public TreeVisitor<?, ExecutionContext> getScanner(Project project) {
        return eachFile((source, context) -> {
            project.scan(source);
            return source;
        });
    }

    /** The notes go to the console, since OpenRewrite's own warnings would be written into the sources. */
    @Override
    public Collection<? extends SourceFile> generate(Project project, ExecutionContext context) {
        return context.getCycle() > 1
                ? List.of()
                : project.plan(context, note -> System.err.println("[heddle] " + note));
    }

    @Override
    public TreeVisitor<?, ExecutionContext> getVisitor(Project project) {
        return eachFile((source, context) -> {
            if (source instanceof J.CompilationUnit file) {
                return context.getCycle() == 1 && Project.mentionsPool(file)
                        ? Texts.withLineEndsOf(file, project.moverFor(file).visitNonNull(file, context), context)
                        : file;
            }
            Optional<String> scope = Project.isPom(source) ? project.scopeNeededBy(source) : Optional.empty();
            return scope.isPresent() ? addDependency(source, scope.get(), context) : source;
        });
    }

    /** A module that has Heddle already keeps its version. */
    private Tree addDependency(SourceFile pom, String scope, ExecutionContext context) {
        boolean hasIt = pom.getMarkers().findFirst(MavenResolutionResult.class).stream()
                .flatMap(model -> model.findDependencies(GROUP, ARTIFACT, null).stream())
                .anyMatch(found -> found.isDirect()
                        && (scope.equals("test")
                                || !"test".equals(found.getRequested().getScope())));
        if (hasIt) {
            return pom;
        }
        var adder = new AddDependencyVisitor(GROUP, ARTIFACT, version, null, scope, null, null, null, null, null);
        return Texts.withLineEndsOf(pom, adder.visitNonNull(Texts.inItsOwnStyle(pom), context), context);
    }

    private static TreeVisitor<Tree, ExecutionContext> eachFile(BiFunction<SourceFile, ExecutionContext, Tree> change) {
        return new TreeVisitor<>() {
            @Override
            public @Nullable Tree visit(@Nullable Tree tree, ExecutionContext context) {
                return tree instanceof SourceFile source ? change.apply(source, context) : tree;
            }
        };
    }
}
