package io.heddle.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SoakTest {
    private static final int LIFETIMES = 2_000;

    @Test
    @Timeout(120) // Long enough for the soak to report a hang itself.
    void everyTaskMeetsExactlyOneFate() throws InterruptedException {
        List<String> output = new ArrayList<>();

        Tally tally = new Soak(new Goal(1, 500_000, LIFETIMES), output::add).run();

        assertThat(tally.submitted()).isGreaterThanOrEqualTo(500_000);
        assertThat(Fate.values())
                .allSatisfy(fate -> assertThat(tally.count(fate)).as("%s", fate).isPositive());
        assertThat(output).last().asString().contains("no fault", tally.table());
    }

    @Test
    @Timeout(120)
    void everyTaskMeetsExactlyOneFateWhileTheHeapFillsUp(@TempDir Path directory) throws Exception {
        assertThat(FullHeap.runInChild(directory, 1, 2)).contains("2 full heaps", "no fault");
    }

    @Test
    void thePlansCoverEveryChoice() {
        List<Plan> plans = LongStream.range(0, LIFETIMES)
                .mapToObj(seed -> new Planner(seed).shortLife())
                .toList();

        assertThat(plans).extracting(Plan::kind).contains(Kind.values());
        assertThat(plans).extracting(Plan::policy).contains(Policy.values());
        assertThat(plans).extracting(Plan::ending).contains(Plan.Ending.values());
        assertThat(plans).flatExtracting(Plan::hazards).contains(Hazard.values());
    }

    @Test
    void thePlansWithLanesCoverEveryChoice() {
        List<Plan> plans = LongStream.range(0, LIFETIMES)
                .mapToObj(seed -> new Planner(seed).shortLife())
                .filter(plan -> plan.lanes().isUsed())
                .toList();

        assertThat(plans).extracting(Plan::policy).contains(Policy.values());
        assertThat(plans)
                .extracting(Plan::ending)
                .containsAll(EnumSet.complementOf(EnumSet.of(Plan.Ending.ENLARGEMENT)));
        assertThat(plans)
                .extracting(Plan::lanes)
                .anyMatch(lanes -> lanes.options().equals(EnumSet.of(LanePlan.Option.KEYS)))
                .anyMatch(lanes -> lanes.options().equals(EnumSet.allOf(LanePlan.Option.class)))
                .anyMatch(lanes -> lanes.firstSorted() == 0)
                .anyMatch(lanes -> 0 < lanes.firstInLane() && lanes.firstInLane() < lanes.firstSorted());
    }

    @Test
    void missingArgumentsTakeTheirDefaults() {
        assertThat(Goal.parse()).isEqualTo(new Goal(1, 1_000_000_000, 100_000));
        assertThat(Goal.parse("-7", "20")).isEqualTo(new Goal(-7, 20, 100_000));
        assertThat(Goal.parse("7", "20", "3")).isEqualTo(new Goal(7, 20, 3));
    }

    @ParameterizedTest
    @CsvSource({
        "one, seed must be a whole number",
        "1 1e9, tasks must be a whole number",
        "1 1 0, lifetimes must be at least 1",
        "1 1 1 1, at most 3 arguments"
    })
    void badArgumentsAreExplained(String arguments, String explanation) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Goal.parse(arguments.split(" ")))
                .withMessageContaining(explanation);
    }
}
