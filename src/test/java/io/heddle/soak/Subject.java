package io.heddle.soak;

import io.heddle.HeddleExecutor;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;

/** A pool under test with its ledger. Calls that decide a task's fate go through here, so that they are recorded. */
final class Subject {
    final Plan plan;
    final Patience patience;
    final Faults faults;
    final Ledger ledger = new Ledger();
    final ThrowingHooks hooks = new ThrowingHooks(ledger);
    final WorkerThreads workers;
    final Auditor auditor;
    final LaneTraffic lanes;
    final ThreadPoolExecutor pool;

    private volatile boolean shutdownBegun;
    private volatile boolean stopBegun;

    /** One way to submit a task. Returns its future, if there is one. */
    interface Route {
        Route EXECUTE = (pool, task) -> {
            pool.execute(task);
            return null;
        };
        Route SUBMIT = ThreadPoolExecutor::submit;

        Future<?> send(ThreadPoolExecutor pool, Task task);
    }

    Subject(Plan plan, Patience patience, SplittableRandom random, Function<Pools, ThreadPoolExecutor> maker) {
        this.plan = plan;
        this.patience = patience;
        faults = patience.faults();
        workers = new WorkerThreads(plan, faults, random);
        auditor = new Auditor(plan, () -> shutdownBegun);
        lanes = new LaneTraffic(plan, faults);
        pool = maker.apply(new Pools(plan, workers, hooks, faults));
    }

    Route plainRoute() {
        return plan.form() == Plan.Form.SUBMIT ? Route.SUBMIT : Route.EXECUTE;
    }

    void submit(Runnable body) {
        submit(Task.immediate(faults, body), plainRoute());
    }

    void submit(Task task, Route route) {
        ledger.open(task);
        send(task, route);
        if (task.future() != null) {
            ledger.link(task.future(), task);
        }
    }

    /** Submits a task that the caller keeps track of. */
    void send(Task task, Route route) {
        task.setSubmitter(Thread.currentThread());
        try {
            Future<?> future = route.send(pool, task);
            if (future != null) {
                task.setFuture(future);
            }
        } catch (RejectedExecutionException rejection) {
            if (!auditor.mayRefuse()) {
                throw rejection;
            }
            task.meet(Fate.REJECTED);
        } catch (InjectedFailure | OutOfMemoryError | IllegalThreadStateException failure) {
            if (InjectedFailure.isFactorys(failure)) {
                task.meet(Fate.NO_THREAD);
            } else if (!(failure instanceof InjectedFailure)) {
                throw failure;
            } else if (task.fate() != Fate.RAN_IN_CALLER) {
                throw new AssertionError("A worker's failure reached a submitter", failure);
            }
        } finally {
            task.setSubmitter(null);
        }
    }

    void remove(Task task) {
        if (pool.remove(elementOf(task))) {
            task.meet(Fate.REMOVED);
        }
    }

    /** A lane's future is no {@code Runnable}, so what stands for it has to be found in the queue. */
    private Runnable elementOf(Task task) {
        if (task.future() instanceof CompletableFuture) {
            for (Runnable element : pool.getQueue()) {
                if (task.equals(LaneWork.taskIn(element))) {
                    return element;
                }
            }
        }
        return task.element();
    }

    void shutdown() {
        shutdownBegun = true;
        pool.shutdown();
    }

    void shutdownNow() {
        shutdownBegun = true;
        stopBegun = true;
        ledger.handBack(pool.shutdownNow());
    }

    void shutdownAndDrain() {
        shutdownBegun = true;
        ledger.handBack(((HeddleExecutor) pool).shutdownAndDrain());
    }

    boolean mayInterruptTasks() {
        return stopBegun || plan.has(Hazard.INTERRUPTS);
    }
}
