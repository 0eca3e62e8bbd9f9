package io.heddle.testing.builder;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Takes what Heddle logs about one pool, and keeps it off the console. Register it on an instance field. */
public final class PoolLog implements BeforeEachCallback, AfterEachCallback {
    private static final Logger LOGGER = Logger.getLogger("io.heddle");
    private static final AtomicInteger NAMES = new AtomicInteger();

    private final String poolName = "logged-" + NAMES.incrementAndGet();
    private final List<LogRecord> records = new CopyOnWriteArrayList<>();

    /** A name that no other test's pool has, since the collector may report on those at any time. */
    public String poolName() {
        return poolName;
    }

    public List<LogRecord> records() {
        return List.copyOf(records);
    }

    public List<Throwable> failures() {
        return records.stream().map(LogRecord::getThrown).toList();
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        LOGGER.setFilter(entry -> {
            boolean isOurs = entry.getMessage().contains('"' + poolName + '"');
            if (isOurs) {
                records.add(entry);
            }
            return !isOurs;
        });
    }

    @Override
    public void afterEach(ExtensionContext context) {
        LOGGER.setFilter(null);
    }
}
