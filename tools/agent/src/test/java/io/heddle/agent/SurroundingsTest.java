package io.heddle.agent;

import static io.heddle.agent.Application.agent;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** The agent among class loaders, modules, other agents and other copies of Heddle. */
class SurroundingsTest {
    private static final String AGENTS_POOL = "io.heddle.agent.library.HeddleScheduledExecutor";
    private static final String APPLICATIONS_POOL = "io.heddle.HeddleScheduledExecutor";
    private static final String JDKS_POOL = "java.util.concurrent.ScheduledThreadPoolExecutor";

    private static final String ON_BOOT_PATH = "-Xbootclasspath/a:" + Application.AGENT;

    private static final String MAIN = """
            public class Main {
                public static void main(String[] arguments) throws Exception {
                    ScheduledExecutorService pool = new ScheduledThreadPoolExecutor(1) {};
                    System.out.println(pool.submit(() -> pool.getClass().getSuperclass().getName()).get());
                    pool.shutdown();
                }
            }""";

    /** Runs {@code Main} in a loader that has the given jars, and whose parent shows it only the names with the given prefix. */
    private static final String CONTAINER = """
            public class Container {
                public static void main(String[] arguments) throws Exception {
                    ClassLoader parent = new ClassLoader(null) {
                        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                            if (!name.matches(arguments[0])) {
                                throw new ClassNotFoundException(name);
                            }
                            return super.loadClass(name, resolve);
                        }
                    };
                    var locations = new java.net.URL[arguments.length - 1];
                    for (int index = 0; index < locations.length; index++) {
                        locations[index] = Path.of(arguments[index + 1]).toUri().toURL();
                    }
                    var loader = new java.net.URLClassLoader(locations, parent);
                    loader.loadClass("example.Main").getMethod("main", String[].class).invoke(null, (Object) arguments);
                    kept = loader;
                }

                static Object kept;
            }""";

    @TempDir
    private Path directory;

    private Application application;

    @BeforeEach
    void prepare() throws IOException {
        application = new Application(directory);
    }

    private Application.Result inContainer(List<String> options, String... visibleAndJars) throws Exception {
        List<String> arguments = new ArrayList<>(options);
        arguments.addAll(List.of(agent("report"), "-cp", "classes", "example.Container"));
        arguments.addAll(List.of(visibleAndJars));
        arguments.add("classes");
        return application.compile(MAIN, CONTAINER).java(arguments.toArray(String[]::new));
    }

    @Test
    void anIsolatedLoaderIsLeftAloneUnlessTheAgentIsOnTheBootClassPath() throws Exception {
        Application.Result result = inContainer(List.of(), ".*");

        assertThat(result.output()).containsExactly(JDKS_POOL);
        assertThat(result.errors()).contains("example.Main$1.<init>(Main.java:3): its class loader cannot see Heddle");
        assertThat(inContainer(List.of(ON_BOOT_PATH), ".*").output()).containsExactly(AGENTS_POOL);
        assertThat(inContainer(List.of(ON_BOOT_PATH), "(java|jdk)\\..*").output())
                .containsExactly(JDKS_POOL);
    }

    @Test
    void aLoaderWithItsOwnHeddleUsesThatAndIsInTheReport() throws Exception {
        Application.Result result = inContainer(List.of(), ".*", Application.LIBRARY);

        assertThat(result.output()).containsExactly(APPLICATIONS_POOL);
        assertThat(result.errors()).contains("\"example.Main.main(Main.java:3)\"");
    }

    @Test
    void anOldReleaseInTheApplicationIsNeitherHiddenNorUsed() throws Exception {
        String released =
                Path.of("../../src/it/api/released.jar").toAbsolutePath().toString();
        application.compile(
                MAIN.replace(
                        "pool.shutdown();",
                        "pool.shutdown(); System.out.println(io.heddle.HeddleExecutor.class.getResource(\"HeddleExecutor.class\"));"));

        List<String> output = application
                .run(agent(""), "-cp", "classes" + File.pathSeparator + released)
                .output();

        assertThat(output).hasSize(2).startsWith(AGENTS_POOL).last().asString().contains("released.jar");
    }

