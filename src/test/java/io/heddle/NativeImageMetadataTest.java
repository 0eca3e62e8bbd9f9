package io.heddle;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A native image keeps only the fields that its metadata names, so that must follow the code. */
class NativeImageMetadataTest {
    private static final Path METADATA =
            Path.of("src/main/resources/META-INF/native-image/io.heddle/heddle/reflect-config.json");
    private static final Pattern NAME = Pattern.compile("\"name\": \"([^\"]+)\"");
    private static final Pattern FIELD_BY_NAME =
            Pattern.compile("(?:Handles\\.field|newUpdater|getDeclaredField|findVarHandle)\\([^\";]*\"(\\w+)\"");

    @Test
    void itNamesExactlyTheFieldsThatTheCodeFindsByName() throws Exception {
        List<String> registered = new ArrayList<>();
        for (String line : Files.readAllLines(METADATA)) {
            List<String> names =
                    NAME.matcher(line).results().map(name -> name.group(1)).toList();
            for (String field : line.contains("\"fields\"") ? names.subList(1, names.size()) : List.<String>of()) {
                registered.add(Class.forName(names.get(0), false, getClass().getClassLoader())
                        .getDeclaredField(field)
                        .getName());
            }
        }

        List<String> used = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                FIELD_BY_NAME.matcher(Files.readString(file)).results().forEach(field -> used.add(field.group(1)));
            }
        }
        assertThat(registered).isNotEmpty().containsExactlyInAnyOrderElementsOf(used);
    }
}
