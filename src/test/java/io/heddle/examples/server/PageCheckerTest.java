package io.heddle.examples.server;

import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PageCheckerTest {
    private static final Page PAGE = new Page(7);
    private static final Page OTHER_PAGE = new Page(8);

    private final PageChecker checker = new PageChecker(PAGE);

    @Test
    void acceptsTheImagesInAnyOrder() {
        assertThatNoException().isThrownBy(() -> checker.check(edited(lines -> Collections.swap(lines, 1, 5))));
    }

    @ParameterizedTest
    @MethodSource
    void rejects(String wrongPage) {
        assertThatIOException().isThrownBy(() -> checker.check(wrongPage)).withMessageContaining("/pages/7");
    }

    static Stream<String> rejects() {
        return Stream.of(
                "",
                edited(lines -> lines.remove(3)),
                edited(lines -> lines.add(3, lines.get(2))),
                edited(lines -> lines.set(3, lines.get(2))),
                edited(lines -> lines.set(3, OTHER_PAGE.fetchImage(2))),
                edited(lines -> lines.set(0, OTHER_PAGE.opening())),
                edited(lines -> lines.set(lines.size() - 1, "</bo")));
    }

    private static String edited(Consumer<List<String>> edit) {
        List<String> lines = new ArrayList<>(List.of(PAGE.opening()));
        IntStream.range(0, Page.IMAGES).mapToObj(PAGE::fetchImage).forEach(lines::add);
        lines.add(PAGE.closing());
        edit.accept(lines);
        return String.join("\n", lines);
    }
}