    @Test
    void theApplicationsOwnHeddleListsTheMovedPools() throws Exception {
        application.compile(MAIN.replace(
                "pool.shutdown();",
                "System.out.println(io.heddle.HeddlePools.all().contains(pool)); pool.shutdown();"));

        assertThat(application
                        .run(agent(""), "-cp", "classes" + File.pathSeparator + Application.LIBRARY)
                        .output())
                .containsExactly(APPLICATIONS_POOL, "true");
    }

    @Test
    void aMethodReferenceUsesTheApplicationsOwnHeddleToo() throws Exception {
        application.compile("""
                public class Main {
                    public static void main(String[] arguments) {
                        Supplier<Executor> make = Executors::newCachedThreadPool;
                        System.out.println(((io.heddle.HeddlePool) make.get()).stats().name().orElseThrow());
                    }
                }""");

        assertThat(application
                        .run(agent(""), "-cp", "classes" + File.pathSeparator + Application.LIBRARY)
                        .output())
                .containsExactly("example.Main.main(Main.java:4)");
    }

    @Test
    void theApplicationsClassDataArchiveStillOpens() throws Exception {
        application.compile(MAIN);
        String jar = directory.resolve("app.jar").toString();
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar, "-C", application.classes.toString(), ".");
        application.run("-XX:ArchiveClassesAtExit=app.jsa", "-cp", jar);

        // Java 25 logs a mismatch of modules for any agent, and then uses the archive.
        var result = application.run(
                "-XX:SharedArchiveFile=app.jsa",
                "-Xlog:disable",
                "-Xlog:class+load:file=classes.txt",
                agent(""),
                "-cp",
                jar);

