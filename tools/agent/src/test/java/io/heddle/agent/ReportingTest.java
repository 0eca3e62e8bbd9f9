package io.heddle.agent;

import static io.heddle.agent.Application.agent;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the agent says: at start-up, at exit, and to JMX and the Flight Recorder. */
class ReportingTest {
    private static final String TWO_POOLS = """
            public class Main {
                public static void main(String[] arguments) throws Exception {
                    ExecutorService done = Executors.newFixedThreadPool(1);
                    done.submit(() -> 1 / 0);
                    done.shutdown();
                    done.awaitTermination(1, MINUTES);
                    var sick = new ScheduledThreadPoolExecutor(1, task -> new Thread(new ThreadGroup("quiet") {
                        @Override public void uncaughtException(Thread thread, Throwable failure) {}
                    }, task));
                    sick.scheduleAtFixedRate(() -> { throw new IllegalStateException(); }, 0, 1, SECONDS);
                    sick.submit(() -> {}).get();
                    Executors.newWorkStealingPool();
                    System.out.println("done");
                    System.exit(0);
                }
            }""";

    @TempDir
    private Path directory;

    private Application application;

    @BeforeEach
    void prepare() throws IOException {
        application = new Application(directory);
    }

    @Test
    void withoutOptionsItSaysNothing() throws Exception {
        assertThat(application.compile(TWO_POOLS).run(agent("")))
                .isEqualTo(new Application.Result(0, List.of("done"), ""));
    }

    @Test
    void theReportHasLivePoolsEndedPoolsAndPlacesLeftAlone() throws Exception {
        Application.Result result = application.compile(TWO_POOLS).run(agent("report"));

        assertThat(result.output()).containsExactly("done");
        assertThat(result.errors())
                .containsSubsequence(
                        "Places moved",
                        "example.Main.main(Main.java:3): with Heddle's queue",
                        "Places left alone",
                        "example.Main.main(Main.java:12): Executors.newWorkStealingPool has no twin",
                        "1 pool, 1 with findings",
                        "Pool \"example.Main.main(Main.java:7)\"",
                        "PERIODIC_TASK_DIED",
                        "\"example.Main.main(Main.java:3)\": 1 pool terminated, with at most 1 thread; 1 completed, 1 failed");
    }

    @Test
    void aReportIsAddedToItsFile() throws Exception {
        Path file = Files.writeString(directory.resolve("pools.txt"), "earlier\n");

        assertThat(application.compile(TWO_POOLS).run(agent("report=pools.txt")).errors())
                .isEmpty();
        assertThat(file).content().startsWith("earlier\nHeddle agent report").contains("PERIODIC_TASK_DIED");
    }

    @Test
    void aPoolThatWasNeverShutDownIsReportedAfterItHasBeenCollected() throws Exception {
        application.compile("""
                public class Main {
                    public static void main(String[] arguments) throws Exception {
                        var gone = new java.lang.ref.ReferenceQueue<Object>();
                        var pool = new java.lang.ref.PhantomReference<Object>(Executors.newCachedThreadPool(), gone);
                        do {
                            System.gc();
                        } while (gone.remove(10) != pool);
                        // The JVM queues one collection's references before the next one's.
                        var later = new java.lang.ref.PhantomReference<>(new Object(), gone);
                        do {
                            System.gc();
                        } while (gone.remove(10) != later);
                    }
                }""");

        assertThat(application.run(agent("report")).errors())
                .contains("(Main.java:4)\": 1 pool collected without a shutdown");
    }

    @Test
    void anUnknownOptionStopsStartUpAndNamesItself() throws Exception {
        Application.Result result =
                application.compile(TWO_POOLS).java(agent("report,inclde=example"), "-cp", "classes", "example.Main");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.output()).isEmpty();
        assertThat(result.errors())
                .startsWith("heddle-agent: unknown option \"inclde=example\"")
                .hasLineCount(1);
    }

    @Test
    void theAgentGivenTwiceWorksOnce() throws Exception {
        assertThat(application
                        .compile(TWO_POOLS)
                        .run(agent("report"), agent("report"))
                        .errors())
                .startsWith("heddle-agent: the agent is given twice")
                .containsOnlyOnce("Heddle agent report");
    }

    @Test
    void jmxHasTheReportAsSoonAsItIsAskedAndStartsNoSooner() throws Exception {
        application.compile("""
                public class Main {
                    public static class Servers extends javax.management.MBeanServerBuilder {
                        public Servers() {
                            System.out.println("the application's builder");
                        }
                    }

                    public static void main(String[] arguments) throws Exception {
                        Executors.newScheduledThreadPool(1);
                        Executors.newWorkStealingPool();
                        System.out.println(javax.management.MBeanServerFactory.findMBeanServer(null));
                        System.setProperty("javax.management.builder.initial", Servers.class.getName());
                        var server = java.lang.management.ManagementFactory.getPlatformMBeanServer();
                        var name = new javax.management.ObjectName("io.heddle:type=Agent");
                        System.out.println(List.of((String[]) server.getAttribute(name, "PlacesMoved")));
                        System.out.println(List.of((String[]) server.getAttribute(name, "PlacesLeftAlone")));
                        System.out.println(server.invoke(name, "report", null, null));
                    }
                }""");

        assertThat(application.run(agent("")).output())
                .startsWith(
                        "[]",
                        "the application's builder",
                        "[example.Main.main(Main.java:9): with Heddle's queue]",
                        "[example.Main.main(Main.java:10): Executors.newWorkStealingPool has no twin in Heddle]")
                .contains("1 pool, 0 with findings");
    }

    @Test
    void flightRecorderEventsKeepTheirNames() throws Exception {
        application.compile("""
                public class Main {
                    public static void main(String[] arguments) throws Exception {
                        try (var recording = new jdk.jfr.Recording()) {
                            recording.start();
                            ExecutorService pool = Executors.newFixedThreadPool(1);
                            pool.submit(() -> {}).get();
                            pool.shutdown();
                            recording.dump(Path.of("events.jfr"));
                        }
                        jdk.jfr.consumer.RecordingFile.readAllEvents(Path.of("events.jfr"))
                                .forEach(event -> System.out.println(event.getEventType().getName()));
                    }
                }""");

        assertThat(application.run(agent("")).output()).contains("io.heddle.WorkerStart");
    }
}
