package io.heddle.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplicationAotProcessor;
import org.springframework.boot.json.JsonParserFactory;

/** The jar in applications that are built or launched in other ways. */
@Timeout(90)
class PackagingTest extends BootFixture {
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String[] ON_HEDDLE = {
        "async on Heddle: true",
        "scheduled on Heddle: true",
        "applicationTaskExecutor runs on Heddle; taskScheduler runs on Heddle"
    };

    @TempDir
    Path directory;

    @Test
    void anApplicationThatWasProcessedAheadOfTimeRunsOnHeddle() throws Exception {
        String generated = directory.resolve("generated").toString();
        SpringApplicationAotProcessor.main(new String[] {
            Application.class.getName(),
            generated,
            generated,
            generated,
            "example",
            "application",
            "--heddle.enabled=true",
            "--heddle.pools.orders.threads=2",
            "--heddle.tomcat.self-sizing=true"
        });
        String classPath = generated + File.pathSeparator + CLASS_PATH;
        List<String> compilation = new ArrayList<>(List.of("-proc:none", "-nowarn", "-cp", classPath));
        try (Stream<Path> files = Files.walk(Path.of(generated))) {
            files.map(Path::toString).filter(file -> file.endsWith(".java")).forEach(compilation::add);
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, compilation.toArray(String[]::new)))
                .isZero();

        assertThat(launch(classPath, "-Dspring.aot.enabled=true", "-Dheddle.pools.orders.threads=2"))
                .contains(
                        "Starting AOT-processed",
                        "Pool orders has finished its tasks",
                        "runs on Heddle, sizing itself from 1 to 200 threads")
                .contains(ON_HEDDLE);
    }

    @Test
    void micrometerIsNotNeeded() throws Exception {
        String classPath = classPathWithout(".*(micrometer-(core|jakarta|metrics)|actuator).*");

        assertThat(launch(
                        classPath,
                        "-Dheddle.enabled=true",
                        "-Dheddle.tomcat.enabled=true",
                        "-Dheddle.pools.orders.threads=2"))
                .contains("runs on Heddle, with 10 to 200 threads", "Pool orders has finished its tasks")
                .contains(ON_HEDDLE);
    }

    @Test
    void tomcatIsNotNeeded() throws Exception {
        String classPath = classPathWithout(".*(tomcat|web|servlet|actuator|jackson).*");

        assertThat(launch(classPath, "-Dheddle.enabled=true", "-Dheddle.tomcat.enabled=true"))
                .contains("heddle.tomcat.enabled has no effect, as there is no embedded Tomcat")
                .contains(ON_HEDDLE);
        assertThat(launch(classPath, "-Dheddle.tomcat.self-sizing=true"))
                .contains("heddle.tomcat.self-sizing has no effect, as there is no embedded Tomcat");
    }

    @Test
    void theJarDescribesEachPropertyToEditors() throws Exception {
        var jar = HeddleTaskExecutor.class.getProtectionDomain().getCodeSource().getLocation();
        Map<String, Object> metadata;
        try (InputStream json = URI.create("jar:" + jar + "!/META-INF/spring-configuration-metadata.json")
                .toURL()
                .openStream()) {
            metadata = JsonParserFactory.getJsonParser().parseMap(new String(json.readAllBytes(), UTF_8));
        }

        assertThat(metadata.get("properties"))
                .asInstanceOf(InstanceOfAssertFactories.LIST)
                .extracting("name")
                .containsExactly(
                        EnabledCondition.TaskPools.PROPERTY,
                        EnabledCondition.Tomcat.PROPERTY,
                        EnabledCondition.SelfSizing.PROPERTY,
                        PoolDeclarations.PREFIX,
                        "management.endpoint.heddle.access",
                        "management.health.heddle.enabled");
    }

    @Test
    void theJarExportsOnlyTheApi() throws Exception {
        Path jar = Path.of(HeddleTaskExecutor.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        String[] api = {"io.heddle", "io.heddle.micrometer", "io.heddle.spring"};

        assertThat(ModuleFinder.of(jar)
                        .find("io.heddle")
                        .orElseThrow()
                        .descriptor()
                        .exports())
                .extracting(ModuleDescriptor.Exports::source)
                .containsExactlyInAnyOrder(api);
        try (var archive = new JarFile(jar.toFile())) {
            String bundleExports = archive.getManifest().getMainAttributes().getValue("Export-Package");
            assertThat(bundleExports.replaceAll(";[^=]+=\"[^\"]*\"", "").split(","))
                    .containsExactlyInAnyOrder(api);
        }
    }

    private static String classPathWithout(String fileNames) {
        return Arrays.stream(CLASS_PATH.split(File.pathSeparator))
                .filter(entry -> !new File(entry).getName().matches(fileNames))
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** Runs the application in a JVM of its own, and returns what it printed. */
    private String launch(String classPath, String... options) throws Exception {
        Path output = directory.resolve("output");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(options));
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-Dserver.address=127.0.0.1", "-Dserver.port=0"));
        command.addAll(List.of("-cp", classPath, Application.class.getName()));
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            boolean succeeded = process.waitFor(60, TimeUnit.SECONDS) && process.exitValue() == 0;
            assertThat(succeeded).as("%s", Files.readString(output)).isTrue();
            return Files.readString(output);
        } finally {
            process.destroyForcibly();
        }
    }
}
