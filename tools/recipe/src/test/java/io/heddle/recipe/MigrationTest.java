package io.heddle.recipe;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleScheduledExecutor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openrewrite.InMemoryExecutionContext;
import org.openrewrite.Parser;
import org.openrewrite.Tree;
import org.openrewrite.java.JavaParser;
import org.openrewrite.java.marker.JavaSourceSet;
import org.openrewrite.java.marker.JavaVersion;
import org.openrewrite.tree.ParseError;

class MigrationTest {
    private static final String IMPORTS = """
            import java.util.*;
            import java.util.concurrent.*;
            import java.util.function.*;
            import org.springframework.boot.task.*;
            import org.springframework.scheduling.concurrent.*;
            """;

    /** In a case, "old=>new" stands for one word before and another after, and "..." for a pool's first four arguments. */
    private static final Pattern CHANGE = Pattern.compile("([a-z.]*[A-Z]\\w+)=>([a-z.]*[A-Z]\\w+)");

    private Sources sources;

    @BeforeEach
    void prepare(@TempDir Path directory) {
        sources = new Sources(directory);
    }

    private void check(String... classes) throws IOException {
        List<String> full = Stream.of(classes)
                .map(text -> text.replace("...", "1, 1, 0, TimeUnit.SECONDS"))
                .toList();
        List<String> after = sources.migrate(full.stream()
                .map(text -> IMPORTS + CHANGE.matcher(text).replaceAll("$1"))
                .toArray(String[]::new));

        assertThat(after)
                .map(text -> text.substring(text.indexOf("class ")))
                .isEqualTo(full.stream()
                        .map(text -> CHANGE.matcher(text).replaceAll("$2"))
                        .toList());
        assertThat(after).allMatch(text -> text.contains("import java.util.concurrent.*;"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Object a = Executors=>HeddleExecutors.newFixedThreadPool(8), b = Executors=>HeddleExecutors.newCachedThreadPool(Executors.defaultThreadFactory());",
                "Object a = Executors=>HeddleExecutors.newSingleThreadExecutor(), b = Executors=>HeddleExecutors.newSingleThreadScheduledExecutor();",
                "Object a = java.util.concurrent.Executors=>io.heddle.HeddleExecutors.newScheduledThreadPool(1);",
                "Supplier<Executor> a = Executors=>HeddleExecutors::newCachedThreadPool; IntFunction<Executor> b = ScheduledThreadPoolExecutor=>HeddleScheduledExecutor::new;",
                "ThreadPoolExecutor a = new ThreadPoolExecutor=>HeddleExecutor(..., new LinkedBlockingQueue=>HeddleQueue<>(), new ThreadPoolExecutor.AbortPolicy());",
                "Object a = new ThreadPoolExecutor=>HeddleExecutor(..., new ArrayBlockingQueue=>HeddleQueue<Runnable>(10)) { protected void terminated() {} };",
                "void a() { var pool = new ScheduledThreadPoolExecutor=>HeddleScheduledExecutor(1); pool.shutdown(); new ArrayList<Executor>().add(pool); }",
                "class B extends ThreadPoolExecutor=>HeddleExecutor { B() { super(..., new LinkedBlockingQueue=>HeddleQueue<>(5)); } }",
                "static class HeddleExecutors {} Object a = Executors=>io.heddle.HeddleExecutors.newFixedThreadPool(1);",
                "Object a = new ThreadPoolTaskExecutor=>HeddleTaskExecutor(); class B extends ThreadPoolTaskScheduler=>HeddleTaskScheduler {}"
            })
    void makesTheOneLineChanges(String members) throws IOException {
        check("class A { " + members + " }");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "new SynchronousQueue<>()", "new ArrayBlockingQueue<>(1, true)",
                        "new LinkedBlockingQueue<>(List.<Runnable>of())",
                "new LinkedBlockingQueue<>() {}", "new PriorityBlockingQueue<>()", "shared"
            })
    void keepsAQueueThatIsNotPlainOrNotThePoolsAlone(String queue) throws IOException {
        check(
                "class A { LinkedBlockingQueue<Runnable> shared = new LinkedBlockingQueue<>(); Object a = new ThreadPoolExecutor=>HeddleExecutor(..., "
                        + queue + "); }");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Object a = Executors.newWorkStealingPool(), b = new ForkJoinPool(), c = Executors.callable(() -> {});",
                "Object a = new ThreadPoolTaskExecutorBuilder().build(ThreadPoolTaskExecutor.class);",
                "/** Like {@link Executors#newFixedThreadPool(int)}. */ int a;",
                "class B extends ScheduledThreadPoolExecutor { B() { super(1); } private String stats() { return null; } }",
                "class B extends ThreadPoolExecutor { B() { super(..., new LinkedBlockingQueue<>()); } } class C extends B { void resize(int a, int b) {} }",
                "class B extends ScheduledThreadPoolExecutor { B() { super(1); } } Object a = new B() { void lane() {} };",
                "interface I { default void resize(int a, int b) {} } class B extends ScheduledThreadPoolExecutor implements I { B() { super(1); } }",
                "void diagnose() {} Object a = new ScheduledThreadPoolExecutor(1) { protected void terminated() { diagnose(); } };",
                "class B extends ThreadPoolTaskExecutor { public ThreadPoolExecutor getThreadPoolExecutor() { return null; } }",
                "List<ScheduledThreadPoolExecutor> a = java.util.stream.Stream.of(1).map(ScheduledThreadPoolExecutor::new).toList();"
            })
    void leavesAloneWhatHasNoTwinOrWouldClash(String members) throws IOException {
        check("class A { " + members + " }");
    }

    @Test
    void aCastOfAFilesOwnQueueHoldsBackOnlyThatFilesPools() throws IOException {
        check("""
                class A {
                    private final ExecutorService pool = Executors.newFixedThreadPool(1);
                    private final Executor confined = Executors=>HeddleExecutors.newFixedThreadPool(1);
                    Object own = new ThreadPoolExecutor=>HeddleExecutor(..., new LinkedBlockingQueue<>());
                    Object a() {
                        confined.execute(() -> {});
                        BlockingQueue<Runnable> queue = ((ThreadPoolExecutor) this.pool).getQueue();
                        return (LinkedBlockingQueue<Runnable>) queue;
                    }
                }""", "class B { Object a = Executors=>HeddleExecutors.newFixedThreadPool(1); }");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(LinkedBlockingQueue<?>) pool.getQueue()",
                "pool.getQueue() instanceof LinkedBlockingQueue<?> queue",
                "LinkedBlockingQueue.class"
            })
    void aCastOfAnybodysQueueHoldsBackEachPoolThatCouldReachIt(String cast) throws IOException {
        check("class A { Object a(ThreadPoolExecutor pool) { return " + cast + "; } }", """
                class B {
                    Object a = Executors.newFixedThreadPool(1), b = Executors=>HeddleExecutors.newCachedThreadPool(), c = new ThreadPoolTaskExecutor();
                    Object d = new ThreadPoolExecutor=>HeddleExecutor(..., new ArrayBlockingQueue=>HeddleQueue<>(1));
                    private Object handled = new ThreadPoolExecutor=>HeddleExecutor(..., new LinkedBlockingQueue<>(1), (task, pool) -> {});
                    void confined() { var pool = new ThreadPoolExecutor=>HeddleExecutor(..., new LinkedBlockingQueue=>HeddleQueue<>()); pool.shutdown(); }
                }""");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "List<ScheduledThreadPoolExecutor> a = java.util.stream.Stream.of(1).map(size -> NEW).toList();",
                "List<ScheduledThreadPoolExecutor> a = java.util.stream.Stream.of(1).map(size -> { return NEW; }).toList();",
                "Object a(ScheduledThreadPoolExecutor other) { return Optional.of(NEW).orElse(other); }",
                "void a(ScheduledThreadPoolExecutor other) { var pool = NEW; pool = other; }",
                "void a(ScheduledThreadPoolExecutor other) { var pool = NEW; var all = new ArrayList<>(List.of(pool)); all.add(other); }"
            })
    void keepsATypeThatTheCompilerInfersFrom(String members) throws IOException {
        assertThat(sources.migrate(
                        IMPORTS + "class A { " + members.replace("NEW", "new ScheduledThreadPoolExecutor(1)") + " }"))
                .singleElement()
                .asString()
                .contains(members.replace("NEW", "(ScheduledThreadPoolExecutor) new HeddleScheduledExecutor(1)"));
    }

    @Test
    void bootsBuildersConfigureHeddlesPools() throws IOException {
        assertThat(sources.migrate(
                        IMPORTS + "class A { Object a = new ThreadPoolTaskExecutorBuilder().corePoolSize(2).build(),"
                                + " b = new ThreadPoolTaskSchedulerBuilder().build(); }"))
                .singleElement()
                .asString()
                .contains(
                        "corePoolSize(2).configure(new HeddleTaskExecutor()),",
                        "Builder().configure(new HeddleTaskScheduler());");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void keepsTheFormattingAndTidiesTheImports(String lineEnd) throws IOException {
        String before = """
                package shop;

                import static java.util.concurrent.Executors.newCachedThreadPool;
                import static java.util.concurrent.TimeUnit.SECONDS;

                import java.util.concurrent.Executor;
                import java.util.concurrent.Executors;
                import java.util.concurrent.LinkedBlockingQueue;
                import java.util.concurrent.ThreadPoolExecutor;

                class A {
                \tExecutor a  =  /* odd */ Executors
                \t\t\t.newFixedThreadPool( 8 ); // stays
                \tExecutor b = newCachedThreadPool();
                \tExecutor c = new   ThreadPoolExecutor(1, 1,
                \t\t0, SECONDS, new LinkedBlockingQueue<>( 5 ));
                }
                """;
        String after = """
                package shop;

                import static java.util.concurrent.TimeUnit.SECONDS;

                import java.util.concurrent.Executor;

                import io.heddle.HeddleExecutor;
                import io.heddle.HeddleExecutors;
                import io.heddle.HeddleQueue;

                class A {
                \tExecutor a  =  /* odd */ HeddleExecutors
                \t\t\t.newFixedThreadPool( 8 ); // stays
                \tExecutor b = HeddleExecutors.newCachedThreadPool();
                \tExecutor c = new   HeddleExecutor(1, 1,
                \t\t0, SECONDS, new HeddleQueue<>( 5 ));
                }
                """;

        assertThat(sources.migrate(before.replace("\n", lineEnd))).containsExactly(after.replace("\n", lineEnd));
    }

    @Test
    void aModuleForAnOlderJavaIsLeftAlone() throws IOException {
        sources.marked(new JavaVersion(Tree.randomId(), "17", "any", "1.8", "1.8"));

        check("class A { Object a = Executors.newFixedThreadPool(1), b = new ScheduledThreadPoolExecutor(1); }");
    }

    @Test
    void anOlderSpringsPoolsAreLeftAlone() throws IOException {
        sources.marked(JavaSourceSet.build("main", List.of()));

        check(
                "class A { Object a = Executors=>HeddleExecutors.newFixedThreadPool(1), b = new ThreadPoolTaskExecutor(); }");
    }

    @Test
    void aFileThatCannotBeParsedIsNamedIfItMayHaveAPool() {
        var project = new Project();
        var context = new InMemoryExecutionContext();
        Map.of("A.java", "Executors.newCachedThreadPool()", "B.java", "new Object()")
                .forEach((name, text) -> project.scan(ParseError.build(
                        JavaParser.fromJavaVersion().build(),
                        Parser.Input.fromString(Path.of(name), text),
                        null,
                        context,
                        new IllegalStateException())));
        List<String> notes = new ArrayList<>();

        project.plan(context, notes::add);

        assertThat(notes).containsExactly("A.java: any pool stays, because OpenRewrite cannot parse the file");
    }

    @Test
    void theRecipeKnowsEveryMethodThatHeddlesPoolsAdd() {
        Set<String> added = new HashSet<>();
        Stream.of(HeddleExecutor.class, HeddleScheduledExecutor.class)
                .flatMap(type -> Stream.of(type.getMethods()))
                .forEach(method -> added.add(method.getName()));
        Stream.of(ScheduledThreadPoolExecutor.class.getMethods()).forEach(method -> added.remove(method.getName()));

        assertThat(added).isEqualTo(Twin.POOL.reservedMethods());
    }
}
