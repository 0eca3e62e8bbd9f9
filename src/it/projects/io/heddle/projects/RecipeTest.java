package io.heddle.projects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The manual's command, on other projects' sources. The recipe must be installed first: {@code mvn -q -Precipe}. */
@Timeout(600)
class RecipeTest {
    private static final String DEPENDENCY = "<artifactId>heddle</artifactId>";

    @TempDir
    private Path project;

    @Test
    void zooKeeper() throws Exception {
        unpack("org.apache.zookeeper:zookeeper:3.9.4", "**/*.java", """
                org.apache.zookeeper:zookeeper-jute:3.9.4 org.apache.yetus:audience-annotations:0.12.0 commons-cli:commons-cli:1.5.0
                com.github.spotbugs:spotbugs-annotations:4.0.2 io.netty:netty-handler:4.1.119.Final jline:jline:2.14.6
                io.netty:netty-transport-classes-epoll:4.1.119.Final org.slf4j:slf4j-api:2.0.17 commons-io:commons-io:2.20.0
                org.eclipse.jetty:jetty-servlet:9.4.57.v20241219 org.eclipse.jetty:jetty-client:9.4.57.v20241219
                com.fasterxml.jackson.core:jackson-databind:2.15.2
                io.dropwizard.metrics:metrics-core:4.1.12.1 org.xerial.snappy:snappy-java:1.1.10.7""");

        Map<String, String> changed = migrate();

        assertThat(changed.get("WorkerService.java")).contains("HeddleExecutors.newFixedThreadPool(");
        assertThat(changed.get("QuorumCnxManager.java")).contains("new HeddleExecutor(", "new SynchronousQueue<>()");
    }

    @Test
    void hikariWhichIsAModule() throws Exception {
        unpack("com.zaxxer:HikariCP:7.0.2", "**/*.java", """
                org.slf4j:slf4j-api:2.0.17 org.javassist:javassist:3.29.2-GA io.micrometer:micrometer-core:1.5.10
                org.hibernate:hibernate-core:5.4.24.Final io.dropwizard.metrics:metrics-healthchecks:3.2.5
                io.dropwizard.metrics:metrics-core:3.2.5 io.dropwizard.metrics5:metrics-core:5.0.0-rc17 io.prometheus:simpleclient:0.16.0""");

        Map<String, String> changed = migrate();

        assertThat(changed.get("HikariPool.java")).contains("new HeddleScheduledExecutor(");
        assertThat(changed.get("module-info.java"))
                .contains("{\n   requires transitive io.heddle;\n   requires java.sql;");
    }

    @Test
    void springMessagingsConfiguration() throws Exception {
        unpack("org.springframework:spring-messaging:6.2.12", "**/simp/config/*.java", """
                org.springframework:spring-messaging:6.2.12 org.springframework:spring-context:6.2.12""");

        assertThat(migrate().get("AbstractMessageBrokerConfiguration.java"))
                .contains("new HeddleTaskScheduler()", "new HeddleTaskExecutor()");
    }

    @Test
    void eachModuleGetsHeddleOnlyWhereItNeedsIt() throws Exception {
        write(
                "pom.xml",
                pom(
                        "all",
                        "<packaging>pom</packaging><modules><module>a</module><module>b</module><module>c</module></modules>"));
        for (String module : List.of("a", "b", "c")) {
            write(module + "/pom.xml", pom(module, ""));
        }
        write(
                "a/src/main/java/A.java",
                "class A { Object pool = java.util.concurrent.Executors.newCachedThreadPool(); }");
        write(
                "b/src/test/java/B.java",
                "class B { Object pool = java.util.concurrent.Executors.newCachedThreadPool(); }");
        write(
                "c/src/main/java/C.java",
                "class C { Object pool = java.util.concurrent.Executors.newWorkStealingPool(); }");

        migrate();

        assertThat(project.resolve("a/pom.xml")).content().contains(DEPENDENCY).doesNotContain("<scope>");
        assertThat(project.resolve("b/pom.xml")).content().contains(DEPENDENCY, "<scope>test</scope>");
        assertThat(project.resolve("c/pom.xml")).content().doesNotContain(DEPENDENCY);
        assertThat(project.resolve("pom.xml")).content().doesNotContain(DEPENDENCY);
    }

    @Test
    void eachFileKeepsItsLineEndsIndentsAndBytes() throws Exception {
        String source =
                "import java.util.concurrent.*;\n\nclass NAME {\n    Object pool = Executors.newCachedThreadPool();\n}\n";
        write(
                "pom.xml",
                pom("all", "<packaging>pom</packaging><modules><module>a</module><module>b</module></modules>"));
        write("a/pom.xml", pom("a", "").replace("  ", "\t").replace("\n", "\r\n"));
        write("a/src/main/java/Windows.java", source.replace("NAME", "Windows").replace("\n", "\r\n"));
        write("a/src/main/java/Unix.java", source.replace("NAME", "Unix"));
        write("b/pom.xml", "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n" + pom("b", "<name>Größe</name>"));
        write("b/src/main/java/B.java", source.replace("NAME", "B"));

        migrate();

        assertThat(project.resolve("a/pom.xml"))
                .content()
                .contains("\r\n\t\t\t" + DEPENDENCY)
                .doesNotContainPattern("[^\r]\n|\n ");
        assertThat(project.resolve("a/src/main/java/Windows.java"))
                .content()
                .contains("Heddle")
                .doesNotContainPattern("[^\r]\n");
        assertThat(project.resolve("a/src/main/java/Unix.java"))
                .content()
                .contains("Heddle")
                .doesNotContain("\r");
        assertThat(project.resolve("b/pom.xml")).content(ISO_8859_1).contains("Größe", DEPENDENCY);
    }

