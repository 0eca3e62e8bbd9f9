package io.heddle.recipe;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openrewrite.java.tree.J;
import org.openrewrite.text.PlainText;

/** Adds Heddle to a {@code module-info.java}. OpenRewrite shows no recipe that file, so it is read from the disk and written as a new one. */
final class ModuleDeclarations {
    private static final String FILE_NAME = "module-info.java";
    private static final Pattern COMMENT = Pattern.compile("//[^\\r\\n]*|/\\*[\\s\\S]*?\\*/");
    private static final Pattern OPENING = Pattern.compile("\\bmodule\\s+[^\\s{]+\\s*\\{(?:[ \\t]*(?=[\\r\\n]))?");
    private static final Pattern REQUIRED =
            Pattern.compile("\\brequires\\s+((static|transitive)\\s+)*io\\.heddle\\s*;");

    private ModuleDeclarations() {}

    /** Returns the changed declaration of this file's module, if it has one that lacks Heddle. */
    static Optional<PlainText> requireHeddleFor(J.CompilationUnit file) {
        Path root = file.getSourcePath();
        int depth = file.getPackageDeclaration() == null
                ? 0
                : file.getPackageDeclaration().getPackageName().split("\\.", -1).length;
        for (int left = depth; left > 0 && root.getParent() != null; left--) {
            root = root.getParent();
        }
        Path declaration = root.resolveSibling(FILE_NAME);

        // Paths are relative to the repository, which is the build's directory or one above it.
        Path build = Path.of(System.getProperty("maven.multiModuleProjectDirectory", ""))
                .toAbsolutePath();
        return Stream.iterate(build, Objects::nonNull, Path::getParent)
                .filter(base -> Files.exists(base.resolve(file.getSourcePath())))
                .findFirst()
                .map(base -> base.resolve(declaration))
                .filter(Files::exists)
                .flatMap(found -> withHeddle(read(found)))
                .map(text -> PlainText.builder()
                        .sourcePath(declaration)
                        .charsetName("ISO-8859-1")
                        .text(text)
                        .build());
    }

    /** This encoding keeps every byte, whatever the file's own is. */
    private static String read(Path file) {
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** It is transitive, since other modules may use a subclass of Heddle's pools. */
    static Optional<String> withHeddle(String declaration) {
        String code = COMMENT.matcher(declaration)
                .replaceAll(comment -> " ".repeat(comment.group().length()));
        Matcher opening = OPENING.matcher(code);
        if (REQUIRED.matcher(code).find() || !opening.find()) {
            return Optional.empty();
        }
        Matcher indented = Pattern.compile("[\\r\\n]([ \\t]+)\\S")
                .matcher(declaration)
                .region(opening.end(), declaration.length());
        String line = (declaration.contains("\r\n") ? "\r\n" : "\n") + (indented.find() ? indented.group(1) : "    ");
        return Optional.of(declaration.substring(0, opening.end()) + line + "requires transitive io.heddle;"
                + declaration.substring(opening.end()));
    }
}
