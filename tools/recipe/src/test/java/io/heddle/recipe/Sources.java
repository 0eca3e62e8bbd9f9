package io.heddle.recipe;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.openrewrite.ExecutionContext;
import org.openrewrite.InMemoryExecutionContext;
import org.openrewrite.Recipe;
import org.openrewrite.SourceFile;
import org.openrewrite.config.Environment;
import org.openrewrite.internal.InMemoryLargeSourceSet;
import org.openrewrite.java.JavaParser;
import org.openrewrite.marker.Marker;
import org.openrewrite.marker.Markers;

/** Runs the recipe on a few classes, and checks that the result compiles and that a second run changes nothing. */
final class Sources {
    private static final List<Path> CLASS_PATH = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .map(Path::of)
            .toList();

    private static final List<Path> LIBRARIES = CLASS_PATH.stream()
            .filter(path -> path.toString().contains("spring")
                    || path.toString().contains("heddle-0")
                    || path.endsWith("classes"))
            .toList();

    private static final Recipe RECIPE =
            Environment.builder().scanYamlResources().build().activateRecipes("io.heddle.MigrateToHeddle");

    private final Path directory;
    private final List<Marker> markers = new ArrayList<>();

    Sources(Path directory) {
        this.directory = directory;
    }

    Sources marked(Marker marker) {
        markers.add(marker);
        return this;
    }

    List<String> migrate(String... before) throws IOException {
        List<SourceFile> files = parse(List.of(before));
        List<String> after = run(files);
        compile(files, after);
        assertThat(run(parse(after))).as("A second run").isEqualTo(after);
        return after;
    }

    private List<SourceFile> parse(List<String> texts) {
        return JavaParser.fromJavaVersion()
                .classpath(LIBRARIES)
                .build()
                .parse(context(), texts.toArray(String[]::new))
                .map(file -> file.<SourceFile>withMarkers(Markers.build(markers)))
                .toList();
    }

    private static List<String> run(List<SourceFile> files) {
        Map<Path, String> texts = new LinkedHashMap<>();
        files.forEach(file -> texts.put(file.getSourcePath(), file.printAll()));
        RECIPE.run(new InMemoryLargeSourceSet(files), context())
                .getChangeset()
                .getAllResults()
                .forEach(result -> texts.put(
                        result.getAfter().getSourcePath(), result.getAfter().printAll()));
        return List.copyOf(texts.values());
    }

    private static ExecutionContext context() {
        return new InMemoryExecutionContext(failure -> {
            throw new AssertionError(failure);
        });
    }

    private void compile(List<SourceFile> files, List<String> texts) throws IOException {
        String classPath = LIBRARIES.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", classPath, "-d", directory.toString()));
        for (int index = 0; index < files.size(); index++) {
            arguments.add(Files.writeString(
                            directory.resolve(files.get(index).getSourcePath().getFileName()), texts.get(index))
                    .toString());
        }
        var messages = new ByteArrayOutputStream();
        int status =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));
        assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
    }
}
