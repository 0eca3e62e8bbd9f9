package io.heddle.internal.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.ChildProgram;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CreationPlaceTest {
    @Test
    void aJvmsFirstPoolsAreNamedLikeItsLaterOnes(@TempDir Path directory) throws Exception {
        assertThat(ChildProgram.outputOf(directory, NamesProgram.class, List.of()))
                .singleElement()
                .asString()
                .startsWith(NamesProgram.class.getName() + ".lambda$main$0(NamesProgram.java:");
    }
}
