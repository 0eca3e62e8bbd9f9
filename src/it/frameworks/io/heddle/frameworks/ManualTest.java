package io.heddle.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManualTest {
    private static final Pattern SNIPPET = Pattern.compile("^```\\w*\n(.*?)\n```$", Pattern.DOTALL | Pattern.MULTILINE);

    @Test
    void everySnippetIsAnExcerptOfTheseTests() throws IOException {
        List<String> sources = new ArrayList<>();
        for (String project : List.of("frameworks", "kafka")) {
            try (Stream<Path> files = Files.walk(Path.of("src", "it", project))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    sources.add(readWithoutIndentation(file));
                }
            }
        }
        List<String> snippets = SNIPPET.matcher(readWithoutIndentation(Path.of("docs", "integrations.md")))
                .results()
                .map(match -> match.group(1))
                .toList();

        assertThat(snippets).isNotEmpty();
        assertThat(snippets)
                .filteredOn(snippet -> sources.stream().noneMatch(source -> source.contains(snippet)))
                .as("snippets that no test contains")
                .isEmpty();
    }

    private static String readWithoutIndentation(Path file) throws IOException {
        return Files.readString(file).lines().map(String::strip).collect(Collectors.joining("\n"));
    }
}
