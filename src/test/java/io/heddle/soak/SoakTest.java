package io.heddle.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SoakTest {
    private final Ledger ledger = new Ledger(new Tally(), Duration.ofMillis(10));
    private final Ticket ticket = new Ticket(ledger, () -> {});

    @Test
    @Timeout(120)
    void everyTaskMeetsOneFateAndEveryFateIsMet() {
        Tally tally = Soak.run(1, 5_000_000, 2_000, progress -> {});

        assertThat(Fate.values())
                .allSatisfy(fate -> assertThat(tally.of(fate)).as(fate.name()).isPositive());
    }

    private void assertAuditFinds(String fault) {
        ledger.enter(List.of(ticket));
        assertThatExceptionOfType(AssertionError.class)
                .isThrownBy(ledger::audit)
                .withMessageContaining(fault);
    }

    @Test
    void theLedgerFindsATaskThatNeverRuns() {
        assertAuditFinds("lost or stranded");
    }

    @Test
    void theLedgerFindsATaskThatRunsTwice() {
        ticket.run();
        ticket.run();

        assertAuditFinds("RAN and RAN");
    }

    @Test
    void theLedgerFindsATaskThatRunsAndIsHandedBack() {
        ticket.run();
        ledger.handedBack(List.of(ticket));

        assertAuditFinds("RAN and HANDED_BACK");
    }

    @Test
    void theLedgerFindsAFutureThatHangs() {
        ticket.future = new CompletableFuture<>();
        ticket.run();

        assertAuditFinds("future hangs");
    }

    @Test
    void theLedgerFindsAFutureThatWasCancelledForNoReason() {
        ticket.future = new CompletableFuture<>();
        ticket.future.cancel(false);

        assertAuditFinds("for no reason");
    }
}
