package io.heddle.examples.server;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Knows what one page must hold. Its images may come in any order, but each exactly once. */
final class PageChecker {
    private final Page page;
    private final String opening;
    private final List<String> images;

    PageChecker(Page page) {
        this.page = page;
        opening = page.opening();
        images = IntStream.range(0, Page.IMAGES).mapToObj(page::fetchImage).toList();
    }

    String path() {
        return page.path();
    }

    void check(String html) throws IOException {
        List<String> lines = Arrays.asList(html.split("\n", -1));
        boolean correct = lines.size() == images.size() + 2
                && lines.get(0).equals(opening)
                && lines.get(lines.size() - 1).equals(page.closing())
                && lines.containsAll(images);
        if (!correct) {
            throw new IOException("Wrong content for " + path() + ":\n" + html);
        }
    }
}
