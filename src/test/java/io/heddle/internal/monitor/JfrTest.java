package io.heddle.internal.monitor;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import io.heddle.internal.engine.Verdict;
import java.io.File;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The Flight Recorder neither delays a first task nor harms a pool. */
@Timeout(90)
@SuppressWarnings("ReachabilityFenceUsage") // The fence only keeps an object alive until that line.
class JfrTest {
    @TempDir
    private Path directory;

    @Test
    void theFirstTaskWaitsForOneClassOfTheRecorder() throws Exception {
        List<String> log = outputOf(FirstTaskProgram.class, "-Xlog:class+load::tid");
        String submitter = threadThatLoaded(FirstTaskProgram.class, log);
        String worker = threadThatLoaded(FirstTaskProgram.Started.class, log);

        assertThat(log.stream()
                        .takeWhile(line -> !line.contains(FirstTaskProgram.Started.class.getName()))
                        .filter(line -> line.startsWith(submitter) || line.startsWith(worker))
                        .map(line ->
                                line.substring(line.indexOf(']') + 1).strip().split(" ", 2)[0])
                        .filter(name -> name.startsWith("jdk.jfr.")))
                .containsExactly("jdk.jfr.FlightRecorder");
    }

    @Test
    void nothingThrowsWhileTheHeapIsFull() throws Exception {
        assertThat(outputOf(FullHeapProgram.class, "-Xmx24m")).contains("nothing threw, and the events are on");
    }

    @Test
    void neitherAStopWhoseStartWasLostNorABrokenQueueEndsAPoolsStatistics() throws Exception {
        HeddleExecutor pool = HeddleExecutor.builder("steady").threads(1).build();
        BrokenQueue queue = new BrokenQueue();
        HeddleExecutor broken = new HeddleExecutor(1, 1, 0, SECONDS, queue);
        Path file = directory.resolve("statistics.jfr");
        try (Recording recording = new Recording()) {
            pool.submit(() -> {}).get();
            broken.submit(() -> {}).get();
            queue.isBroken = true;
            JfrStatistics.workerStopped(() -> {});
            recording.enable("io.heddle.Statistics").with("period", "endChunk");
            recording.start();
            recording.stop();
            recording.dump(file);
        } finally {
            queue.isBroken = false;
            pool.shutdownNow();
            broken.shutdownNow();
        }

        assertThat(RecordingFile.readAllEvents(file))
                .filteredOn(event -> event.getEventType().getName().equals("io.heddle.Statistics"))
                .extracting(event -> event.getString("pool"))
                .contains("steady");
    }

    private static String threadThatLoaded(Class<?> type, List<String> log) {
        String line = log.stream()
                .filter(candidate -> candidate.contains(type.getName() + " "))
                .findFirst()
                .orElseThrow();
        return line.substring(0, line.indexOf(']') + 1);
    }

    private List<String> outputOf(Class<?> program, String option) throws Exception {
        Path output = directory.resolve("output.txt");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        option,
                        "--class-path=" + locationOf(Jfr.class) + File.pathSeparator + locationOf(program),
                        program.getName())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(80, SECONDS)).as("the JVM ends").isTrue();
            assertThat(process.exitValue()).as(Files.readString(output)).isZero();
            return Files.readAllLines(output);
        } finally {
            process.destroyForcibly();
        }
    }

    private static Path locationOf(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    private static final class BrokenQueue extends LinkedBlockingQueue<Runnable> {
        private static final long serialVersionUID = 1;

        volatile boolean isBroken;

        @Override
        public int remainingCapacity() {
            if (isBroken) {
                throw new IllegalStateException("planted");
            }
            return super.remainingCapacity();
        }
    }

    static final class FirstTaskProgram {
        private FirstTaskProgram() {}

        /** Its place in the log of classes is when the task started. */
        static final class Started {}

        public static void main(String[] arguments) throws Exception {
            var pool = HeddleExecutors.newFixedThreadPool(1);
            pool.submit(() -> new Started().hashCode()).get();
            pool.shutdown();
        }
    }

    static final class FullHeapProgram {
        private FullHeapProgram() {}

        public static void main(String[] arguments) {
            // Making a pool loads what may be needed without memory.
            HeddleExecutors.newFixedThreadPool(1).shutdown();
            JfrStatistics.Source pool = () -> {};
            Runnable task = () -> {};
            new Recording().close();
            // The first round has memory, so that this class can link its calls.
            for (boolean fills : new boolean[] {false, true}) {
                List<Object> ballast = new ArrayList<>(1_000);
                for (int size = fills ? 1 << 20 : 0; size > 0; size /= 2) {
                    fill(ballast, size);
                }
                JfrStatistics.workerStarted(pool);
                if (Jfr.isOn()) {
                    JfrEvents.workerStarted("full");
                    JfrEvents.rejected("full", task, Verdict.FULL);
                    JfrEvents.workerStopped("full", 1_000);
                }
                JfrStatistics.workerStopped(pool);
                Reference.reachabilityFence(ballast);
            }
            System.out.println("nothing threw, and the events are " + (Jfr.isOn() ? "on" : "off"));
        }

        private static void fill(List<Object> ballast, int size) {
            try {
                while (true) {
                    ballast.add(new byte[size]);
                }
            } catch (OutOfMemoryError full) {
                // A smaller piece may still fit.
            }
        }
    }
}
