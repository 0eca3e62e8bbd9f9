package io.heddle.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleScheduledExecutor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each way to create a pool, in one program. Each case returns what it has made, after running a task on it. */
class RewritingTest {
    private static final String OWN_QUEUE = "with its own queue";
    private static final String JDKS_QUEUE = "with the JDK's queue";
    private static final String HEDDLES_QUEUE = "with Heddle's queue";
    private static final String NEW_POOL = "new ThreadPoolExecutor(1, 1, 0, SECONDS, ";
    private static final String EXTENDS_POOL = " extends ThreadPoolExecutor ";
    private static final String SUPER = "() { super(1, 1, 0, SECONDS, new LinkedBlockingQueue<>()); } ";

    /** The result is the one with the agent's defaults, and the remark is what the report says of the place. */
    record Case(String name, String code, String result, String remark) {
        @Override
        public String toString() {
            return name;
        }
    }

    /** A case whose code is the body of {@code run}. */
    private static Case of(String name, String body, String result, String remark) {
        return withMembers(name, "", body, result, remark);
    }

    private static Case withMembers(String name, String members, String body, String result, String remark) {
        return new Case(
                name,
                "class %s { %s static Object run() throws Exception { %s } }".formatted(name, members, body),
                result,
                remark);
    }

    static Stream<Case> cases() {
        return Stream.of(factories(), constructors(), confinedPools(), references(), subclasses())
                .flatMap(List::stream);
    }

    private static List<Case> factories() {
        return List.of(
                of("Fixed", "return Executors.newFixedThreadPool(3);", "Heddle 3 3 0 LinkedBlockingQueue", JDKS_QUEUE),
                of(
                        "FixedWithFactory",
                        "return Executors.newFixedThreadPool(2, Main.THREADS);",
                        "Heddle 2 2 0 LinkedBlockingQueue own",
                        JDKS_QUEUE),
                of("Cached", "return Executors.newCachedThreadPool();", "Heddle 0 max 60 SynchronousQueue", JDKS_QUEUE),
                of(
                        "CachedWithFactory",
                        "return Executors.newCachedThreadPool(Main.THREADS);",
                        "Heddle 0 max 60 SynchronousQueue own",
                        JDKS_QUEUE),
                of("Single", "return Executors.newSingleThreadExecutor();", "Heddle", HEDDLES_QUEUE),
                of(
                        "SingleScheduled",
                        "return Executors.newSingleThreadScheduledExecutor(Main.THREADS);",
                        "Heddle own",
                        HEDDLES_QUEUE),
                of("Scheduled", "return Executors.newScheduledThreadPool(2);", "Heddle 2 max 0", HEDDLES_QUEUE),
                of(
                        "Stealing",
                        "return Executors.newWorkStealingPool();",
                        "JDK",
                        "newWorkStealingPool has no twin in Heddle"),
                of(
                        "BadSize",
                        "try { return Executors.newFixedThreadPool(0); } catch (IllegalArgumentException e) { return \"refused\"; }",
                        "refused",
                        JDKS_QUEUE),
                of(
                        "CastQueue",
                        "var pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(1); return ((LinkedBlockingQueue<?>) pool.getQueue()).size();",
                        "0",
                        JDKS_QUEUE),
                of(
                        "InBranch",
                        "long wide = 7; return List.of(wide, Main.no ? null : Executors.newFixedThreadPool(Main.no ? 1 : 2)).get(1);",
                        "Heddle 2 2 0 LinkedBlockingQueue",
                        JDKS_QUEUE));
    }

