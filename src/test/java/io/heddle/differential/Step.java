package io.heddle.differential;

import java.util.function.Consumer;
import java.util.function.Function;

/** One thing to do to both pools. What the action returns or throws is compared, as text. */
record Step(String description, Function<Side, Object> action) {
    static Step withoutResult(String description, Consumer<Side> action) {
        return new Step(description, side -> {
            action.accept(side);
            return "returned";
        });
    }
}
