package io.heddle.projects;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Measures what the agent adds to a Boot application's start-up: {@code mvn -Pprojects -Dtest=BootStartUp}. */
class BootStartUp {
    private static final int PAIRS = 50;

    @Test
    @Timeout(900)
    void measure(@TempDir Path directory) throws Exception {
        List<String> shop = FatJar.build(directory);
        double[] ratios = new double[PAIRS];
        double[] plain = new double[PAIRS];
        for (int pair = 0; pair < PAIRS; pair++) {
            double[] millis = new double[2];
            for (int turn = 0; turn < 2; turn++) {
                int withAgent = (pair + turn) % 2;
                millis[withAgent] = millisUntilReady(
                        directory, withAgent == 1 ? List.of("-javaagent:" + Jvm.AGENT) : List.of(), shop);
            }
            plain[pair] = millis[0];
            ratios[pair] = millis[1] / millis[0];
        }
        Arrays.sort(ratios);
        Arrays.sort(plain);
        System.out.printf(
                "Start-up takes %.0f ms, and %.3f times as long with the agent; the quartiles are %.3f and %.3f%n",
                plain[PAIRS / 2], ratios[PAIRS / 2], ratios[PAIRS / 4], ratios[3 * PAIRS / 4]);
    }

    private static long millisUntilReady(Path directory, List<String> options, List<String> shop) throws Exception {
        long launched = System.currentTimeMillis();
        assertThat(Jvm.run(directory, options, shop).results()).contains("page: open");
        return Long.parseLong(Files.readString(directory.resolve("ready.txt"))) - launched;
    }
}
