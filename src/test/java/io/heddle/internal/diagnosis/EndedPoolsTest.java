package io.heddle.internal.diagnosis;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.testing.builder.BuilderFixture;
import org.junit.jupiter.api.Test;

class EndedPoolsTest extends BuilderFixture {
    private final EndedPools ended = new EndedPools();

    @Test
    void addsUpThePoolsOfOneNameAndQuotesIt() {
        HeddleExecutor pool = cleanup.manage(HeddleExecutor.builder("a\nb").build());
        pool.execute(NOTHING);
        shutDownAndAwait(pool);

        ended.terminated(pool.stats());
        ended.terminated(pool.stats());
        ended.collected("a\nb");

        assertThat(ended.report().lines())
                .endsWith(
                        "  \"a\\u000ab\": 2 pools terminated, with at most 1 thread; 2 completed, 0 failed, 0 rejected;"
                                + " 1 pool collected without a shutdown");
    }

    @Test
    void manyNamesCostBoundedMemory() {
        for (int number = 0; number < 10 * EndedPools.MOST_NAMES; number++) {
            ended.collected("place " + number);
        }

        assertThat(ended.report().lines().filter(line -> line.startsWith("  ")))
                .hasSize(EndedPools.MOST_NAMES + 1)
                .endsWith("  \"(others)\": " + 9 * EndedPools.MOST_NAMES + " pools collected without a shutdown");
    }
}
