package example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs a package's tests, and writes how each ended. It takes the file, the package, and a pattern for the classes. */
public final class OwnTests {
    private OwnTests() {}

    public static void main(String[] arguments) throws IOException {
        List<String> results = new CopyOnWriteArrayList<>();
        var request = LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectPackage(arguments[1]))
                .filters(ClassNameFilter.includeClassNamePatterns(arguments[2]))
                .enableImplicitConfigurationParameters(false)
                .build();
        LauncherFactory.create().execute(request, new TestExecutionListener() {
            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (test.isTest() || result.getThrowable().isPresent()) {
                    results.add(result.getStatus() + " " + test.getUniqueId());
                    result.getThrowable().ifPresent(Throwable::printStackTrace);
                }
            }
        });
        Files.write(Path.of(arguments[0]), results);
        // The tests leave threads running.
        System.exit(0);
    }
}