    private static List<Case> constructors() {
        return List.of(
                of(
                        "Plain",
                        "return " + NEW_POOL + "new ArrayBlockingQueue<>(5));",
                        "Heddle 1 1 0 ArrayBlockingQueue",
                        OWN_QUEUE),
                of(
                        "Scheduler",
                        "return new ScheduledThreadPoolExecutor(2, Main.THREADS);",
                        "Heddle 2 max 0 own",
                        HEDDLES_QUEUE),
                of(
                        "Frames",
                        "ThreadPoolExecutor pool = Main.no ? new ScheduledThreadPoolExecutor(1) : " + NEW_POOL
                                + "new LinkedBlockingQueue<>(Main.no ? 1 : 2), Main.no ? null : Main.THREADS); return pool;",
                        "Heddle 1 1 0 LinkedBlockingQueue own",
                        OWN_QUEUE),
                of(
                        "SharedQueue",
                        "var queue = new LinkedBlockingQueue<Runnable>(); for (int i = 0; i < 2; i++) { " + NEW_POOL
                                + "queue).shutdown(); } return 0;",
                        "0",
                        OWN_QUEUE),
                of(
                        "WatchedQueue",
                        "var queue = new LinkedBlockingQueue<Runnable>(); " + NEW_POOL
                                + "queue).shutdown(); return queue.size();",
                        "0",
                        OWN_QUEUE),
                of("FairQueue", NEW_POOL + "new ArrayBlockingQueue<>(1, true)).shutdown(); return 0;", "0", OWN_QUEUE),
                of(
                        "QueueOfEitherKind",
                        NEW_POOL
                                + "Main.no ? new SynchronousQueue<>() : new LinkedBlockingQueue<>()).shutdown(); return 0;",
                        "0",
                        OWN_QUEUE),
                of(
                        "OwnHandler",
                        NEW_POOL + "new LinkedBlockingQueue<>(1), (task, pool) -> {}).shutdown(); return 0;",
                        "0",
                        OWN_QUEUE));
    }

    private static List<Case> confinedPools() {
        String use = " try { return pool.submit(() -> 1).get(); } finally { pool.shutdown(); }";
        String field = "static ExecutorService pool = Executors.newFixedThreadPool(1);";
        return List.of(
                of(
                        "Local",
                        "var pool = Executors.newFixedThreadPool(1); CompletableFuture.runAsync(() -> {}, pool);" + use,
                        "1",
                        HEDDLES_QUEUE),
                of("LocalCached", "var pool = Executors.newCachedThreadPool();" + use, "1", HEDDLES_QUEUE),
                of(
                        "Bounded",
                        "var pool = " + NEW_POOL
                                + "new LinkedBlockingQueue<>(2), Main.no ? null : Main.THREADS, new ThreadPoolExecutor.DiscardPolicy());"
                                + " var gate = new Semaphore(0); for (int i = 0; i < 9; i++) { pool.execute(gate::acquireUninterruptibly); }"
                                + " gate.release(9); pool.shutdown(); pool.awaitTermination(1, MINUTES); return pool.getCompletedTaskCount();",
                        "3",
                        HEDDLES_QUEUE),
                withMembers(
                        "PrivateField",
                        "private " + field + " static class Inner { void stop() { pool.shutdown(); } }",
                        use,
                        "1",
                        HEDDLES_QUEUE),
                withMembers("VisibleField", field, use, "1", JDKS_QUEUE),
                withMembers("AnnotatedField", "@Deprecated private " + field, use, "1", JDKS_QUEUE),
                withMembers(
                        "NamedField",
                        "private " + field,
                        "NamedField.class.getDeclaredField(\"pool\");" + use,
                        "1",
                        JDKS_QUEUE),
                withMembers(
                        "AllFields", "private " + field, "AllFields.class.getDeclaredFields();" + use, "1", JDKS_QUEUE),
                withMembers(
                        "Getter", "private " + field + " static Executor get() { return pool; }", use, "1", JDKS_QUEUE),
                withMembers(
                        "Nestmate",
                        "private " + field + " static class Inner { Object get() { return pool; } }",
                        use,
                        "1",
                        JDKS_QUEUE),
                withMembers(
                        "SecondField",
                        "private " + field
                                + " private static Object other = pool; static Object get() { return other; }",
                        use,
                        "1",
                        JDKS_QUEUE),
                of(
                        "Captured",
                        "var pool = Executors.newFixedThreadPool(1); Supplier<Object> leak = () -> pool;" + use,
                        "1",
                        JDKS_QUEUE),
                of(
                        "InArray",
                        "var pool = Executors.newFixedThreadPool(1); Object[] all = {pool};" + use,
                        "1",
                        JDKS_QUEUE),
                of(
                        "LaterHandler",
                        "var pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(1); pool.setRejectedExecutionHandler((a, b) -> {});"
                                + use,
                        "1",
                        JDKS_QUEUE));
    }

