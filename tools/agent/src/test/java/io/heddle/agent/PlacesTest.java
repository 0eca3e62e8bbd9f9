package io.heddle.agent;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlacesTest {
    private final Places places = new Places();

    @Test
    void aNameCannotForgeALine() {
        places.add("a\nb", Outcome.leftAlone("why"));

        assertThat(places.leftAlone()).containsExactly("a?b: why");
    }

    @Test
    void generatedClassesCostBoundedMemory() {
        for (int number = 0; number < 10 * Places.MOST_LISTED; number++) {
            places.add("Generated" + number, Outcome.WITH_OWN_QUEUE);
            places.add("Generated0", Outcome.WITH_OWN_QUEUE);
        }

        assertThat(places.moved()).hasSize(Places.MOST_LISTED + 1).endsWith("and " + 9 * Places.MOST_LISTED + " more");
    }
}
