package io.heddle.exhaustion;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.exhaustion.ChildJvm.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The time limit is long enough for a child JVM to report its own faults, on a machine that is busy. */
@Timeout(300)
abstract class SearchFixture {
    static final String EVERY_SCENARIO = "FIRST_EXECUTE-HAND_OVER_SORTED";

    /** The optimizing compiler would cost more than the searches do. */
    static final String QUICK_COMPILER = "-XX:TieredStopAtLevel=1";

    @TempDir
    Path directory;

    Outcome firstTime(String mode, String kinds, String scenarios, String shortage)
            throws IOException, InterruptedException {
        String classLog = "-Xlog:class+load:file=" + FirstTime.CLASS_LOG + ":none:filecount=0";
        return new ChildJvm(directory, mode, shortage.equals("heap") ? "-Xmx16m" : "-Xmx256m", classLog)
                .run(FirstTime.class, kinds, scenarios, shortage);
    }

    static void assertNoFault(Outcome outcome) {
        if (outcome.exitCode() != 0) {
            throw new AssertionError(outcome.output());
        }
        assertThat(outcome.output().strip()).endsWith(" 0 faults");
    }

    static void assertCaught(Outcome outcome, String... phrases) {
        assertThat(outcome.output()).contains(phrases);
        assertThat(outcome.exitCode()).isEqualTo(1);
    }
}
