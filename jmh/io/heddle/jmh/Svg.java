package io.heddle.jmh;

import java.util.Locale;

/** An SVG on a white ground, written line by line. */
final class Svg {
    private final StringBuilder text = new StringBuilder();

    Svg(int width, int height, String title, String subtitle) {
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13'>",
                width, height);
        add("<rect width='100%%' height='100%%' fill='white'/>");
        add("<text x='16' y='26' font-size='16' font-weight='bold'>%s</text>", escape(title));
        add("<text x='16' y='46' fill='#555'>%s</text>", escape(subtitle));
    }

    static String escape(String label) {
        return label.replace("&", "&amp;").replace("<", "&lt;");
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    void add(String format, Object... arguments) {
        text.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }

    String toDocument() {
        return text + "</svg>\n";
    }
}
