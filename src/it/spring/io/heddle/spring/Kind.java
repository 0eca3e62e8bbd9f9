package io.heddle.spring;

import static org.assertj.core.api.Assertions.assertThat;

import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** A test that runs on Spring's own classes too shows that what it expects is Spring's behaviour. */
enum Kind {
    SPRING,
    HEDDLE;

    ThreadPoolTaskExecutor newExecutor() {
        return this == HEDDLE ? new HeddleTaskExecutor() : new ThreadPoolTaskExecutor();
    }

    ThreadPoolTaskScheduler newScheduler() {
        return this == HEDDLE ? new HeddleTaskScheduler() : new ThreadPoolTaskScheduler();
    }

    /** Asserts that the work ran on this kind of pool. */
    Sighting ran(Sighting sighting) {
        assertThat(sighting.onHeddle()).as("%s is Heddle's", sighting.thread()).isEqualTo(this == HEDDLE);
        return sighting;
    }
}
