package io.heddle.frameworks;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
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
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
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
    @TempDir
    private Path directory;

    @Test
    void everyEventIsRecordedAndARejectionIsARejection() throws Exception {
        assertThat(eventsOfABundleThatImports("jdk.jfr;resolution:=optional"))
                .containsExactlyInAnyOrder(
                        "io.heddle.Rejection",
                        "io.heddle.SlowTask",
                        "io.heddle.Statistics",
                        "io.heddle.WorkerStart",
                        "io.heddle.WorkerStop");
    }

    @Test
    void aBundleThatCannotSeeTheRecorderWorksWithoutEvents() throws Exception {
        assertThat(eventsOfABundleThatImports("org.osgi.framework")).isEmpty();
    }

    private List<String> eventsOfABundleThatImports(String packages) throws Exception {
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
            Bundle bundle = framework.getBundleContext().installBundle("heddle", bundle(packages));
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
            String label = pool.getClass().getName() + "@" + Integer.toHexString(System.identityHashCode(pool));
            return RecordingFile.readAllEvents(file).stream()
                    .filter(event -> event.hasField("pool") && label.equals(event.getString("pool")))
                    .map(event -> event.getEventType().getName())
                    .distinct()
                    .toList();
        } finally {
            framework.stop();
            framework.waitForStop(30_000);
        }
    }

    /** The tests run before the jar is built, so this packs the classes. */
    private static InputStream bundle(String imports) throws IOException {
        Manifest manifest = new Manifest();
        Attributes headers = manifest.getMainAttributes();
        headers.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        headers.putValue(Constants.BUNDLE_MANIFESTVERSION, "2");
        headers.putValue(Constants.BUNDLE_SYMBOLICNAME, "io.heddle");
        headers.putValue(Constants.IMPORT_PACKAGE, imports);
        Path classes = Path.of(ChildProcess.locationOf(HeddleExecutor.class));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest);
                Stream<Path> files = Files.list(classes.resolve("io/heddle"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                jar.putNextEntry(new JarEntry("io/heddle/" + file.getFileName()));
                Files.copy(file, jar);
            }
        }
        return new ByteArrayInputStream(bytes.toByteArray());
    }
}