        assertThat(result.output()).containsExactly(AGENTS_POOL);
        assertThat(directory.resolve("classes.txt")).content().contains("source: shared objects file (top)");
    }

    @Test
    @EnabledForJreRange(max = JRE.JAVA_21)
    void underASecurityManagerPoolsMoveOnlyWithTheAgentOnTheBootClassPath() throws Exception {
        application.compile(MAIN.replace("pool.shutdown();", "System.exit(0);"));

        Application.Result result = application.run("-Djava.security.manager", agent(""));

        assertThat(result.output()).containsExactly(JDKS_POOL);
        assertThat(result.errors()).contains("no pool is moved, because a security manager");
        assertThat(application
                        .run("-Djava.security.manager", ON_BOOT_PATH, agent(""))
                        .output())
                .containsExactly(AGENTS_POOL);
    }

    @Test
    void aLongMethodIsAnalyzedInASmallHeap() throws Exception {
        String tests = IntStream.range(0, 2_000)
                .mapToObj(number -> "if (word.equals(\"" + number + "\")) count++;")
                .collect(Collectors.joining());
        application.compile(
                "public class Main { public static void main(String[] arguments) { var pool = Executors.newFixedThreadPool(1); int count = 0;"
                        + " for (String word : arguments) {" + tests + "} pool.shutdown(); } }");

        assertThat(application
                        .run("-Xmx32m", "-XX:+ExitOnOutOfMemoryError", agent("report"))
                        .errors())
                .contains("with Heddle's queue");
    }

    @Test
    void aModuleNeedsNoRequires() throws Exception {
        application.compile(List.of(), "module app {}", MAIN);
        String withHeddle = "classes" + File.pathSeparator + Application.LIBRARY;

        assertThat(application
                        .java(agent(""), "-p", "classes", "-m", "app/example.Main")
                        .output())
                .containsExactly(AGENTS_POOL);
        assertThat(application
                        .java(agent(""), "-p", withHeddle, "--add-modules", "io.heddle", "-m", "app/example.Main")
                        .output())
                .containsExactly(APPLICATIONS_POOL);
    }

    @Test
    void aRuntimeNeedsOnlyTheModuleForAgents() throws Exception {
        Application.Result result =
                application.compile(MAIN).run("--limit-modules", "java.instrument", agent("report"));

        assertThat(result.output()).containsExactly(AGENTS_POOL);
        assertThat(result.errors()).contains("\"example.Main.main(Main.java:3)\"");
    }

    @Test
    void anotherAgentsPoolIsLeftAloneAndItCanStillInstrumentAnyClass() throws Exception {
        application.compile(
                MAIN.replace("pool.shutdown();", "pool.shutdown(); System.out.println(Other.later.call());"), """
                public class Other {
                    public static void premain(String arguments, java.lang.instrument.Instrumentation instrumentation) throws Exception {
                        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
                            if (type.getName().endsWith("ThreadPoolExecutor")) {
                                System.out.println("too late for " + type);
                            }
                        }
                        Pools.start();
                        byte[] same = Files.readAllBytes(Path.of("classes/example/Other$Pools.class"));
                        later = () -> {
                            instrumentation.redefineClasses(new java.lang.instrument.ClassDefinition(Pools.class, same));
                            instrumentation.retransformClasses(java.lang.management.ManagementFactory.class);
                            return java.lang.management.ManagementFactory.getPlatformMBeanServer()
                                    .isRegistered(new javax.management.ObjectName("io.heddle:type=Agent"));
                        };
                    }

                    static Callable<Boolean> later;

                    static class Pools extends ScheduledThreadPoolExecutor {
                        Pools() {
                            super(1);
                        }

                        static void start() {
                            System.out.println(Executors.newScheduledThreadPool(1).getClass().getName());
                        }
                    }
                }""");
        var manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", "example.Other");
        manifest.getMainAttributes().putValue("Can-Redefine-Classes", "true");
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        new JarOutputStream(Files.newOutputStream(directory.resolve("other.jar")), manifest).close();

        Application.Result result = application.run(agent("report"), "-javaagent:other.jar");

        assertThat(result.output()).containsExactly(JDKS_POOL, AGENTS_POOL, "true");
        assertThat(result.errors()).contains("example.Other$Pools.start(Other.java:26): it belongs to another agent");
    }

    @Test
    void aClassFileWithoutFramesIsMoved() throws Exception {
        application.compile(List.of("--release", "8"), """
                public class Main {
                    public static void main(String[] arguments) {
                        Executor pool = arguments == null ? Executors.newFixedThreadPool(1) : new ScheduledThreadPoolExecutor(1);
                        System.out.println(pool.getClass().getName());
                    }
                }""");
        Path file = application.classes.resolve("example/Main.class");
        var type = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(type, ClassReader.SKIP_FRAMES);
        type.version = Opcodes.V1_5;
        var writer = new ClassWriter(0);
        type.accept(writer);
        Files.write(file, writer.toByteArray());

        assertThat(application.run(agent("")).output()).containsExactly(AGENTS_POOL);
    }

    @Test
    void aMethodThatWouldGrowTooLargeIsLeftAloneWithItsClass() throws Exception {
        String calls = "sink = Executors.newFixedThreadPool(1);".repeat(3_000);
        application.compile(
                "public class Main { static Object sink; static void many() {" + calls
                        + "} public static void main(String[] arguments) { System.out.println(new ScheduledThreadPoolExecutor(1).getClass().getName()); } }");

        Application.Result result = application.run(agent("report"));

        assertThat(result.output()).containsExactly(JDKS_POOL);
        assertThat(result.errors())
                .contains("Places moved: none", "the agent could not rewrite its class", "Method too large");
    }

    @Test
    void theJarHasNoClassOutsideItsOwnPackage() throws IOException {
        try (var jar = new JarFile(Application.AGENT.toFile())) {
            assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
                    .isNotEmpty()
                    .allMatch(name -> name.startsWith("io/heddle/agent/"))
                    .noneMatch(name -> name.contains("/spring/") || name.contains("/micrometer/"));
        }
    }
}
