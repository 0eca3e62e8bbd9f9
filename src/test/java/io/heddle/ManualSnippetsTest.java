package io.heddle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles the Java in the manual. Each snippet becomes a method, among the few things that it may take as given. */
class ManualSnippetsTest {
    private static final Pattern SNIPPET = Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL);

    private static final String SURROUNDINGS = """
            import io.heddle.*;
            import io.heddle.micrometer.*;
            import java.time.*;
            import java.util.*;
            import java.util.concurrent.*;
            import java.util.stream.*;

            abstract class Snippets {
                static final ThreadLocal<String> CURRENT_USER = new ThreadLocal<>();
                HeddleExecutor pool;
                List<String> lines;
                String accountId, event, url;
                CompletableFuture<String> response;
                io.micrometer.core.instrument.MeterRegistry registry;

                abstract void process(String line);

                abstract void store(Object task);

                abstract String fetch(String url) throws java.io.IOException;
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "README.md",
                "docs/recipes.md",
                "docs/lanes.md",
                "docs/sizing.md",
                "docs/scheduler.md",
                "docs/observability.md"
            })
    void everySnippetCompiles(String page, @TempDir Path directory) throws IOException {
        List<String> methods = SNIPPET.matcher(Files.readString(Path.of(page)))
                .results()
                .map(snippet -> "void at" + snippet.start() + "() throws Exception {\n" + snippet.group(1) + "}\n")
                .toList();
        Path source =
                Files.writeString(directory.resolve("Snippets.java"), SURROUNDINGS + String.join("", methods) + "}");
        var messages = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, messages, messages, "-proc:none", "-encoding", "UTF-8", source.toString());

        assertThat(methods).isNotEmpty();
        assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
    }
}
