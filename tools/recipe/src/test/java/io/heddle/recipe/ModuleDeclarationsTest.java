package io.heddle.recipe;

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