    @Test
    void whatIsLeftAloneIsNamedWithItsLine() throws Exception {
        write("pom.xml", pom("all", ""));
        String misencoded = "// Größe\nclass A { Object pool = java.util.concurrent.Executors.newCachedThreadPool(); }";
        write("src/main/java/A.java", misencoded);
        write("src/main/java/B.java", """
                import java.util.concurrent.*;
                class B extends ScheduledThreadPoolExecutor {
                    B() { super(1); }
                    Object pool =
                        // The last line counts.
                        Executors.newWorkStealingPool();
                }""");
        write("src/main/java/C.java", "class C extends B { void stats() {} }");

        String log = maven(command());

        assertThat(project.resolve("src/main/java/A.java")).content(ISO_8859_1).isEqualTo(misencoded);
        assertThat(log)
                .contains(
                        "A.java:2: Executors.newCachedThreadPool stays, because the file has characters that are not in UTF-8",
                        "B.java:2: ScheduledThreadPoolExecutor stays, because a subclass has or calls a method stats in C.java",
                        "B.java:6: Executors.newWorkStealingPool stays");
    }

    @Test
    void lomboksTypesAndMethodsCount() throws Exception {
        write(
                "pom.xml",
                pom("all", dependencies("org.projectlombok:lombok:1.18.42"))
                        .replace("<properties>", "<properties><maven.compiler.proc>full</maven.compiler.proc>"));
        write("src/main/java/A.java", """
                import java.util.*;
                import java.util.concurrent.*;
                import lombok.*;
                class A {
                    void collect(ScheduledThreadPoolExecutor other) {
                        val pool = new ScheduledThreadPoolExecutor(1);
                        val all = new ArrayList<>(List.of(pool));
                        all.add(other);
                    }
                    static class Timed extends ScheduledThreadPoolExecutor {
                        @Setter private boolean timing;
                        Timed() { super(1); }
                    }
                }""");

        assertThat(migrate().get("A.java"))
                .contains(
                        "(ScheduledThreadPoolExecutor) new HeddleScheduledExecutor(1)",
                        "Timed extends ScheduledThreadPoolExecutor");
    }

    private static String dependencies(String coordinates) {
        String each =
                "<dependency><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version></dependency>\n";
        return "<dependencies>\n" + coordinates.replaceAll("(\\S+):(\\S+):(\\S+)\\s*", each) + "</dependencies>";
    }

    private void unpack(String artifact, String files, String dependencies) throws Exception {
        write("pom.xml", pom("sources", dependencies(dependencies)));
        maven(
                "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:unpack",
                "-Dartifact=" + artifact + ":jar:sources",
                "-Dmdep.unpack.includes=" + files,
                "-DoutputDirectory=src/main/java");
    }

    private static String pom(String name, String content) {
        return """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>example</groupId>
                  <artifactId>%s</artifactId>
                  <version>1</version>
                  <properties>
                    <maven.compiler.release>17</maven.compiler.release>
                    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
                  </properties>
                  %s
                  <build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin></plugins></build>
                </project>
                """.formatted(name, content);
    }

    private static String[] command() throws IOException {
        Matcher command =
                Pattern.compile("mvn ([^`]*:run [^`]*)").matcher(Files.readString(Path.of("docs/migration.md")));
        assertThat(command.find()).isTrue();
        return command.group(1).strip().split("[\\s\\\\]+", -1);
    }

    /** Checks that the result compiles and that a second run changes nothing, and returns the changed files by their names. */
    private Map<String, String> migrate() throws Exception {
        String[] arguments = command();
        Map<Path, String> before = files();

        String log = maven(arguments);
        Map<Path, String> after = files();
        maven("test-compile");
        maven(arguments);

        assertThat(files()).isEqualTo(after);
        Map<String, String> changed = new TreeMap<>();
        after.forEach((file, text) -> {
            if (!text.equals(before.get(file))) {
                changed.put(file.getFileName().toString(), text);
            }
        });
        assertThat(changed.get("pom.xml")).contains(DEPENDENCY).doesNotContain("<!--");
        System.out.println("The recipe changed " + changed.keySet());
        log.lines().filter(line -> line.contains("[heddle]")).forEach(System.out::println);
        return changed;
    }

    private Map<Path, String> files() throws IOException {
        Map<Path, String> texts = new HashMap<>();
        try (Stream<Path> files = Files.walk(project)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".java") || path.endsWith("pom.xml"))
                    .toList()) {
                texts.put(file, Files.readString(file, ISO_8859_1));
            }
        }
        return texts;
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(project.resolve(name).getParent());
        Files.writeString(project.resolve(name), text, ISO_8859_1);
    }

    private String maven(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("mvn", "--batch-mode", "--no-transfer-progress"));
        command.addAll(List.of(arguments));
        return Jvm.execute(project, command);
    }
}
