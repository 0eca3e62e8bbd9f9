package io.heddle.examples.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.heddle.Finding;
import io.heddle.examples.diagnosis.Recovery.Checkup;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class MisconfiguredPoolTest {
    private static Checkup before;
    private static Checkup after;
    private static String output;

    @BeforeAll
    static void playTheScene() throws Exception {
        var printed = new ByteArrayOutputStream();
        Recovery recovery = new MisconfiguredPool(Duration.ofMillis(200), new PrintStream(printed, true, UTF_8)).play();
        before = recovery.before();
        after = recovery.after();
        output = printed.toString(UTF_8);
    }

    @Test
    void thePoolStaysAtOneThreadAndIsDiagnosed() {
        assertThat(before.interval().largestThreads()).isEqualTo(1);
        assertThat(before.findings()).extracting(Finding::kind).contains(Finding.Kind.MAXIMUM_NOT_REACHED);
    }

    @Test
    void afterTheResizeItGrowsAndNothingIsWrong() {
        assertThat(after.interval().threads()).isGreaterThan(1);
        assertThat(after.findings()).isEmpty();
    }

    @Test
    void theScenePrintsTheFiguresAndTheFinding() {
        assertThat(output)
                .containsSubsequence(
                        before.interval().toString(),
                        before.findings().get(0).toString(),
                        "Calling resize(100, 100)",
                        after.interval().toString());
    }

    @Test
    void theCheckFailsWithoutADiagnosisOrARecovery() {
        Checkup unchanged = new Checkup(before.interval(), List.of());

        assertThatIllegalStateException()
                .isThrownBy(new Recovery(unchanged, after)::check)
                .withMessageContaining("missed the mistake");
        assertThatIllegalStateException()
                .isThrownBy(new Recovery(before, before)::check)
                .withMessageContaining("still has findings");
        assertThatIllegalStateException()
                .isThrownBy(new Recovery(before, unchanged)::check)
                .withMessageContaining("did not recover");
    }
}
