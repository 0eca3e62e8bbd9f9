package io.heddle.exhaustion;

import io.heddle.exhaustion.ChildJvm.Outcome;
import org.junit.jupiter.api.Test;

/** Fails each allocation of each {@link Scenario} in turn, alone and with all that follow it. */
class FailedAllocationTest extends SearchFixture {
    @Test
    void everyPoolSurvivesEveryFailedAllocation() throws Exception {
        assertNoFault(search("HEDDLE", EVERY_SCENARIO, 1));
    }

    @Test
    @Exhaustive
    void everyPoolSurvivesTheFailureOfAllocationsThatRepeat() throws Exception {
        assertNoFault(search("HEDDLE", EVERY_SCENARIO, 10));
    }

    @Test
    void aFaultyPoolIsCaughtWithItsScenarioAndAllocation() throws Exception {
        assertCaught(
                search("FAULTY", "SUBMIT_WHEN_BUSY", 1),
                "SUBMIT_WHEN_BUSY on FAULTY, failing one allocation: The call threw, and yet its task was kept",
                "SUBMIT_WHEN_BUSY on FAULTY, failing every allocation from one on",
                "java.util.ArrayList.grow",
                "FaultyPool.keepRecord");
    }

    private Outcome search(String kinds, String scenarios, int repeats) throws Exception {
        return new ChildJvm(directory, QUICK_COMPILER)
                .runWithAgent(AllocationSearch.class, kinds, scenarios, String.valueOf(repeats));
    }
}
