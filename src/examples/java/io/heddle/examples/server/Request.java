package io.heddle.examples.server;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a user asks for. Each request has its own number, so an answer that reaches the wrong user is noticed. */
record Request(Phase phase, int number) {
    private static final Pattern PATH = Pattern.compile("/(\\w+)/(\\d{1,9})");

    static Optional<Request> at(String path) {
        Matcher parts = PATH.matcher(path);
        if (!parts.matches()) {
            return Optional.empty();
        }
        return Arrays.stream(Phase.values())
                .filter(phase -> phase.name().equals(parts.group(1)))
                .findFirst()
                .map(phase -> new Request(phase, Integer.parseInt(parts.group(2))));
    }

    String path() {
        return "/" + phase.name() + "/" + number;
    }

    String expectedAnswer() {
        return Long.toString(phase == Phase.COMPUTING ? Computation.quickly(number) : number);
    }
}