    private static List<Case> references() {
        return List.of(
                of(
                        "FactoryReference",
                        "Function<Integer, Executor> make = Executors::newFixedThreadPool; return make.apply(2);",
                        "Heddle 2 2 0 LinkedBlockingQueue",
                        JDKS_QUEUE),
                withMembers(
                        "ConstructorReference",
                        "interface Maker { ThreadPoolExecutor make(int a, int b, long c, TimeUnit d, BlockingQueue<Runnable> e);"
                                + " Maker IT = ThreadPoolExecutor::new; }",
                        "return Maker.IT.make(1, 2, 3, SECONDS, new SynchronousQueue<>());",
                        "Heddle 1 2 3 SynchronousQueue",
                        OWN_QUEUE),
                of(
                        "SerializedReference",
                        "var make = (Supplier<Executor> & java.io.Serializable) Executors::newSingleThreadExecutor;"
                                + " var bytes = new java.io.ByteArrayOutputStream(); new java.io.ObjectOutputStream(bytes).writeObject(make);"
                                + " return ((Supplier<?>) new java.io.ObjectInputStream(new java.io.ByteArrayInputStream(bytes.toByteArray())).readObject()).get();",
                        "JDK",
                        "a JVM without the agent could not read it"),
                withMembers(
                        "AwaitedReference",
                        "static final Supplier<Executor> MAKE = Executors::newCachedThreadPool; static final Object POOL = CompletableFuture.supplyAsync(MAKE).join();",
                        "return POOL;",
                        "Heddle 0 max 60 SynchronousQueue",
                        JDKS_QUEUE),
                of(
                        "SingleReference",
                        "Function<ThreadFactory, Executor> make = Executors::newSingleThreadExecutor; return make.apply(Main.THREADS);",
                        "Heddle own",
                        HEDDLES_QUEUE));
    }

