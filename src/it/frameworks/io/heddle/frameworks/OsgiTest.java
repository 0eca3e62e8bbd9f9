package io.heddle.frameworks;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarInputStream;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;

/** The library as a bundle in Equinox, while the Flight Recorder records. */
@Timeout(90)
class OsgiTest {
    private static final Path JAR = Path.of(ChildProcess.locationOf(HeddleExecutor.class));

    @TempDir
    private Path directory;

    @Test
    void everyEventIsRecordedAndARejectionIsARejection() throws Exception {
        assertThat(eventsOf(Files.readAllBytes(JAR)))
                .containsExactlyInAnyOrder(
                        "io.heddle.Rejection",
                        "io.heddle.SlowTask",
                        "io.heddle.Statistics",
                        "io.heddle.WorkerStart",
                        "io.heddle.WorkerStop");
    }

    @Test
    void aBundleThatCannotSeeTheRecorderWorksWithoutEvents() throws Exception {
        assertThat(eventsOf(jarWithoutImports())).isEmpty();
    }

    private List<String> eventsOf(byte[] jar) throws Exception {
        Framework framework = ServiceLoader.load(FrameworkFactory.class)
                .findFirst()
                .orElseThrow()
                .newFramework(Map.of(
                        Constants.FRAMEWORK_STORAGE,
                        directory.resolve("storage").toString(),
                        "osgi.compatibility.bootdelegation",
                        "false",
                        "osgi.context.bootdelegation",
                        "false"));
        framework.start();
        try (Recording recording = new Recording()) {
            Bundle bundle = framework.getBundleContext().installBundle("heddle", new ByteArrayInputStream(jar));
            recording.enable("io.heddle.SlowTask").withThreshold(Duration.ZERO);
            recording.enable("io.heddle.Statistics").with("period", "endChunk");
            recording.start();

            ExecutorService pool = (ExecutorService) bundle.loadClass("io.heddle.HeddleExecutors")
                    .getMethod("newFixedThreadPool", int.class)
                    .invoke(null, 1);
            assertThat(pool).isNotInstanceOf(HeddleExecutor.class);
            Thread worker = pool.submit(Thread::currentThread).get(30, SECONDS);
            Path file = directory.resolve("bundle.jfr");
            // This ends a chunk while the pool has a worker.
            recording.dump(file);
            pool.shutdown();
            assertThatThrownBy(() -> pool.execute(() -> {})).isExactlyInstanceOf(RejectedExecutionException.class);
            worker.join();

            recording.stop();
            recording.dump(file);
            String place = OsgiTest.class.getName() + ".";
            return RecordingFile.readAllEvents(file).stream()
                    .filter(event ->
                            event.hasField("pool") && event.getString("pool").startsWith(place))
                    .map(event -> event.getEventType().getName())
                    .distinct()
                    .toList();
        } finally {
            framework.stop();
            framework.waitForStop(30_000);
        }
    }

    private static byte[] jarWithoutImports() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarInputStream original = new JarInputStream(Files.newInputStream(JAR))) {
            Manifest manifest = original.getManifest();
            manifest.getMainAttributes().remove(new Attributes.Name(Constants.IMPORT_PACKAGE));
            try (JarOutputStream copy = new JarOutputStream(bytes, manifest)) {
                for (JarEntry entry = original.getNextJarEntry(); entry != null; entry = original.getNextJarEntry()) {
                    copy.putNextEntry(new JarEntry(entry.getName()));
                    original.transferTo(copy);
                }
            }
        }
        return bytes.toByteArray();
    }
}
