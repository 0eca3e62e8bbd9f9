package io.heddle.recipe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ModuleDeclarationsTest {
    @Test
    void addsALineInTheFilesOwnStyle() {
        assertThat(ModuleDeclarations.withHeddle(
                        "/* module old { */\r\nmodule shop { // ours\r\n\t// requires io.heddle;\r\n}\r\n"))
                .hasValue(
                        "/* module old { */\r\nmodule shop { // ours\r\n\trequires transitive io.heddle;\r\n\t// requires io.heddle;\r\n}\r\n");
    }

    /** Read byte by byte, the UTF-8 form of this letter ends in what a pattern may take for a line break. */
    @Test
    void keepsACommentWhole() {
        String name = new String("Åsa".getBytes(UTF_8), ISO_8859_1);
        assertThat(ModuleDeclarations.withHeddle("module shop { // " + name + "\n}"))
                .hasValue("module shop { // " + name + "\n    requires transitive io.heddle;\n}");
        assertThat(ModuleDeclarations.withHeddle("module shop { /* two\nlines */\n}"))
                .hasValue("module shop { /* two\nlines */\n    requires transitive io.heddle;\n}");
    }

    @Test
    void copesWithOneLine() {
        assertThat(ModuleDeclarations.withHeddle("open module shop {}"))
                .hasValue("open module shop {\n    requires transitive io.heddle;}");
    }

    @Test
    void leavesAModuleThatHasHeddle() {
        assertThat(ModuleDeclarations.withHeddle("module shop { requires io.heddle; }"))
                .isEmpty();
    }
}