    private static List<Case> subclasses() {
        String resizable = "interface Resizable { default void resize(int a, int b) { Main.note = \"default\"; } } ";
        return List.of(
                withMembers(
                        "Hooks",
                        "static class Pool<T>" + EXTENDS_POOL + "{ Pool" + SUPER
                                + "@Override public void execute(Runnable task) { super.execute(task); }"
                                + " @Override protected void beforeExecute(Thread a, Runnable b) { super.beforeExecute(a, b); Main.note = \"hook\"; } }",
                        "if (Pool.class.getGenericSuperclass() != Pool.class.getSuperclass()) { return 0; } return new Pool<>();",
                        "Heddle 1 1 0 LinkedBlockingQueue hook",
                        OWN_QUEUE),
                of(
                        "Anonymous",
                        "return new ScheduledThreadPoolExecutor(1) { @Override protected <V> RunnableScheduledFuture<V> decorateTask("
                                + "Callable<V> task, RunnableScheduledFuture<V> timer) { Main.note = \"decorated\"; return timer; } };",
                        "Heddle 1 max 0 decorated",
                        HEDDLES_QUEUE),
                withMembers(
                        "OwnResize",
                        "static class Pool" + EXTENDS_POOL + "{ Pool" + SUPER + "public void resize(int a, int b) {} }",
                        "return new Pool();",
                        "JDK 1 1 0 LinkedBlockingQueue",
                        "has a method resize of its own, as Heddle's pools do"),
                withMembers(
                        "OwnStats",
                        "static class Pool" + EXTENDS_POOL + "{ Object inner = new ScheduledThreadPoolExecutor(1); Pool"
                                + SUPER + "String stats() { return null; } }",
                        "return new Pool().inner;",
                        "Heddle 1 max 0",
                        "has a method stats of its own, as Heddle's pools do"),
                withMembers(
                        "GrandchildsResize",
                        "static class Base" + EXTENDS_POOL + "{ Base" + SUPER + "} static class Child extends Base {"
                                + " public void resize(int a, int b) { Main.note = \"own\"; } public String stats() { return null; } }",
                        "var pool = new Child(); pool.resize(4, 4); return pool;",
                        "Heddle 1 1 0 LinkedBlockingQueue own",
                        OWN_QUEUE),
                withMembers(
                        "DefaultResize",
                        resizable + "static class Pool" + EXTENDS_POOL + "implements Resizable { Pool" + SUPER + "}",
                        "var pool = new Pool(); pool.resize(4, 4); return pool;",
                        "Heddle 1 1 0 LinkedBlockingQueue default",
                        OWN_QUEUE),
                withMembers(
                        "DefaultOverParents",
                        resizable
                                + "interface Better extends Resizable { default void resize(int a, int b) { Main.note = \"better\"; } }"
                                + " static class Base" + EXTENDS_POOL + "implements Resizable { Base" + SUPER
                                + "} static class Middle extends Base {} static class Child extends Middle implements Better {}",
                        "var pool = new Child(); pool.resize(4, 4); return pool;",
                        "Heddle 1 1 0 LinkedBlockingQueue better",
                        OWN_QUEUE),
                withMembers(
                        "GrandchildsDefault",
                        resizable
                                + "interface Better extends Resizable { default void resize(int a, int b) { Main.note = \"better\"; } }"
                                + " static class Base" + EXTENDS_POOL + "{ Base" + SUPER
                                + "} static class Child extends Base implements Resizable, Better {}",
                        "var pool = new Child(); pool.resize(4, 4); return pool;",
                        "Heddle 1 1 0 LinkedBlockingQueue better",
                        OWN_QUEUE),
                withMembers(
                        "LateGrandchild",
                        resizable + "static class Base" + EXTENDS_POOL + "{ Base" + SUPER
                                + "} static class Child extends Base implements Resizable {}",
                        "new Base().shutdown(); var pool = new Child(); pool.resize(4, 4); return pool;",
                        "Heddle 1 1 0 LinkedBlockingQueue default",
                        OWN_QUEUE),
                of(
                        "ProxyOfAllInterfaces",
                        "var pool = new ScheduledThreadPoolExecutor(1); Set<Class<?>> all = new HashSet<>();"
                                + " for (Class<?> type = pool.getClass(); type != null; type = type.getSuperclass()) { all.addAll(List.of(type.getInterfaces())); }"
                                + " return java.lang.reflect.Proxy.newProxyInstance(Main.class.getClassLoader(), all.toArray(Class[]::new), (a, b, c) -> b.invoke(pool, c));",
                        "Heddle",
                        HEDDLES_QUEUE));
    }

    private static final String MAIN = """
            public class Main {
                static final ThreadFactory THREADS = task -> new Thread(task, "own");
                static boolean no;
                static volatile String note;

                public static void main(String[] arguments) throws Exception {
                    for (String name : "%s".split(" ")) {
                        note = "";
                        Object made = Class.forName("example." + name).getDeclaredMethod("run").invoke(null);
                        System.out.println(name + ": " + (made instanceof ExecutorService pool ? describe(pool) : made));
                    }
                }

                static String describe(ExecutorService pool) throws Exception {
                    String stack = pool.submit(() -> Arrays.toString(new Throwable().getStackTrace())).get();
                    String thread = pool.submit(() -> Thread.currentThread().getName()).get();
                    pool.shutdown();
                    String text = stack.contains("io.heddle.") ? "Heddle" : "JDK";
                    if (pool instanceof ThreadPoolExecutor known) {
                        int max = known.getMaximumPoolSize();
                        text += " " + known.getCorePoolSize() + " " + (max == Integer.MAX_VALUE ? "max" : max);
                        text += " " + known.getKeepAliveTime(SECONDS);
                        text += pool instanceof ScheduledExecutorService ? "" : " " + known.getQueue().getClass().getSimpleName();
                    }
                    return (text + (thread.equals("own") ? " own " : " ") + note).strip();
                }
            }""";

