package io.heddle;

import com.google.common.collect.testing.QueueTestSuiteBuilder;
import com.google.common.collect.testing.TestStringQueueGenerator;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import java.util.Collections;
import java.util.Queue;
import java.util.function.Supplier;
import junit.framework.Test;
import junit.framework.TestSuite;

/** Runs guava-testlib's {@code Queue} suite. */
public final class HeddleQueueSuiteTest {
    private HeddleQueueSuiteTest() {}

    public static Test suite() {
        TestSuite suite = new TestSuite("HeddleQueue");
        suite.addTest(suiteFor("unbounded", HeddleQueue::new));
        suite.addTest(suiteFor("bounded", () -> new HeddleQueue<>(100)));
        suite.addTest(suiteFor("segments of one", () -> new HeddleQueue<>(100, 1)));
        suite.addTest(suiteFor("segments of two", () -> new HeddleQueue<>(100, 2)));
        return suite;
    }

    private static Test suiteFor(String name, Supplier<Queue<String>> empty) {
        return QueueTestSuiteBuilder.using(new TestStringQueueGenerator() {
                    @Override
                    protected Queue<String> create(String[] elements) {
                        Queue<String> queue = empty.get();
                        Collections.addAll(queue, elements);
                        return queue;
                    }
                })
                .named(name)
                .withFeatures(
                        CollectionFeature.GENERAL_PURPOSE,
                        CollectionFeature.KNOWN_ORDER,
                        CollectionFeature.ALLOWS_NULL_QUERIES,
                        CollectionFeature.SERIALIZABLE,
                        CollectionSize.ANY)
                .createTestSuite();
    }
}
