package io.heddle.examples.server;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The content of a page: an opening line, a line for each image and a closing line. */
record Page(int number) {
    static final int IMAGES = 8;

    private static final Pattern PATH = Pattern.compile("/pages/(\\d{1,6})");

    static Optional<Page> at(String path) {
        Matcher matcher = PATH.matcher(path);
        return matcher.matches() ? Optional.of(new Page(Integer.parseInt(matcher.group(1)))) : Optional.empty();
    }

    String path() {
        return "/pages/" + number;
    }

    String opening() {
        return "<!doctype html><html><title>Page " + number + "</title><body>";
    }

    /** Stands in for a fetch from a cache. It draws the image, so that the demo needs no files and no other server. */
    String fetchImage(int index) {
        int hue = (number * 47 + index * 360 / IMAGES) % 360;
        return "<svg id='image-" + number + "-" + index + "' width='64' height='64'>"
                + "<circle cx='32' cy='32' r='30' fill='hsl(" + hue + ",70%,50%)'/></svg>";
    }

    String closing() {
        return "</body></html>";
    }
}
