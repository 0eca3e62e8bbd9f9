package io.heddle.examples.server;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Just enough of an HTTP/1.1 response for the demo. */
record Response(String statusLine, String body) {
    private static final String END_OF_HEADERS = "\r\n\r\n";
    private static final Pattern CONTENT_LENGTH = Pattern.compile("(?i)\ncontent-length: *(\\d+)");

    /** Returns nothing if more of the response is still to come. */
    static Optional<Response> parse(String received) {
        int endOfHeaders = received.indexOf(END_OF_HEADERS);
        if (endOfHeaders < 0) {
            return Optional.empty();
        }
        Matcher length = CONTENT_LENGTH.matcher(received).region(0, endOfHeaders);
        String body = received.substring(endOfHeaders + END_OF_HEADERS.length());
        if (length.find() && body.length() < Integer.parseInt(length.group(1))) {
            return Optional.empty();
        }
        return Optional.of(new Response(received.substring(0, received.indexOf('\r')), body));
    }

    boolean answers(Request request) {
        return statusLine.startsWith("HTTP/1.1 200 ") && body.equals(request.expectedAnswer());
    }
}
