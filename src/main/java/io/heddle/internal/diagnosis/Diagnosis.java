package io.heddle.internal.diagnosis;

import io.heddle.Finding;
import io.heddle.internal.sync.Parker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** One call of {@code diagnose}. It watches all of its pools in the same interval, and puts each one's causes before their symptoms. */
public final class Diagnosis {
    private static final int LOOKS = 10;
    private static final long LOOK_INTERVAL_NANOS = 20_000_000;

    private record Case(Watch watch, Optional<Refusals> refusals) {}

    private final List<Case> cases;
    private final FutureWaits futureWaits;
    private final AbandonedPools abandoned = new AbandonedPools();
    private final OptionalLong stuckAfterNanos;

    private Diagnosis(List<WatchedPool> pools, OptionalLong stuckAfterNanos) {
        this.stuckAfterNanos = stuckAfterNanos;
        futureWaits = new FutureWaits(pools);
        cases = pools.stream().map(Diagnosis::begin).toList();
    }

    private static Case begin(WatchedPool pool) {
        Optional<Refusals> refusals = Refusals.of(pool);
        return new Case(new Watch(pool, refusals.filter(Refusals::areDueToLoad).isPresent()), refusals);
    }

    /** Returns each pool's findings, in the order of the pools. Without a time, each pool has its own idea of being stuck. */
    public static List<List<Finding>> of(List<WatchedPool> pools, OptionalLong stuckAfterNanos) {
        return new Diagnosis(pools, stuckAfterNanos).run();
    }

    private List<List<Finding>> run() {
        List<Watch> needed =
                cases.stream().map(Case::watch).filter(Watch::isNeeded).toList();
        if (!needed.isEmpty() || futureWaits.hasBlockedPool()) {
            long start = Parker.system.nanoTime();
            for (int look = 1; look <= LOOKS; look++) {
                waitUntil(start + look * LOOK_INTERVAL_NANOS);
                needed.forEach(Watch::look);
            }
        }
        List<Load> loads = cases.stream().map(each -> each.watch.finish()).toList();
        futureWaits.settle();
        return IntStream.range(0, cases.size())
                .mapToObj(index -> findingsOf(cases.get(index), loads.get(index)))
                .toList();
    }

    /** An interrupt does not cut this short: in a few microseconds, any passing backlog would look like a lasting one. */
    private static void waitUntil(long time) {
        for (long left = time - Parker.system.nanoTime(); left > 0; left = time - Parker.system.nanoTime()) {
            Parker.system.parkKeepingInterrupt(Diagnosis.class, left);
        }
    }

    private List<Finding> findingsOf(Case examined, Load load) {
        WatchedPool pool = examined.watch.pool;
        long stuckAfter = stuckAfterNanos.orElse(pool.stuckAfterNanos);
        boolean isScheduler = pool.queue.holdsTimers();
        List<Finding> findings = new ArrayList<>();

        Optional<Finding> deadlock = futureWaits.findingFor(pool);
        deadlock.or(() -> HangRules.threadExplosion(pool, load)).ifPresent(findings::add);
        if (isScheduler && deadlock.isEmpty()) {
            LateTimers.find(pool, load).ifPresent(findings::add);
        }
        Optional<Finding> stall = HangRules.stalled(pool, load, stuckAfter);
        stall.ifPresent(findings::add);
        // A periodic task that has died has a finding of its own.
        if (load.last().failed() > pool.trouble.deaths.get()) {
            FailureRules.failing(pool.trouble.failures).ifPresent(findings::add);
        }
        List<Finding> limits = LoadRules.limits(load);
        if (!isScheduler
                || load.work()
                        .bottleneck()
                        .filter(SharedWaits.Bottleneck::isLock)
                        .isPresent()) {
            findings.addAll(limits);
        }
        findings.addAll(HangRules.stuckTasks(pool, stuckAfter));
        pool.trouble.latestDeaths().forEach(death -> findings.add(FailureRules.died(death)));
        // Those that began during the watch count too.
        examined.refusals.or(() -> Refusals.of(pool)).ifPresent(refusals -> findings.add(refusals.toFinding(load)));
        if (!isScheduler && limits.isEmpty() && deadlock.isEmpty()) {
            LoadRules.shortage(load).ifPresent(findings::add);
        }
        if (!isScheduler) {
            LoadRules.growth(load).ifPresent(findings::add);
        }
        abandoned.findingFor(pool).ifPresent(findings::add);
        return List.copyOf(findings);
    }
}
