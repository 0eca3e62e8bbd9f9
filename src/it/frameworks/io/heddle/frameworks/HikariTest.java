package io.heddle.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.heddle.HeddleScheduledExecutor;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class HikariTest extends FrameworkFixture {
    /** The housekeeper, and the one connection's lifetime and keep-alive. */
    private static final int STANDING_TIMERS = 3;

    private final HikariConfig config = new HikariConfig();

    HikariTest() {
        config.setJdbcUrl("jdbc:h2:mem:");
        config.setMaximumPoolSize(1);
        config.setLeakDetectionThreshold(60_000);
    }

    @Test
    void leakIsReportedFromAWorker() throws Exception {
        CompletableFuture<Place> report = nextLeakReport();
        config.setLeakDetectionThreshold(2_000); // The shortest that HikariCP allows.
        config.setScheduledExecutor(
                stoppedAfterwards(HeddleScheduledExecutor.builder("hikari").build()));

        try (HikariDataSource source = new HikariDataSource(config);
                Connection held = source.getConnection()) {
            assertThat(held.isValid(10)).isTrue();
            assertThat(report.get()).matches(place -> place.isWorkerOf("hikari"));
        }
    }

    @Test
    void borrowsLeaveNoTimersAndClosingLeavesTheSchedulerRunning() throws Exception {
        HeddleScheduledExecutor scheduler = HeddleScheduledExecutor.builder("hikari")
                .threads(1)
                .daemon(true)
                .build();
        config.setScheduledExecutor(scheduler);
        stoppedAfterwards(scheduler);

        try (HikariDataSource source = new HikariDataSource(config)) {
            borrow(source, 100);
            assertThat(scheduler.getQueue()).hasSizeBetween(1, STANDING_TIMERS);
        }

        assertThat(scheduler.submit(Place::here).get()).matches(place -> place.isWorkerOf("hikari"));
    }

    @Test
    void schedulerFromAConstructorKeepsABoundedNumberOfCancelledTimers() throws Exception {
        HeddleScheduledExecutor scheduler = stoppedAfterwards(new HeddleScheduledExecutor(1));
        config.setScheduledExecutor(scheduler);

        try (HikariDataSource source = new HikariDataSource(config)) {
            borrow(source, 100);
            assertThat(scheduler.getQueue()).hasSizeGreaterThan(100);

            borrow(source, 2_000);
            assertThat(scheduler.getQueue()).hasSizeLessThanOrEqualTo(512 + STANDING_TIMERS);
        }
    }

    private static void borrow(HikariDataSource source, int times) throws SQLException {
        for (int borrowed = 0; borrowed < times; borrowed++) {
            source.getConnection().close();
        }
    }

    private CompletableFuture<Place> nextLeakReport() {
        CompletableFuture<Place> report = new CompletableFuture<>();
        AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
            @Override
            protected void append(ILoggingEvent event) {
                report.complete(Place.here());
            }
        };
        appender.start();
        Logger logger = (Logger) LoggerFactory.getLogger("com.zaxxer.hikari.pool.ProxyLeakTask");
        logger.setAdditive(false);
        logger.addAppender(appender);
        afterwards(() -> {
            logger.detachAppender(appender);
            logger.setAdditive(true);
        });
        return report;
    }
}
