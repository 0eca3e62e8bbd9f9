package io.heddle.internal.engine;

import io.heddle.internal.queue.WorkQueue;

/**
 * Cancelled futures stay in the queue and can fill it. So this may purge them and try again before it refuses a task.
 */
public final class PurgingAdmission extends ForwardingAdmission {
    private final Admission admission;
    private final CancelledFutures cancelledFutures;
    private final Backlog backlog;
    private final WorkQueue queue;

    public PurgingAdmission(Admission admission, CancelledFutures cancelledFutures, Backlog backlog, WorkQueue queue) {
        this.admission = admission;
        this.cancelledFutures = cancelledFutures;
        this.backlog = backlog;
        this.queue = queue;
    }

    @Override
    public Verdict tryAdmit(Runnable entry) {
        Verdict verdict = admission.tryAdmit(entry);
        return verdict == Verdict.ADMITTED ? verdict : retry(entry, verdict);
    }

    /** Gives an entry that was refused its second chance, if a purge may make room for it. */
    Verdict retry(Runnable entry, Verdict refusal) {
        boolean mayHelp = refusal != Verdict.SHUT_DOWN && refusal != Verdict.NO_THREAD;
        return mayHelp && cancelledFutures.purgeIfWorthwhile(backlog, queue) ? admission.tryAdmit(entry) : refusal;
    }

    @Override
    protected Admission delegate() {
        return admission;
    }
}
