package io.heddle.recipe;

import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.openrewrite.ExecutionContext;
import org.openrewrite.SourceFile;
import org.openrewrite.Tree;
import org.openrewrite.java.JavaIsoVisitor;
import org.openrewrite.java.tree.J;
import org.openrewrite.marker.SearchResult;
import org.openrewrite.style.GeneralFormatStyle;
import org.openrewrite.xml.style.Autodetect;

/** Questions about a file's text and not its code. OpenRewrite would write every file in the style and the encoding of the whole project. */
final class Texts {
    private static final char UNDECODABLE = '\uFFFD';
    private static final String MARK = "the place of a note";

    private Texts() {}

    /** Returns the reason why writing this file back would lose characters, or null. */
    static @Nullable String obstacleToWriting(SourceFile file) {
        return file.printAll().indexOf(UNDECODABLE) < 0
                ? null
                : "the file has characters that are not in "
                        + Objects.requireNonNullElse(file.getCharset(), StandardCharsets.UTF_8)
                        + ", the build's encoding, and they would be lost";
    }

    /** Trees have no line numbers, so this prints the file with a mark at the node. */
    static long lineOf(J node, J.CompilationUnit file) {
        J marked = new JavaIsoVisitor<String>() {
            @Override
            public J postVisit(J each, String mark) {
                return each.isScope(node) ? Objects.requireNonNull(SearchResult.found(each, mark)) : each;
            }
        }.visitNonNull(file, MARK);
        String text = ((SourceFile) marked).printAll();
        return text.substring(0, text.indexOf(MARK)).lines().count();
    }

    /** Gives new lines the ending that all the old ones have. */
    static Tree withLineEndsOf(SourceFile original, Tree changed, ExecutionContext context) {
        if (changed == original) {
            return original;
        }
        String text = original.printAll();
        boolean hasWindowsEnds = text.contains("\r\n");
        if (hasWindowsEnds && text.replace("\r\n", "").contains("\n")) {
            return changed;
        }
        var style = new GeneralFormatStyle(hasWindowsEnds);
        return changed instanceof J
                ? new org.openrewrite.java.format.NormalizeLineBreaksVisitor<ExecutionContext>(style, null)
                        .visitNonNull(changed, context)
                : new org.openrewrite.xml.format.NormalizeLineBreaksVisitor<ExecutionContext>(style)
                        .visitNonNull(changed, context);
    }

    /** Has what is added to this pom indented as the rest of it is. */
    static SourceFile inItsOwnStyle(SourceFile pom) {
        var detector = Autodetect.detector();
        detector.sample(pom);
        return pom.withMarkers(pom.getMarkers().removeByType(Autodetect.class).add(detector.build()));
    }
}