    private static Application application;
    private static Application.Result with;
    private static Application.Result without;

    @BeforeAll
    static void runWithAndWithout(@TempDir Path directory) throws Exception {
        String main = MAIN.formatted(cases().map(Case::name).collect(Collectors.joining(" ")));
        application = new Application(directory)
                .compile(Stream.concat(Stream.of(main), cases().map(Case::code)).toArray(String[]::new));

        with = application.run(Application.agent("report"));
        without = application.run();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void behavesAsWithoutTheAgentAndIsReported(Case each) {
        assertThat(with.output()).contains(each.name + ": " + each.result);
        assertThat(without.output()).contains(each.name + ": " + each.result.replace("Heddle", "JDK"));
        assertThat(remarksOn(each.name, with)).anyMatch(line -> line.endsWith(each.remark));
    }

    private static List<String> remarksOn(String name, Application.Result result) {
        return result.errors()
                .lines()
                .filter(line -> line.matches("  example\\." + name + "[.$].*"))
                .toList();
    }

    @Test
    void aPoolIsNamedAfterThePlaceThatCreatedIt() {
        assertThat(with.errors())
                .contains("\"example.Fixed.run(Fixed.java:1)\": 1 pool terminated, with at most 2 threads; 2 completed")
                .contains("\"example.Single.run(Single.java:1)\"", "\"example.Hooks.run(Hooks.java:1)\"")
                .containsPattern("\"example.FactoryReference.run\\(FactoryReference.java:1\\)\"");
    }

    @Test
    void theOptionToKeepQueuesKeepsAllThatAProgramCouldSee() throws Exception {
        Application.Result result = application.run(Application.agent("queue=keep,report"));

        assertThat(result.output()).isEqualTo(with.output());
        assertThat(remarksOn("Local", result)).singleElement().asString().endsWith(JDKS_QUEUE);
        assertThat(remarksOn("Bounded", result)).singleElement().asString().endsWith(OWN_QUEUE);
    }

    @Test
    void theOptionForHeddlesQueueReplacesEachPlainQueueThatAPoolHasToItself() throws Exception {
        Application.Result result = application.run(Application.agent("queue=heddle,exclude=example.CastQueue,report"));

        assertThat(result.output())
                .contains("Fixed: Heddle 3 3 0 HeddleQueue", "Plain: Heddle 1 1 0 HeddleQueue", "Bounded: 3")
                .contains("Frames: Heddle 1 1 0 HeddleQueue own", "Hooks: Heddle 1 1 0 HeddleQueue hook");
        for (String name : List.of("SharedQueue", "WatchedQueue", "FairQueue", "QueueOfEitherKind")) {
            assertThat(remarksOn(name, result)).singleElement().asString().endsWith(OWN_QUEUE);
        }
        assertThat(remarksOn("CastQueue", result)).singleElement().asString().endsWith("the options leave it out");
    }

    @Test
    void theAgentKnowsEveryMethodThatHeddlesPoolsAdd() {
        Set<String> added = namesIn(HeddleExecutor.class, HeddleScheduledExecutor.class);
        added.removeAll(
                namesIn(ScheduledThreadPoolExecutor.class, ThreadPoolExecutor.class, AbstractExecutorService.class));

        assertThat(added).isEqualTo(ClassRewriter.ADDED_METHODS);
    }

    private static Set<String> namesIn(Class<?>... types) {
        return Stream.of(types)
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method -> (method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .filter(method -> !Modifier.isStatic(method.getModifiers()))
                .map(Method::getName)
                .collect(Collectors.toCollection(HashSet::new));
    }
}
